"""Occurrences on both pages: the truth and its versions in the inspector, and what a player knows and asks."""

import re

import pytest
from inn import MARKUP, eventually, playing
from pages import OCCURRENCES, stage_toast
from playwright.sync_api import expect

from reachsim.client import Player

pytestmark = pytest.mark.long


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    folder = tmp_path_factory.mktemp("occurrences")
    (folder / "pack.yaml").write_text(OCCURRENCES, encoding="utf-8")
    with playing(folder, "--pack", folder, "--tps", 20) as running:
        yield running


@pytest.fixture
def host(server):
    with server.operator() as operator:
        operator.new_game()
        yield operator


def test_the_history_shows_the_truth_beside_each_version_and_how_a_lie_came_to_be_believed(server, host, visit):
    toast = stage_toast(host)
    page = visit(server.inspector_url)
    page.get_by_role("tab", name="History").click()
    rows = page.locator("#occurrences button.row")
    expect(rows).to_have_text([re.compile(f"raised a glass <img.*Believed by {toast['believers']}StagedCause: an op")])

    with Player(server.address, name="Ada") as ada:
        ada.face("e")
        ada.wait_until(lambda: ada.world.entities)
        (ines,) = ada.world.entities
        assert ada.outcome(ada.send("accuse", target=ines, person=ada.world.you["entity_id"], kind="theft")) is None
        eventually(lambda: [one for one in host.query("history", kind="theft") if one["believers"]])
    expect(rows).to_have_count(1)  # until it is asked for again
    page.locator("#history").get_by_role("button", name="Refresh").click()
    expect(rows).to_have_text([re.compile("Ada stole.*Invented"), re.compile("raised a glass")])

    page.get_by_label("Kind").select_option("toast")
    expect(rows).to_have_count(1)
    rows.click()
    actor = page.locator("#history .part", has_text="By whom")
    (name,) = (row["name"] for row in host.query("names", targets=[toast["actor"]]))
    expect(actor.locator(".truth")).to_have_text(f"Truth: {name}")
    expect(page.locator("#history .part", has_text="Where")).to_contain_text(re.compile(r"Lodge\s*Believed by \d"))

    page.get_by_label("Kind").select_option("theft")
    rows.click()
    expect(page.locator("#history .truth")).to_have_text("Truth: It never happened")
    believed = actor.locator(".version", has_text="Believed by")
    expect(believed).to_have_text("Ada FalseBelieved by 1")
    believed.get_by_role("button", name="Believed by").click()
    believed.get_by_role("button", name="Chain").click()
    expect(believed.locator(".chain li")).to_have_text([re.compile("Inês.*was told"), re.compile("Ada made it up")])

    believed.get_by_role("button", name="Inês").first.click()
    expect(page.locator("#person h2")).to_contain_text("Inês")
    claims = page.locator("#claims .version")
    expect(claims).to_have_count(len(host.query("claims", target=toast["target"])))
    claims.filter(has_text="By whom Ada False").get_by_role("button", name="Chain").click()
    expect(page.locator("#claims .chain li").last).to_contain_text("Ada made it up")
    page.locator("#claims").get_by_role("button", name="raised a glass").click()
    expect(page.locator("#history h2")).to_have_text(toast["text"])
    assert page.locator("img[src=x]").count() == 0


def test_a_player_asks_for_news_learns_of_an_occurrence_and_asks_about_its_time(server, host, visit):
    stage_toast(host)
    page = visit(server.url)
    page.get_by_role("button", name="Begin").click()
    expect(page.locator("#clock b")).to_be_visible()
    page.keyboard.press("Shift+D")

    def ask(question, answer):
        page.get_by_role("button", name="Question…").click()
        page.locator("#actions").get_by_role("button", name=question).click()
        expect(page.get_by_role("log")).to_contain_text(re.compile(f"You ask: {question}.*{answer}"))

    ask("What's new", "raised a glass")
    ask("Where were you at about 09:", "I was at the lodge")
    ask("What did you see at about 09:", "(I saw|raised a glass)")
    page.keyboard.press("k")
    known = page.locator("#knowledge .occurrence")
    expect(known.locator("p")).to_contain_text(f"raised a glass {MARKUP}")
    expect(known.locator(".grounds", has_text="When")).to_have_text(re.compile(r"\d+ min ago.*Told by"))
    assert page.locator("img[src=x]").count() == 0
