"""What the tests of the two pages share."""

from inn import MARKUP, body_of
from playwright.sync_api import expect

TILE_PIXELS, CENTRE = 24, (683, 384)
NAME = "<b>Ada</b> {who} &amp;"
OCCURRENCES = f"""
extends: ./inn
features: [occurrences, diary, questions, accusations, staging]
starts: {{guest: {{at: hearth}}}}
locations: {{inn: {{spawns: {{hearth: [5, 1]}}}}}}
facts:
  theft: {{text: "{{about}} steals", salience: 90, crime: true, occurrence: {{text: "{{actor}} stole"}}}}
  toast: {{text: "{{about}} drinks", salience: 90, occurrence: {{text: "{{actor}} raised a glass {MARKUP}"}}}}
"""


def begin(page, name=NAME):
    page.get_by_label("Name").fill(name)
    page.get_by_role("button", name="Begin").click()
    expect(page.locator("#clock b")).to_have_text(name)


def tile_of(server, who=1):
    with server.operator() as host:
        at = body_of(host, who)["at"]
    return at["x"], at["y"]


def pixel_of(server, x, y):
    """Where a tile is on the screen, once the player stands still."""
    return [centre + TILE_PIXELS * (to - at) for centre, to, at in zip(CENTRE, (x, y), tile_of(server), strict=True)]


def find(page, words):
    page.get_by_role("searchbox").fill(words)
    page.keyboard.press("Enter")


def stage_toast(host):
    """A regular comes to the lodge and drinks to Inês."""
    ines, region = host.query("status")[0]["cast"]["ines"], host.query("regions")[0]["region"]
    lodge = next(place["zone"] for place in host.query("places", region=region) if place.get("name") == "lodge")
    regular = max(
        row["id"] for tier in ("active", "background") for row in host.query("table", component="person", tier=tier)
    )
    host.command("stage", kind="toast", actor=regular, target=ines, place=lodge)
    host.skip(minutes=30)
    (toast,) = host.query("history", kind="toast")
    return toast
