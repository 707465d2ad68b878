"""The player's page in a small town: waking, the notebook, the card, the log, the menu and small windows."""

import re
from itertools import combinations

import pytest
from inn import eventually, inn_pack, playing
from manor import manor_pack
from models import is_wording, model_server
from pages import OCCURRENCES, begin, pixel_of, stage_toast, tile_of
from playwright.sync_api import expect
from servers import HELLO, Raw, serve
from towns import place

from reachsim.client import Player

pytestmark = pytest.mark.long
SIDES = ("right", "left"), ("bottom", "top")


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    folder = tmp_path_factory.mktemp("first")
    (folder / "pack.yaml").write_text(OCCURRENCES, encoding="utf-8")
    with playing(folder, "--pack", folder, "--tps", 20) as running:
        yield running


@pytest.fixture
def host(server):
    with server.operator() as operator:
        operator.new_game()
        yield operator


def face_ines(page):
    begin(page, "Ada")
    page.keyboard.press("Shift+D")
    page.get_by_role("button", name="Talk").click()
    expect(page.locator("#actions h2")).to_contain_text("Inês")


def test_a_newcomer_wakes_alone_at_home_with_a_lead_and_is_taught_one_control_at_a_time(tmp_path, visit):
    town = "--active", 20, "--background", 200, "--saved", 0
    with serve(tmp_path, "--single-player", *town) as server:
        page = visit(f"http://127.0.0.1:{server.http_port}/")
        begin(page, "Ada")
        expect(page.locator("#waking")).to_contain_text(re.compile(r"Good morning, Ada.*at home, at \w"))
        expect(page.get_by_role("log")).to_contain_text("went to a burglar. It is still on my mind")
        expect(page.locator("#hints kbd")).to_have_text("W A S D")
        page.keyboard.press("d")
        expect(page.locator("#hints kbd")).not_to_have_text("W A S D")
        page.keyboard.press("k")
        expect(page.locator("#knowledge")).to_contain_text("went to a burglar")


def test_the_notebook_questions_confronts_and_accuses_and_keeps_who_said_what_and_when(server, host, visit):
    stage_toast(host)
    page = visit(server.url)
    face_ines(page)
    log, notebook = page.get_by_role("log"), page.locator("#journal")
    page.get_by_role("button", name="Question…").click()
    page.get_by_role("button", name="What's new").click()
    expect(log).to_contain_text("raised a glass")
    page.keyboard.press("k")
    notebook.get_by_role("button", name="Ask…").click()
    notebook.get_by_role("button", name="Where were you at").click()
    expect(log).to_contain_text("I was at the lodge")
    page.wait_for_timeout(600)  # speech takes three ticks
    notebook.get_by_role("button", name="does not add up").click()
    expect(log.locator("li").filter(has_text="does not add up").locator("+ li")).to_contain_text("Inês")
    page.wait_for_timeout(600)
    notebook.get_by_role("button", name="Accuse…").click()
    notebook.get_by_role("button", name="You did it").click()
    expect(log).to_contain_text("You say: You did it.")
    notebook.get_by_role("tab", name="Timeline").click()
    expect(notebook.locator(".timeline li", has_text="raised a glass")).to_contain_text("Day 1, 09:")
    page.reload()
    expect(page.locator("#clock b")).to_have_text("Ada")
    page.keyboard.press("k")
    notebook.get_by_role("tab", name="People").click()
    ines = notebook.locator(".acquaintance").filter(has=page.locator("b", has_text="Inês"))
    expect(ines).to_contain_text(re.compile(r"full of bones.*raised a glass.*lodge, from \d\d:"))


def test_a_lie_is_chosen_and_shown_and_topics_keep_their_numbers(server, host, visit):
    page = visit(server.url)
    begin(page, "Ada")
    page.keyboard.press("Shift+D")
    page.get_by_role("button", name="Lie…").click()
    topics = page.locator("#actions .topics button")
    expect(topics).to_have_text(["1 The cellar is full of bones"])
    host.request("plant", target=1, fact="flood")
    expect(page.locator("#toasts")).to_contain_text("A flood is coming")
    expect(topics).to_have_text(["1 The cellar is full of bones", re.compile("2 It is not so: A flood")])
    page.keyboard.press("1")
    expect(page.get_by_role("log")).to_contain_text("You lie: The cellar is full of bones")
    page.get_by_role("button", name="Lie…").click()
    page.get_by_role("button", name="It is not so: A flood").click()
    eventually(lambda: "false" in [held["value"] for held in host.query("holders", fact="flood")])


def test_a_search_keeps_its_card_and_a_click_brings_you_within_reach_of_a_fight_that_the_log_tells(tmp_path, visit):
    rogue = {"role": "clerk", "at": [1, 0], "skills": {"fighting": 100}}
    story = {"starts": {"newcomer": rogue}, "cast": {"near": {"home": "nook"}, "far": {"home": "end"}}}
    homes = {"nook": place("home", 1, 1, 1, 1), "end": place("home", 6, 0, 1, 1)}
    pack = manor_pack(tmp_path / "manor", "c...... .......", homes, **story)
    with playing(tmp_path, "--pack", pack, "--tps", 20) as server, server.operator() as host:
        page = visit(server.url)
        begin(page)
        expect(page.locator("#actions h2")).to_have_text("A stranger")
        page.mouse.click(*pixel_of(server, 1, 0))
        page.get_by_role("button", name="Search").click()
        page.get_by_role("button", name="Savings").click()
        expect(page.locator("#actions .topics")).to_have_text("Bread ×2")

        page.keyboard.press("Shift+D")
        page.wait_for_timeout(500)
        page.mouse.click(*pixel_of(server, *tile_of(server, host.query("status")[0]["cast"]["far"])))
        eventually(lambda: tile_of(server)[0] > 8)
        page.get_by_role("button", name="Attack").click()
        expect(page.get_by_role("log")).to_contain_text(re.compile("You (hit|missed) a stranger"))
        host.command("hurt", target=1, damage=1000, lethal=True)
        expect(page.get_by_role("log")).to_contain_text("You have died.")


def test_someone_who_was_picked_stays_picked_out_of_sight(server, host, visit):
    page = visit(server.url)
    face_ines(page)
    host.direct(host.query("status")[0]["cast"]["ines"], [36, 7, 0, 1])
    expect(page.locator("#actions")).to_contain_text(re.compile("Inês.*Out of sight"))


def test_free_text_is_answered_in_the_voices_words(tmp_path, visit):
    def reply(request):
        plain = request["messages"][-1]["content"].partition("Your answer: ")[2].partition("\n")[0]
        return f"{plain} They call me that." if is_wording(request) else "name", "stop"

    (tmp_path / "pack.yaml").write_text(OCCURRENCES, encoding="utf-8")
    with model_server(reply) as (url, _), playing(tmp_path, "--pack", tmp_path, "--voice", url) as server:
        page = visit(server.url)
        face_ines(page)
        page.get_by_label("Say anything").press_sequentially("and who was sad")
        page.keyboard.press("Enter")
        expect(page.get_by_role("log")).to_contain_text(re.compile("You say: and who was sad.*They call me that"))


def test_the_log_counts_repeats(server, host, visit):
    page = visit(server.url)
    begin(page)
    page.evaluate("""async () => {
      const lines = new (await import("/web/player/lines.js")).Lines({});
      for (const who of "abcd") for (const text of ["Rain.", "Rent."]) lines.log("overheard", who, text);
    }""")
    expect(page.locator("#log [data-times='4']")).to_have_text(["a Rain.", "a Rent."])


def test_continue_takes_a_character_back_from_another_tab_and_begin_makes_one_game(server, host, visit):
    first = visit(server.url)
    games = {row["game"] for row in host.games()}
    first.get_by_label("World seed").fill("5")
    first.get_by_label("Name").fill("Twice")
    first.evaluate("() => { for (const _ of [1, 2]) document.getElementById('new-game').requestSubmit() }")
    expect(first.locator("#clock b")).to_have_text("Twice")
    assert len({row["game"] for row in host.games()} - games) == 1
    second = visit(server.url)
    for page in second, first, second:
        page.get_by_role("button", name="Twice").click()
        expect(page.locator("#clock b")).to_be_visible()
        expect((first if page is second else second).locator("#menu-problem")).to_contain_text("another window")


def test_a_new_game_offers_its_own_packs_characters(tmp_path, visit):
    other = manor_pack(tmp_path / "manor", "...", {}, starts={"burglar": {"role": "clerk", "at": [1, 0]}})
    with playing(tmp_path, "--pack", other) as server, Player(server.address, name="Old", character="burglar"):
        pass
    with playing(tmp_path) as server:
        page = visit(server.url)
        page.get_by_role("button", name="Old").click()
        expect(page.locator("#clock b")).to_have_text("Old")
        page.keyboard.press("Escape")
        page.get_by_role("button", name="Main menu").click()
        expect(page.get_by_label("Begin as").locator("option")).to_have_text(["Guest"])


def test_another_players_vote_to_skip_is_shown_and_can_be_joined(tmp_path, visit):
    with serve(tmp_path, "--pack", inn_pack(tmp_path), "--tps", 10) as shared, Raw(shared, HELLO) as other:
        page = visit(f"http://127.0.0.1:{shared.http_port}/")
        begin(page)
        other.next("snapshot")
        other.send({"type": "skip", "seq": 1, "minutes": 60})
        expect(page.locator("#votes")).to_contain_text("1 of 2")
        page.get_by_role("button", name="Wait too").click()
        assert other.next("result")["rows"] == [{"ended": "time"}]


@pytest.mark.parametrize("size", [(1024, 600), (700, 420), (380, 700)], ids=str)
def test_no_panel_covers_another_in_a_small_window(server, host, visit, size):
    page = visit(server.url)
    face_ines(page)
    page.set_viewport_size(dict(zip(("width", "height"), size, strict=True)))
    page.get_by_role("button", name="Tell…").click()
    panels = page.locator("#own, #game nav, #notices, #log, #prompts, #actions")
    boxes = panels.evaluate_all("(all) => all.map((one) => one.getBoundingClientRect().toJSON())")
    assert all(box["left"] >= 0 and box["right"] <= size[0] and box["bottom"] <= size[1] for box in boxes)
    for one, other in combinations(boxes, 2):
        assert any(a[far] <= b[near] for a, b in ((one, other), (other, one)) for far, near in SIDES)
