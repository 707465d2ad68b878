import json
import re
from pathlib import Path

import jsonschema
import pytest
import yaml
from towns import reachsim, reachsim_json, street_pack

from reachsim.api import Simulation, check

ROOT = Path(__file__).parents[2]
FAULTY = """extends: base
schedules:
  idle: [{from: 8:00, at: home, do: rset}]
roles:
  local: {shedule: idle}
locations:
  yard: yard.yaml
cast:
  ann: {home: hut, knows: [rumor]}
  bob: {home: shed, dishonesty: lots}
  ann: {home: hut}
facts:
  rumour: {disclosure: hush, known_by: [bob, nobody]}
tuning: {sight: {range_tils: 3}}
"""
YARD = """tiles: |
  FFFWF
  FFFW
  FFFWF
overrides:
  - {x: 9, y: 0}
places:
  hut: {kind: home, x: 0, y: 0, width: 2, height: 2}
  inn: {kind: social, x: 2, y: 2}
  vault: {kind: work, x: 4, y: 0}
"""


def test_every_problem_is_reported_at_once_with_its_line_and_a_remedy(tmp_path):
    (tmp_path / "pack.yaml").write_text(FAULTY)
    (tmp_path / "yard.yaml").write_text(YARD)
    done = reachsim("check", tmp_path, "--json")
    found = [(Path(error["file"]).name, error["line"], error["message"]) for error in json.loads(done.stdout)["errors"]]
    expected = [
        ("pack.yaml", 3, "did you mean 'rest'"),
        ("pack.yaml", 5, "unknown key; did you mean 'schedule'"),
        ("pack.yaml", 9, "did you mean 'rumour'"),
        ("pack.yaml", 10, "should be a valid integer, not 'lots'"),
        ("pack.yaml", 10, "no place, zone or spawn point named 'shed'; the choices are hut"),
        ("pack.yaml", 11, "given twice; remove this one, or the one on line 9"),
        ("pack.yaml", 13, "not one of surface, real, secret"),
        ("pack.yaml", 13, "named 'nobody'"),
        ("yard.yaml", 3, "4 tiles long, but the others are 5; add 1"),
        ("yard.yaml", 6, "off the 5×3 map"),
        ("yard.yaml", 10, "nobody can reach it.*add a door"),
        ("pack.yaml", 14, "did you mean 'range_tiles'"),
    ]
    assert done.returncode == 1 and [where[:2] for where in found] == [where[:2] for where in expected]
    assert all(re.search(pattern, message) for (*_, message), (*_, pattern) in zip(found, expected, strict=True))


@pytest.mark.parametrize(
    ("text", "rules", "line", "message"),
    [
        ("events: {x: {do: []}}", None, 2, "nothing sets it off"),
        ("events: {x: {time: 9:00, do: [{remove: them}]}}", None, 2, "set off by nobody"),
        ("events: {x: {enters: [40, 0]}}", None, 2, "nobody can stand at"),
        ("cast: {a: {home: kerb}}", None, 2, "must be under `places`"),
        ("facts: {f: {values: [a, b]}}\ndialogue: {d: {says: x, claims: {f: c}}}", None, 3, "f has no value 'c'"),
        ("locations: {more: missing.yaml}\nstart_in: more", None, 2, "there is no file missing.yaml"),
        ("without_rules: jelousy", None, 2, "did you mean 'jealousy'"),
        ("cast: {a: {nearest: 1}, b: {nearest: 1}}", None, 2, "a is this resident already"),
        ("cast: {a: {resident: 12345}}", None, 2, "no resident has this id"),
        ("monologue: {m: {says: Well, well.}}", None, 2, "put that in quotes"),
        ("renames: {roles: {old: locl}}", None, 2, "did you mean 'local'"),
        ("renames: {columns: {mood.level: valu}}", None, 2, "did you mean 'value'"),
        ("", "@rule\ndef bare(me: Me): ...", 2, "say when a rule runs"),
        ("", "@rule(When.MINUTE)\ndef twin(me: Me): ...\n" * 2, 5, "defined twice"),
        ("", "def aid(): return 1\n@rule(When.MINUTE)\ndef r(mood: Write[Mood]):\n mood.value = aid()", 3, "@kernel"),
        ("", "x = (", 2, "SyntaxError"),
        ("", "\n@rule(When.MINUTE)\ndef moves(body: Write[Body]): ...", 3, "only world rules may write Body"),
        ("", "@rule(When.MINUTE)\ndef mood(me: Me): ...", 2, 'replaces="mood"'),
        (
            "tuning: {t: {where: kerbe}}",
            "class T(Tuning, section='t'):\n where: SiteKey\n@rule(When.WORLD, numpy=True)\ndef r(t: T): ...",
            3,
            "did you mean 'kerb'",
        ),
    ],
)
def test_one_mistake_is_one_error(tmp_path, text, rules, line, message):
    (error,) = check(street_pack(tmp_path, text, rules)).errors
    assert error.line == line and message in error.message


def test_packs_that_extend_each_other_in_a_ring_are_refused(tmp_path):
    (tmp_path / "pack.yaml").write_text("extends: .")
    assert "in a ring" in check(tmp_path).errors[0].message


def test_yaml_means_what_it_looks_like(tmp_path):
    text = """
        cast: {no: {name: 王芳, home: flat, tags: on, knows: {010: 1.0}}}
        facts: {010: {values: [1.0, off], disclosure: SECRET, known_by: on}}
        events: {yes: {time: 9:01, do: [{plant: 010, value: off, who: no}]}}
    """
    with Simulation(pack=street_pack(tmp_path, text)) as world:
        world.step(30)
        assert world.minds().name(world.cast["no"]) == "王芳" and world.minds().reach() == {"010": {"1.0": 1, "off": 1}}


def test_a_location_can_be_checked_alone(tmp_path):
    (file := tmp_path / "bare.yaml").write_text("tiles: [WWW, FRV, FQF]")
    errors, (warning,), _ = check(file)
    assert errors == [] and "'Q' is not in the palette" in warning.message


@pytest.mark.long
def test_a_new_pack_is_sound_runs_and_overwrites_nothing(tmp_path):
    assert reachsim("new", tmp_path).returncode == 0
    assert check(tmp_path)[:2] == ([], [])
    with Simulation(pack=tmp_path) as hamlet:
        hamlet.step(310)
        assert set(hamlet.table("purse")["coins"]) <= {0, 3} and hamlet.table("purse")["coins"].any()
        hamlet.step(hamlet.ticks_until("16:45"))  # someone has been sent to stand idle
        assert reachsim_json("inspect", hamlet.save(tmp_path / "late.sav").result())["doing"]["idle"] == 1
    (tmp_path / "pack.yaml").write_text("mine")
    assert reachsim("new", tmp_path).returncode == 2 and (tmp_path / "pack.yaml").read_text() == "mine"


def test_the_schema_is_current_and_fits_the_packs_that_ship(tmp_path):
    reachsim("new", tmp_path)
    text = (tmp_path / "pack.schema.json").read_text()
    assert text == (ROOT / "docs/pack.schema.json").read_text()
    schema = jsonschema.Draft202012Validator(json.loads(text))
    files = [*ROOT.glob("game/packs/*/pack.yaml"), *ROOT.glob("examples/*/pack.yaml")]
    files = [file for file in files if not (file.parent / "features").exists()]  # those have sections of their own
    errors = [error for file in files for error in schema.iter_errors(yaml.safe_load(file.read_bytes()))]
    assert len(files) >= 7 and errors == []
