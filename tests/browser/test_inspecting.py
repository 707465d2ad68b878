"""The inspector's page."""

import re

import psutil
import pytest
from inn import MARKUP, eventually, playing
from pages import find
from playwright.sync_api import expect

from reachsim.client import Player

pytestmark = pytest.mark.long


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    with playing(tmp_path_factory.mktemp("inspecting"), "--active", 4) as running:
        yield running


@pytest.fixture
def host(server):
    with server.operator() as operator:
        operator.new_game()
        yield operator


def test_a_planted_rumour_spreads_and_its_chain_leads_back_to_the_operator(server, host, visit):
    page = visit(server.inspector_url)
    find(page, "regular")
    first = page.locator("#person h2").inner_text()
    page.get_by_text("Plant a fact").click()
    page.locator("#plant").get_by_label("Fact").select_option("flood")
    page.get_by_role("button", name="Plant", exact=True).click()
    expect(page.get_by_text("will believe it")).to_be_visible()
    page.get_by_role("button", name="+1 hour").click()
    expect(page.locator("#moment")).to_contain_text("tick 601")

    holders = host.query("holders", fact="flood")
    page.get_by_role("button", name=f"A flood is coming {MARKUP}").click()
    expect(page.locator("#beliefs .chain li")).to_have_text([re.compile("was given it by the operator")])
    page.get_by_role("button", name="Follow this rumour").click()
    expect(page.locator("#reach .total")).to_have_text(str(len(holders)))
    expect(page.locator("#legend li:not(.heading)").last).to_have_text(f"True the truth{len(holders)}")

    page.locator("#tree").click(position={"x": 340, "y": 90})
    hops = page.locator("#tellings .chain li")
    expect(hops.last).to_have_text(re.compile(f"{first} was given it by the operator"))
    names = [row["name"] for row in host.query("names", targets=[held["npc"] for held in holders])]
    named = dict(zip((held["npc"] for held in holders), names, strict=True))
    shown = hops.get_by_role("button").all_inner_texts()
    assert len(shown) > 1 and shown in [[named[hop["npc"]] for hop in held["chain"]] for held in holders]
    hops.last.get_by_role("button").click()
    expect(page.locator("#person h2")).to_have_text(first)
    assert page.locator("img[src=x]").count() == 0 and "token" not in page.url


def test_a_person_is_shown_with_their_reasons_their_day_and_the_world_as_they_believe_it(server, host, visit):
    host.skip(minutes=20)
    page = visit(server.inspector_url)
    tiers = host.query("status")[0]["tiers"]
    expect(page.locator("#legend")).to_have_text(
        f"Background{tiers['background']}Active{tiers['active']}Player or focus0"
    )
    page.get_by_role("button", name="Activity").click()
    expect(page.locator("#legend")).to_contain_text(re.compile(r"Stand1Gossip1\d"))
    find(page, "ines")
    expect(page.locator("#person h2")).to_have_text(f"Inês {MARKUP}")
    expect(page.locator(".now")).to_contain_text("Stand: LodgeBecause it is time to be at home rule schedule")
    find(page, "regular")
    expect(page.locator("tr.current")).to_contain_text("Gossip")
    page.locator("#life .belief > button").first.click()
    expect(page.locator("#life .chain li").last).to_contain_text("saw it")
    page.get_by_role("button", name="See as they do").click()
    expect(page.locator("#legend")).to_contain_text(
        f"The world as {page.locator('#person h2').inner_text()} believes it"
    )
    find(page, "4242")
    expect(page.get_by_text("There is nobody with the id 4242")).to_be_visible()


def test_a_fact_about_people_is_planted_only_about_people_who_exist(server, host, visit):
    page, ines = visit(server.inspector_url), host.query("status")[0]["cast"]["ines"]
    find(page, "regular")
    page.get_by_text("Plant a fact").click()
    page.locator("#plant").get_by_label("Fact").select_option("row")
    page.get_by_label("Whom it is about").fill(page.locator(f"#everyone [value$='{ines}']").get_attribute("value"))
    for other, answer in (777, "There is no character 777"), ("Bob", "Type a name and pick"), (ines, "will believe"):
        page.get_by_label("The other person").fill(str(other))
        page.keyboard.press("Enter")
        expect(page.locator("#toasts")).to_contain_text(answer)
    host.skip(minutes=1)
    assert {held["value"] for held in host.query("holders", fact=f"row:{ines}")} == {ines}


def test_the_map_has_floors_and_a_click_picks_whoever_is_drawn_there(server, host, visit):
    page = visit(server.inspector_url)
    find(page, "ines")
    expect(page.locator("#person h2")).to_contain_text("Inês")
    find(page, "4242")
    expect(page.get_by_text("There is nobody")).to_be_visible()
    people = page.locator("#people")

    def pointed_at():
        people.hover()
        return people.evaluate("(canvas) => canvas.style.cursor") == "pointer"

    eventually(pointed_at)
    page.get_by_label("Floor").select_option("-1")
    eventually(lambda: not pointed_at())
    page.get_by_label("Floor").select_option("0")
    eventually(pointed_at)
    people.click()
    expect(page.locator("#person h2")).to_contain_text("Inês")


def test_time_is_stepped_run_and_let_go_of_when_the_page_closes(server, host, visit):
    page = visit(server.inspector_url)
    for tick in 1, 2:
        page.get_by_role("button", name="Step").click()
        expect(page.locator("#moment span")).to_have_text(f"tick {tick}")
    page.get_by_role("button", name="Run").click()
    eventually(lambda: host.query("timing")[0]["tick"] > 10)
    expect(page.locator("#workers .legend")).to_have_text(re.compile(r"Worker 1\d+\.\d"))
    expect(page.locator("#limits li", has_text="sightings")).to_have_attribute("title", re.compile("20 past sightings"))
    with Player(server.address) as player:
        page.get_by_role("button", name="Pause").click()
        player.wait_until(lambda: player.snapshot["sim_speed"] == "paused")
        page.close()
        player.wait_until(lambda: player.snapshot["sim_speed"] == "normal")


def test_a_players_token_opens_nothing_and_the_operators_outlasts_a_lost_connection(server, visit):
    with Player(server.address) as player:
        page = visit(f"{server.url}inspector#token={player.token}")
        expect(page.locator("#gate-problem")).to_contain_text("token is not")
        expect(page.locator("#inspector")).to_be_hidden()
    page.get_by_label("Operator's token").fill(server.inspector_url.partition("=")[2])
    page.keyboard.press("Enter")
    expect(page.locator("#legend")).to_contain_text("Player or focus1")
    (gateway,) = psutil.Process(server.process.pid).children()
    gateway.kill()
    expect(page.locator("#trouble")).to_contain_text("connection is lost")
    expect(page.locator("#trouble")).to_be_hidden()
    find(page, "ines")
    expect(page.locator("#person h2")).to_contain_text("Inês")
