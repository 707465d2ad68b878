"""The player's page, driven by keys and clicks, and checked against what the server holds."""

import io
import re
import time

import psutil
import pytest
from inn import MARKUP, body_of, eventually, inn_pack, playing
from manor import manor_pack
from pages import NAME, begin, pixel_of, tile_of
from PIL import Image
from playwright.sync_api import expect
from servers import serve
from towns import drawn_pack, floor, location, place

pytestmark = pytest.mark.long


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    folder = tmp_path_factory.mktemp("playing")
    with playing(folder, "--tps", 20) as running:
        yield running


def brightness(page, pixel):
    shot = page.screenshot(clip={"x": pixel[0], "y": pixel[1], "width": 1, "height": 1})
    return Image.open(io.BytesIO(shot)).convert("L").getpixel((0, 0))


def test_a_player_walks_talks_learns_a_fact_and_quickloads_to_before_it(server, visit):
    page = visit(server.url)
    expect(page.get_by_role("heading", level=1)).to_have_text(f"The Inn {MARKUP}")
    begin(page)
    x, y = tile_of(server)
    page.keyboard.press("F6")
    expect(page.get_by_text("There is no quicksave yet")).to_be_visible()
    page.keyboard.press("d")
    eventually(lambda: tile_of(server) == (x + 1, y))
    page.keyboard.press("F5")
    expect(page.get_by_text("Quicksaved")).to_be_visible()

    page.wait_for_timeout(500)  # the camera glides after a step, and a click meanwhile lands on another tile
    page.mouse.click(*pixel_of(server, 9, 2))
    eventually(lambda: tile_of(server) == (9, 2))
    expect(page.locator("#actions h2")).to_have_text("A stranger")
    page.keyboard.press("e")
    expect(page.get_by_role("log")).to_contain_text(f"Inês {MARKUP} Stay out of the cellar.")
    expect(page.locator("#monologue")).to_have_text(re.compile("I shall not sleep|doesn't square"))

    page.get_by_role("button", name="Tell…").click()
    expect(page.locator("#speed")).to_have_text("Time is slowed")
    page.get_by_role("button", name="The cellar is full of wine").click()
    expect(page.get_by_role("log")).to_contain_text("You say: The cellar is full of wine")
    with server.operator() as host:
        ines = host.query("status")[0]["cast"]["ines"]
        eventually(lambda: 1 in [held["teller"] for held in host.query("why", target=ines, fact="cellar")])

    page.keyboard.press("k")
    expect(page.locator("#speed")).to_have_text("Time is slowed")
    accounts = page.locator("#knowledge .matter > div")
    expect(accounts).to_have_text(
        [re.compile(r"full of bones Contradicted.*Told by Inês <img"), re.compile(r"full of wine.*Own knowledge")]
    )
    page.keyboard.press("F6")
    expect(accounts).to_have_text([re.compile(r"full of wine.*Knows the details.*Own knowledge$")])
    assert tile_of(server) == (x + 1, y)
    assert page.locator("img[src=x]").count() == 0


def test_the_cone_is_lit_what_was_seen_is_dim_and_the_rest_is_dark(server, visit):
    page = visit(server.url)
    begin(page)
    page.keyboard.press("Shift+D")
    ahead, hidden = pixel_of(server, 10, 4), pixel_of(server, 20, 1)
    eventually(lambda: brightness(page, ahead) > 150)
    page.keyboard.press("Shift+A")
    eventually(lambda: 40 < brightness(page, ahead) < 100)
    assert brightness(page, hidden) < 25


def test_pausing_stops_the_server_and_the_menu_continues_from_a_save(server, visit):
    page = visit(server.url)
    begin(page, "Ben")
    page.keyboard.press("Escape")
    expect(page.locator("#speed")).to_have_text("Paused")
    page.get_by_role("button", name="Make a new save").click()
    expect(page.get_by_text("Saved as manual_001.sav")).to_be_visible()
    page.get_by_role("button", name="Wait an hour").click()
    expect(page.locator("#clock .time")).to_have_text(re.compile("^10:"))
    page.keyboard.press("Escape")
    page.get_by_role("button", name="Main menu").click()
    begin(page, "Cora")
    page.keyboard.press("Escape")
    page.get_by_role("button", name="Main menu").click()
    page.get_by_role("button", name="manual_001").click()
    expect(page.locator("#clock")).to_contain_text(re.compile("^09:.*Ben"))

    other = visit(server.url)
    other.get_by_role("button", name="Cora").click()
    expect(other.locator("#menu-problem")).to_contain_text("being played on another connection")
    expect(page.locator("#clock b")).to_have_text("Ben")


def test_a_lost_connection_shows_and_mends_itself_and_so_does_a_reload(server, visit):
    page = visit(server.url)
    begin(page)
    host = psutil.Process(server.process.pid)
    (gateway,) = host.children()
    host.suspend()
    try:
        expect(page.locator("#trouble")).to_contain_text("not answering")
        gateway.kill()
        expect(page.locator("#trouble")).to_contain_text("connection is lost")
    finally:
        host.resume()
    expect(page.locator("#trouble")).to_be_hidden()
    x, y = tile_of(server)
    page.keyboard.press("s")
    eventually(lambda: tile_of(server) == (x, y + 1))
    page.reload()
    expect(page.locator("#clock b")).to_have_text(NAME)


def test_each_bus_has_its_own_volume_and_ambience_crossfades(server, visit):
    page = visit(server.url)
    render = """async ([open, sound, zones]) => {
      const { BUSES, Mixer } = await import("/web/player/sound/mixer.js");
      const audio = new OfflineAudioContext(1, 6 * 8000, 8000);
      const mixer = new Mixer(audio, Object.fromEntries(BUSES.map((bus) => [bus, Number(open.includes(bus))])));
      if (sound) mixer.play(sound);
      mixer.setAmbience(zones[0]);
      audio.suspend(3).then(() => mixer.setAmbience(zones[1]) ?? audio.resume());
      const samples = (await audio.startRendering()).getChannelData(0);
      return Array.from({ length: 12 }, (_, half) => Math.hypot(...samples.slice(4000 * half, 4000 * half + 4000)));
    }"""
    sources = {"music": (None, "social"), "ambient": (None, "streets")}
    sources |= {"world": ("footsteps", None), "player": ("step", None), "ui": ("learned", None)}
    for bus, (sound, zone) in sources.items():
        assert max(page.evaluate(render, [[bus], sound, [zone, zone]])) > 0.1
        others = [other for other in sources if other != bus and (bus, other) != ("music", "ambient")]
        assert max(page.evaluate(render, [others, sound, [zone, zone]])) == 0
    leaving, entering = (
        page.evaluate(render, [["music"], None, way]) for way in (["social", "home"], ["home", "social"])
    )
    assert leaving[6] > leaving[7] > leaving[8] > leaving[10] == 0
    assert 0 == entering[5] < entering[6] < entering[7] < entering[8]


def test_a_shared_server_asks_for_its_password_uses_its_own_labels_and_keeps_a_seat(tmp_path, visit):
    (tmp_path / "password").write_text("sesame")
    (tmp_path / "words.yaml").write_text("menu: {enter: Entrar}\nlines: {fact.cellar: 'A cave tem {value}'}")
    options = "--password-file", tmp_path / "password", "--labels", tmp_path / "words.yaml"
    with serve(tmp_path, "--pack", inn_pack(tmp_path), *options) as shared:
        page = visit(f"http://127.0.0.1:{shared.http_port}/")
        page.get_by_label("password").fill("open up")
        page.get_by_role("button", name="Entrar").click()
        expect(page.get_by_text("That is not the password")).to_be_visible()
        page.get_by_label("password").fill("sesame")
        page.get_by_role("button", name="Entrar").click()
        begin(page)
        page.keyboard.press("F5")
        expect(page.get_by_text("Only the host")).to_be_visible()
        page.keyboard.press("k")
        expect(page.locator("#knowledge")).to_contain_text("A cave tem wine")

        other = visit(page.url)
        other.get_by_label("password").fill("sesame")
        other.keyboard.press("Enter")
        other.get_by_role("button", name=NAME).click()
        expect(other.locator("#clock b")).to_have_text(NAME)
        expect(page.get_by_text("taken up in another window")).to_be_visible()


def test_a_player_takes_the_lift_the_stairs_and_a_gate(tmp_path, visit):
    tower = location("^>O") | {"floors": {z: floor("^>.") for z in (1, 2)}, "spawns": {"foot": [2, 0]}}
    world = {"locations": {"here": tower, "garden": location("O.") | {"spawns": {"arbour": [0, 0]}}}}
    world |= {"gates": {"postern": ["foot", "arbour"]}, "starts": {"newcomer": {"location": "here", "at": [0, 0]}}}
    with playing(tmp_path, "--pack", drawn_pack(tmp_path / "tower", "", **world)) as server:
        page = visit(server.url)
        begin(page)
        page.locator("#passage").get_by_role("button", name="2").click()
        expect(page.locator("#clock")).to_contain_text("floor 2")
        page.mouse.click(*pixel_of(server, 2, 0))
        expect(page.locator("#passage b")).to_have_text("Stairs")
        for where in "floor 1", "Street":
            page.keyboard.press("f")
            expect(page.locator("#clock p")).to_have_text(re.compile(f"{where}$"))
        page.mouse.click(*pixel_of(server, 4, 0))
        page.get_by_role("button", name="Go through").click()
        expect(page.locator("#passage b")).to_have_text("Gate")
        eventually(lambda: tile_of(server) == (0, 0))


def test_a_player_chooses_their_looks_robs_a_chest_sneaks_fights_and_the_inspector_says_what_a_death_cost(
    tmp_path, visit
):
    rogue = {
        "role": "clerk",
        "at": [1, 0],
        "items": "pistol",
        "senses": "heat",
        "skills": {"shooting": 100},
        "power": 2,
    }
    story = {"starts": {"newcomer": rogue}, "cast": {"mark": {"home": "nook"}, "neighbour": {"home": "next"}}}
    homes = {"nook": place("home", 1, 2, 1, 1), "next": place("home", 5, 0, 1, 1)}
    with playing(
        tmp_path, "--pack", manor_pack(tmp_path / "manor", "c..C#. u...L. ....#.", homes, **story), "--tps", 30
    ) as server:
        page = visit(server.url)
        page.get_by_label("hair").select_option("red")
        begin(page)
        page.get_by_role("button", name="Search").click()
        page.get_by_role("button", name="Savings").click()
        expect(page.locator("#kit")).to_contain_text("Carrying: purse, savings, pistol")
        expect(page.locator("#actions .topics")).to_have_text("Bread ×2")
        page.keyboard.press("x")
        expect(page.get_by_role("button", name="Sprint")).to_have_attribute("aria-pressed", "true")
        expect(page.get_by_role("button", name="Search")).to_be_hidden()
        page.keyboard.press("c")
        page.keyboard.press("Shift+KeyS")
        with server.operator() as host:
            mark = host.query("status")[0]["cast"]["mark"]
            eventually(lambda: body_of(host, 1)["stance"] == "sneak")
            expect(page.locator("#actions h2")).to_have_text("A stranger")
            while "Dead" not in page.locator("#actions").inner_text():
                page.get_by_role("button", name="Shoot").click()
                time.sleep(0.4)
            eventually(lambda: host.query("lost", target=mark))
        inspector = visit(server.inspector_url)
        inspector.get_by_role("searchbox").fill(str(mark))
        inspector.keyboard.press("Enter")
        expect(inspector.locator("#life")).to_contain_text(re.compile("Lost at their last death.*with no backup"))
