"""The inspector on the shipped town, checked against `reachsim inspect` and the library."""

import json
import re
import subprocess
from collections import Counter
from itertools import pairwise

import psutil
import pytest
from inn import eventually
from pages import find
from playwright.sync_api import expect
from servers import operator, serve
from towns import COMMAND

from reachsim.api import Save
from reachsim.client import Player

pytestmark = pytest.mark.long


@pytest.fixture(scope="module")
def town(tmp_path_factory):
    folder = tmp_path_factory.mktemp("town")
    people = "--active", 30, "--background", 400, "--saved", 400, "--focus", 1
    with serve(folder, *people) as server, operator(server) as host:
        host.plant(host.query("table", component="body")[-1]["id"], "missing-money", "a burglar")
        host.skip(minutes=300)
        host.request("budgets", background=300)
        host.skip(minutes=5)
        (saved,) = host.request("save")
        server.save = folder / "saves" / saved["game"] / saved["save"]
        yield server


@pytest.fixture
def host(town):
    with operator(town) as host:
        yield host


@pytest.fixture
def page(town, visit):
    return visit(f"http://127.0.0.1:{town.http_port}/inspector#token={town.operator_token}")


def legend(page, mode):
    page.locator("#colourings").get_by_role("button", name=mode).click()
    expect(page.locator("#colourings [aria-pressed=true]")).to_have_text(mode)
    rows = page.locator("#legend li:not(.heading)").evaluate_all(
        "(all) => all.map((row) => [row.children[1].firstChild.data, row.children[2].textContent])"
    )
    return {name.lower(): int(figure.replace(",", "")) for name, figure in rows}


def test_every_legend_has_the_counts_of_inspect(town, page):
    line = [COMMAND, "inspect", town.save, "--json"]
    told = json.loads(subprocess.run(line, capture_output=True, check=True).stdout)
    tiers = legend(page, "Tier")
    assert [tiers[key] for key in ("active", "background")] == [told["tiers"][key] for key in ("active", "background")]

    labels = page.request.get(page.url.replace("inspector", "labels.json")).json()["activities"]
    doing = {labels.get(key, re.sub("[-_]", " ", key)): count for key, count in told["doing"].items()}
    shown = legend(page, "Activity")
    shown.pop("with no home here", None)
    assert shown == doing | {"on the way": told["travelling"]}

    with Save(town.save) as save:
        moods, roles = save.table("mood")["value"], Counter(save.table("person")["dishonesty"].tolist())
        ties = Counter(save.character(who)["person"]["role"] for who in save.table("person")["id"].tolist())
    edges = [-99_999, -3500, -1500, 1500, 3500, 99_999]
    assert [*legend(page, "Mood").values()] == [((a <= moods) & (moods < b)).sum() for a, b in pairwise(edges)]
    legend(page, "Column")
    page.locator("#column").select_option("person.role")
    eventually(lambda: all(legend(page, "Column").get(role) == count for role, count in ties.most_common(3)))
    page.locator("#column").select_option("person.dishonesty")
    eventually(lambda: "clerk" not in (bands := legend(page, "Column")) and sum(bands.values()) == roles.total())

    page.get_by_role("tab", name="Rumour").click()
    for fact in {claim["fact"] for claim in told["story"]}:
        page.locator("#fact").select_option(fact)
        wanted = {claim["value"]: claim["believers"] for claim in told["story"] if claim["fact"] == fact}
        eventually(lambda wanted=wanted: wanted.items() <= legend(page, "Fact").items())
    page.locator("#fact").select_option("missing-money")
    expect(page.locator("#legend li", has_text="The bookkeeper the truth")).to_be_visible()
    expect(page.locator("#legend li", has_text="A burglar untrue")).to_be_visible()


def test_it_opens_on_the_street_and_shows_motives_a_day_and_bonds_with_no_raw_id(page, host):
    expect(page.get_by_label("Floor")).to_have_value("0")
    who = next(row["id"] for row in host.query("table", component="stay", tier="background"))
    find(page, str(who))
    bonds = sum(part["component"] == "bond" for part in host.query("character", target=who))
    expect(page.locator(".graph .node")).to_have_count(bonds)
    expect(page.locator("#life tr.won")).to_have_count(1)
    expect(page.locator("#life .panel", has_text="Day 1, ")).to_be_visible()
    expect(page.locator("#life")).not_to_contain_text("…")
    assert not re.search(r"\d{7}", page.locator("#life").inner_text())


def test_a_frozen_person_has_no_plan_and_a_planted_fact_waits_for_them(town, page):
    with Save(town.save) as save:
        find(page, str(save.table("person", "saved")["id"][0]))
    expect(page.locator(".now")).to_contain_text("Frozen since Day 1")
    expect(page.locator("tr.current")).to_have_count(0)
    page.get_by_text("Plant a fact").click()
    page.get_by_role("button", name="Plant", exact=True).click()
    expect(page.locator("#toasts")).to_contain_text("will believe it on thawing")


def test_search_folds_letters_and_takes_a_condition_on_any_column(page, host):
    (spawned,) = host.request("spawn", name="Søren Łukasz")
    find(page, "soren lukasz")
    expect(page.locator("#person h2")).to_have_text("Søren Łukasz")
    page.get_by_role("searchbox").fill(f"me.id > {spawned['entity_id'] - 1}")
    expect(page.locator("#matches button").first).to_be_visible()
    page.get_by_role("searchbox").fill("person.role = no-such-role")
    expect(page.locator("#matches")).to_contain_text("Nobody")


def test_see_as_they_do_goes_to_their_floor(page, host):
    upstairs = next(row for row in host.query("table", component="body") if row["at_z"] > 0)
    find(page, str(upstairs["id"]))
    page.get_by_label("Floor").select_option("0")
    page.get_by_role("button", name="See as they do").click()
    expect(page.get_by_label("Floor")).to_have_value(str(upstairs["at_z"]))


def test_components_refresh_the_feed_shows_what_happens_and_a_load_clears_both_feed_and_charts(town, page, host):
    who = host.query("table", component="body")[0]["id"]
    find(page, str(who))
    page.get_by_text("Every component").click()
    expect(page.locator("#components")).to_contain_text("harm 0")
    host.request("save", quick=True)
    host.command("hurt", target=who, damage=7)
    expect(page.locator("#components")).to_contain_text("harm 7")
    page.get_by_role("tab", name="Now").click()
    host.command("occur", kind="theft", actor=who, thing="goggles")
    host.skip(minutes=2)
    expect(page.locator("#happenings button").first).to_contain_text("stole the goggles")
    expect(page.locator("#phases h3 + span")).not_to_have_text("0.0")
    host.request("new_game", seed=2)
    expect(page.locator("#happenings")).to_contain_text("Nothing has happened")
    expect(page.locator("#phases h3 + span")).to_have_text("0.0")


def test_a_pause_outlasts_a_lost_connection(town, page):
    with Player(town.address):
        page.get_by_role("button", name="Pause").click()
        expect(page.locator("#speed")).to_have_text("Paused")
    (gateway,) = psutil.Process(town.process.pid).children()
    gateway.kill()
    expect(page.locator("#trouble")).to_contain_text("connection is lost")
    expect(page.locator("#trouble")).to_be_hidden()
    with Player(town.address) as player:
        player.wait_until(lambda: player.snapshot["sim_speed"] == "paused")


@pytest.mark.parametrize("width", [900, 380])
def test_a_narrow_window_scrolls_down_and_never_sideways(page, width):
    page.set_viewport_size({"width": width, "height": 700})
    expect(page.locator("#legend li").first).to_be_visible()
    assert page.evaluate("document.documentElement.scrollWidth") <= width
    assert page.locator("#map").bounding_box()["width"] > width - 20
