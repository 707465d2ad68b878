"""Maps as Tiled saves them, with walls marked in each of the usual ways."""

import base64
import gzip
import json
import random
import struct
import zlib

import numpy as np
import pytest
import zstandard
from towns import reachsim, reachsim_json, street_pack

from reachsim.api import Map, Simulation, check

TMX = """<?xml version="1.0" encoding="UTF-8"?>
<map version="1.10" tiledversion="1.10.2" orientation="orthogonal" renderorder="right-down" width="4" height="2"
     tilewidth="16" tileheight="16" infinite="0" nextlayerid="5" nextobjectid="3">
 <tileset firstgid="1" name="town" tilewidth="16" tileheight="16" tilecount="4" columns="4">
  <image source="town.png" width="64" height="16"/>
  <tile id="1" type="wall"/>
  <tile id="2"><properties><property name="movement_cost" type="float" value="2.5"/></properties></tile>
 </tileset>
 <layer id="1" name="ground" width="4" height="2"><data encoding="csv">1,1,3,0,\n1,1,1,1</data></layer>
 <layer id="2" name="walls" width="4" height="2"><data encoding="csv">0,0,0,0,\n0,0,0,2147483650</data></layer>
 <layer id="3" name="cellar" width="4" height="2">
  <properties><property name="z" type="int" value="-1"/></properties><data encoding="csv">1,2,0,0,\n0,0,0,0</data>
 </layer>
 <objectgroup id="4" name="things">
  <object id="1" name="hut" type="Home" x="0.4" y="0" width="31.5" height="32">
   <properties><property name="residents" type="int" value="2"/></properties>
  </object>
  <object id="2" name="gate" type="spawn" x="40" y="24"><point/></object>
 </objectgroup>
</map>
"""


def test_a_tiled_map_is_a_location(tmp_path):
    (file := tmp_path / "yard.tmx").write_text(TMX)
    assert Map.read(file).cost[::2, ::2].tolist() == [[100, 100, 250, 0], [100, 100, 100, 0]]
    assert Map.read(file, floor=-1).text().splitlines()[0].rstrip() == ".#"
    with Simulation(pack=street_pack(tmp_path, "locations: {yard: yard.tmx}\nstarts: {visitor: {at: gate}}")) as world:
        me = world.join(start="visitor")
        world.step()
        assert world.character(me)["body"]["at"] == {"x": 4, "y": 2, "z": 0, "space": 2} and sum(world.tiers) == 2
    file.write_text(TMX.replace('"wall"', '"wal"').replace('"residents"', '"resident"').replace('"2.5"', '"99"'))
    assert [error.message[:11] for error in check(file).errors] == ["object 1 'h", "tile town:1", "tile town:2"]
    file.write_text(TMX[:400])
    assert "not a Tiled map" in check(file).errors[0].message


OPEN, SPLIT = "..... ..... .....", "..#.. ..#.. ..#.."
MIRRORED, UPSIDE_DOWN, TRANSPOSED = 1 << 31, 1 << 30, 1 << 29
WALL = '<tile id="1" type="wall"/>'
PACKERS = {"": bytes, "zlib": zlib.compress, "gzip": gzip.compress, "zstd": zstandard.compress}


def numbers(rows):
    return [int(tile) for tile in rows.replace(" ", "")] if isinstance(rows, str) else rows


def layer(name, rows, more="", inner=""):
    cells = ",".join(map(str, numbers(rows)))
    return f'<layer name="{name}" width="5" height="3" {more}>{inner}<data encoding="csv">{cells}</data></layer>'


def flagged(**values):
    listed = "".join(f'<property name="{key}" value="{one}"/>' for key, one in values.items())
    return f"<properties>{listed}</properties>"


def things(name, *objects, more=""):
    return f'<objectgroup name="{name}" {more}>{"".join(objects)}</objectgroup>'


def box(x, y, width, height, more="", inner=""):
    return f'<object x="{x}" y="{y}" width="{width}" height="{height}" {more}>{inner}</object>'


def shaped(*shapes):
    return f'<tile id="1">{things("", *shapes)}</tile>'


GROUND, MIDDLE, COLUMN = layer("ground", "1" * 15), "00200 00200 00200", box(32, 0, 16, 48)


def tmx(folder, layers, tiles="", *, size='width="5" height="3"', tileset='tilewidth="16" tileheight="16"'):
    (file := folder / "map.tmx").write_text(
        f'<map orientation="orthogonal" {size} tilewidth="16" tileheight="16">'
        f'<tileset firstgid="1" name="t" {tileset}>{tiles}</tileset>{layers}</map>'
    )
    return file


def walls(file, pack=None):
    return " ".join("".join(row) for row in np.where(Map.read(file, pack).cost[::2, ::2], ".", "#"))


EAST = 'offsetx="16"'
MARKINGS = {
    "a hidden layer by name": (layer("Collisions", MIDDLE, 'visible="0"'), ""),
    "a layer in camel case": (layer("npcBlockedTiles", MIDDLE), ""),
    "a layer by class": (layer("red", MIDDLE, 'class="collision"'), ""),
    "a layer by property": (layer("trees", MIDDLE, inner=flagged(collides="true")), ""),
    "a group": (f'<group name="Obstacles">{layer("trees", MIDDLE)}</group>', ""),
    "only a layer of walls": (layer("Walls", MIDDLE), ""),
    "a tile's property": (layer("trees", MIDDLE), f'<tile id="1">{flagged(ge_collide="true")}</tile>'),
    "its opposite": (layer("trees", MIDDLE), f'<tile id="1">{flagged(isPassable="false")}</tile>'),
    "a tile's class": (layer("trees", MIDDLE), '<tile id="1" class="Solid"/>'),
    "a tile's shape": (layer("trees", MIDDLE), shaped(box(0, 0, 16, 16))),
    "a thin shape": (layer("fence", MIDDLE), shaped(box(0, 0, 2, 16))),
    "an object by layer": (things("collision", COLUMN), ""),
    "an object by class": (things("stuff", box(32, 0, 16, 48, 'type="collision-line"')), ""),
    "an object by property": (things("stuff", box(32, 0, 16, 48, inner=flagged(solid=1))), ""),
    "a rotated object": (things("collision", box(48, 0, 48, 16, 'rotation="90"')), ""),
    "a polygon": (things("collision", box(32, 0, 0, 0, inner='<polygon points="0,0 16,0 16,48 0,48"/>')), ""),
    "a line": (things("collision", box(32, 0, 0, 0, inner='<polyline points="0,0 0,48"/>')), ""),
    "an ellipse": (things("collision", box(32, -8, 16, 64, inner="<ellipse/>")), ""),
    "offsets in groups": (
        f'<group offsetx="-16">{things("collision", box(32, 0, 16, 48), more=EAST)}</group>',
        "",
    ),
    "a layer's offset": (layer("b", "00002 00002 00002", 'offsetx="-32"'), WALL),
    "an object of a wall tile": (things("stuff", box(32, 48, 16, 48, 'gid="2"')), WALL),
    "an object of a shaped tile": (
        things("stuff", box(16, 48, 32, 48, f'gid="{2 | MIRRORED}"')),
        shaped(box(0, 0, 8, 16)),
    ),
    "under ivy": (
        layer("b", MIDDLE) + layer("ivy", "3" * 15),
        WALL + f'<tile id="2">{flagged(collides="false")}</tile>',
    ),
    "under a picture": (layer("b", MIDDLE) + layer("art", "3" * 15), WALL + '<tile id="2" type="object"/>'),
    "under a hidden door": (
        layer("b", MIDDLE) + layer("c", "3" * 15, 'visible="0"'),
        WALL + '<tile id="2" type="door"/>',
    ),
}


@pytest.mark.parametrize("way", MARKINGS)
def test_a_wall_is_where_its_author_marked_it(tmp_path, way):
    layers, tiles = MARKINGS[way]
    file = tmx(tmp_path, GROUND + layers, tiles)
    assert walls(file) == SPLIT
    found = check(file)
    assert (found.errors, found.warnings) == ([], []) and "blocked: 3 by" in found.notes[0].message


@pytest.mark.parametrize(
    "layers",
    [
        layer("Sector Blocks", MIDDLE),
        layer("no collision", MIDDLE),
        layer("collision", MIDDLE, inner=flagged(collides="false")),
        things("collision", box(32, 0, 16, 48, 'type="zone" name="gap"')),
        things("collision", box(32, 0, 16, 48, inner=flagged(sensor="true"))),
        things("collision", box(40, 24, 0, 0, inner="<point/>")),
        things("events", COLUMN) + '<imagelayer name="sky"/>',
    ],
)
def test_what_is_no_wall_does_not_block_and_a_map_without_any_is_warned_of(tmp_path, layers):
    file = tmx(tmp_path, GROUND + layers)
    assert walls(file) == OPEN
    assert ["it has no walls" in one.message for one in check(file).warnings] == [True]


def test_a_door_opens_a_wall_and_a_bridge_crosses_water(tmp_path):
    tiles = WALL + f'<tile id="2" type="door"/><tile id="3">{flagged(walkable="false")}</tile>'
    tiles += f'<tile id="4">{flagged(walkable="true")}</tile>'
    layers = layer("a", "12141 12141 12141") + layer("b", "05000 03050 00000") + things("collision", box(16, 0, 16, 48))
    assert walls(tmx(tmp_path, layers, tiles)) == ".#.#. ..... .#.#."


@pytest.mark.parametrize(
    ("flips", "expected"),
    [
        (0, "..#.. ..... ....."),
        (MIRRORED, "...#. ..... ....."),
        (UPSIDE_DOWN, "..... ..#.. ....."),
        (TRANSPOSED | MIRRORED, "...#. ..... ....."),
    ],
)
def test_a_large_tiles_shape_is_flipped_with_it(tmp_path, flips, expected):
    tree = layer("trees", [0] * 7 + [2 | flips] + [0] * 7)
    assert (
        walls(tmx(tmp_path, GROUND + tree, shaped(box(0, 0, 16, 16)), tileset='tilewidth="32" tileheight="32"'))
        == expected
    )


@pytest.mark.parametrize(
    ("alignment", "x", "y"), [("unspecified", 32, 48), ("topleft", 32, 0), ("center", 40, 24), ("bottomright", 48, 48)]
)
def test_a_tile_object_hangs_from_its_tilesets_alignment(tmp_path, alignment, x, y):
    stuff = things("stuff", box(x, y, 16, 48, 'gid="2"'))
    assert walls(tmx(tmp_path, GROUND + stuff, WALL, tileset=f'objectalignment="{alignment}"')) == SPLIT


def test_nobody_walks_through_a_line_at_any_angle(tmp_path):
    dice, ground = random.Random(1), f'<layer width="12" height="12"><data encoding="csv">{"1," * 143}1</data></layer>'
    for _ in range(12):
        bends = " ".join(f"{dice.uniform(34, 158)},{y}" for y in (-1, dice.uniform(0, 192), 193))
        line = things("collision", box(0, 0, 0, 0, inner=f'<polyline points="{bends}"/>'))
        area = Map.read(tmx(tmp_path, ground + line, size='width="12" height="12"'))
        assert area.path((0, 0), (23, 23)) is None and area.path((0, 0), (0, 23)) and (area.cost == 0).sum() < 4 * 34


@pytest.mark.parametrize("compression", [*PACKERS, "xml"])
def test_every_encoding_gives_the_same_map(tmp_path, compression):
    cells = numbers("11211 11211 11211")
    if compression == "xml":
        data = f"<data>{''.join(f'<tile gid={str(one)!r}/>' for one in cells)}</data>"
    else:
        text = base64.b64encode(PACKERS[compression](struct.pack("<15I", *cells))).decode()
        data = f'<data encoding="base64" compression="{compression}">\n   {text}\n  </data>'
    assert walls(tmx(tmp_path, f'<layer width="5" height="3">{data}</layer>', WALL)) == SPLIT


def test_an_infinite_map_begins_at_its_first_tile_and_its_objects_move_with_it(tmp_path):
    chunks = '<chunk x="-4" y="-1" width="4" height="3">0,0,1,1,0,0,1,1,0,0,1,1</chunk>'
    chunks += '<chunk x="0" y="-1" width="4" height="3">1,1,1,0,1,1,1,0,1,1,1,0</chunk>'
    layers = f'<layer width="99" height="99"><data encoding="csv">{chunks}</data></layer><layer><data/></layer>'
    file = tmx(tmp_path, layers + things("collision", box(0, -16, 16, 48)), size='width="9" height="9" infinite="1"')
    assert walls(file) == SPLIT and "(-2, -1)" in check(file).notes[0].message


def as_json(folder, layers, tileset):
    ground = {"type": "tilelayer", "width": 5, "height": 3, "data": numbers("11311 11311 11311")}
    data = {"width": 5, "height": 3, "tilewidth": 16, "tileheight": 16, "layers": [ground, *layers]}
    (file := folder / "map.tmj").write_text(json.dumps(data | {"tilesets": [{"firstgid": 1} | tileset]}), "utf-8-sig")
    return file


@pytest.mark.parametrize(
    "tileset",
    [
        {"tiles": [{"id": 2, "properties": [{"name": "body", "type": "class", "value": {"solid": True}}]}]},
        {"tiles": {"2": {"type": "wall"}}},
        {"tileproperties": {"2": {"collides": "true"}}},
        {"source": "sets\\old.tsx"},
    ],
    ids=["a class of properties", "old tiles", "old properties", "XML from Windows"],
)
def test_json_is_read_with_old_and_new_tilesets(tmp_path, tileset):
    (tmp_path / "sets").mkdir()
    (tmp_path / "sets/old.tsx").write_text(
        f'<tileset name="old"><tile id="2" terrain=",,0,0">{flagged(Solid=1)}</tile></tileset>'
    )
    assert walls(as_json(tmp_path, [], tileset)) == SPLIT


@pytest.mark.parametrize("template", ["parts/post.tx", "parts/post.tj"])
@pytest.mark.parametrize("is_json", [False, True])
def test_an_object_inherits_from_its_template_and_that_from_a_tile_of_its_own_tileset(tmp_path, template, is_json):
    (tmp_path / "parts").mkdir()
    (tmp_path / "parts/posts.tsx").write_text('<tileset name="posts"><tile id="0" type="wall"/></tileset>')
    (tmp_path / "parts/post.tx").write_text(
        '<template><tileset firstgid="1" source="posts.tsx"/><object gid="1" width="16" height="16"/></template>'
    )
    model = {"tileset": {"firstgid": 1, "source": "posts.tsx"}, "object": {"gid": 1, "width": 16, "height": 16}}
    (tmp_path / "parts/post.tj").write_text(json.dumps(model))
    post = {"template": template, "x": 32, "y": 48, "height": 48}
    if is_json:
        file = as_json(tmp_path, [{"type": "objectgroup", "objects": [post]}], {})
    else:
        file = tmx(tmp_path, GROUND + things("stuff", f'<object template="{template}" x="32" y="48" height="48"/>'))
    assert walls(file) == SPLIT


@pytest.mark.parametrize(("metres", "expected"), [(2, " ".join(["....##...."] * 6)), (0.5, ".#. .#.")])
def test_a_tile_need_not_be_a_metre(tmp_path, metres, expected):
    assert walls(tmx(tmp_path, flagged(tile_metres=metres) + GROUND + things("collision", COLUMN))) == expected


def test_a_map_whose_ground_is_a_picture_is_floor_but_for_its_collision(tmp_path):
    assert (
        walls(tmx(tmp_path, '<imagelayer><image source="a.png"/></imagelayer>' + things("collision", COLUMN))) == SPLIT
    )


def test_a_pack_maps_its_own_names_and_is_told_of_those_that_it_has_not(tmp_path):
    tiles = f'<tile id="1" type="Mauer"/><tile id="2">{flagged(hitbox="true", Kosten=3)}</tile>'
    tiles += f'<tile id="3">{flagged(Kosten=3)}</tile>'
    layers = layer("a", "11211 11311 41111") + layer("Barriers", "00000 00000 00100") + layer("old collision", "1" * 15)
    file = tmx(tmp_path, layers + things("stuff", box(0, 0, 32, 32, 'type="Haus" name="hut"')), tiles)
    assert [one.message.split()[2] for one in check(file).warnings] == ["'Barriers'", "'hitbox'"]
    names = """
        locations: {yard: map.tmx}
        tiled:
          layers: {barriers: collision, old collision: ignore}
          classes: {Mauer: wall, Haus: home}
          properties: {hitbox: collision, Kosten: movement_cost}
          collision_blocks_sight: false
    """
    pack = street_pack(tmp_path, names)
    area = Map.read(file, pack)
    assert walls(file, pack) == SPLIT and area.cost[4, 0] == 300 and len(area.places) == 2
    assert (8, 2) in area.visible((0, 2), 10) and (8, 0) not in area.visible((2, 0), 10)
    found = reachsim_json("check", pack)
    assert found["warnings"] == [] and "1 by the layer 'Barriers'" in found["notes"][0]["message"]


def packed(compression, size, raw):
    text = base64.b64encode(PACKERS.get(compression, bytes)(raw)).decode()
    return f'<layer name="a" {size}><data encoding="base64" compression="{compression}">{text}</data></layer>'


SIZE = 'width="5" height="3"'
REFUSED = {
    "5×3 tiles that it says": lambda: packed("zstd", SIZE, bytes(1 << 26)),
    "does not hold the 5×3": lambda: packed("zlib", SIZE, bytes(1 << 24)),
    "over 8,000,000 tiles": lambda: packed("zlib", 'width="20000" height="20000"', bytes(100)),
    "compression 'lzma'": lambda: packed("lzma", SIZE, bytes(60)),
    "not sound gzip": lambda: packed("", SIZE, bytes(60)).replace('compression=""', 'compression="gzip"'),
    "other than tile ids": lambda: layer("a", ["x"] * 15),
    "nested over 32": lambda: "<group>" * 40 + GROUND + "</group>" * 40,
    "no tileset at 'lost.tsx'": lambda: '<tileset firstgid="9" source="lost.tsx"/>' + GROUND,
    "no template at 'lost.tx'": lambda: GROUND + things("a", '<object template="lost.tx"/>'),
    "objects.0.x": lambda: GROUND + things("a", box("nan", 0, 1, 1)),
    "`z` of layer 'a'": lambda: layer("a", "1" * 15, inner=flagged(z="up")),
    "`tile_metres`": lambda: flagged(tile_metres=1.5) + GROUND,
    "no tile layer": lambda: things("collision", COLUMN),
}


@pytest.mark.parametrize("cause", REFUSED)
def test_what_cannot_be_read_is_refused_by_name_and_json_stays_json(tmp_path, cause):
    done = reachsim("check", tmx(tmp_path, REFUSED[cause]()), "--json")
    (error,) = json.loads(done.stdout)["errors"]
    assert done.returncode == 1 and cause in error["message"]


def test_no_damage_to_a_map_raises_anything_but_a_report(tmp_path):
    dice, refused = random.Random(2), 0
    text = tmx(
        tmp_path, GROUND + "".join(layers for layers, _ in MARKINGS.values()), shaped(box(0, 0, 2, 16))
    ).read_text()
    parts = text.split('"')
    for _ in range(60):
        damaged = parts.copy()
        for _ in range(3):
            damaged[dice.randrange(1, len(parts), 2)] = dice.choice(
                ["", "0", "-1", "1e9", "9999999", "0.5", "x", "isometric"]
            )
        (tmp_path / "map.tmx").write_text('"'.join(damaged))
        refused += bool(check(tmp_path / "map.tmx").errors)
    assert 5 < refused < 55
