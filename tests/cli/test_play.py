"""`reachsim play`, its pages as files, and the labels that a game lays over theirs."""

import json
import re
import urllib.error
import urllib.request
from pathlib import Path

import pytest
from inn import eventually, playing
from servers import HELLO, Raw
from towns import reachsim

from reachsim.client import Player, ProtocolError

WEB = Path(__file__).parents[2] / "gateway/web"


def fetch(url):
    with urllib.request.urlopen(url) as answer:
        return answer.read().decode()


@pytest.mark.long
def test_play_opens_the_page_without_the_token_serves_only_its_own_files_and_keeps_no_unplayed_game(tmp_path):
    opened, words = tmp_path / "opened", tmp_path / "words.yaml"
    words.write_bytes("\ufeffmenu:\r\n  begin: no  # Norwegian\r\n  name: Né\r\n".encode())
    with playing(tmp_path, "--labels", words, opener=f"sh -c 'echo \"$0\" > {opened}' %s") as server:
        assert eventually(lambda: opened.exists() and opened.read_text().strip()) == server.url
        labels = json.loads(fetch(f"{server.url}labels.json"))
        assert (labels["menu"]["begin"], labels["menu"]["name"], labels["menu"]["continue"]) == ("no", "Né", "Continue")
        sources = "".join(fetch(f"{server.url}web/{file.relative_to(WEB)}") for file in WEB.glob("*/*.js"))
        sources += fetch(server.url) + fetch(server.inspector_url)
        used = re.findall(r'(?:\bt\(|data-text=|data-name=)"(\w+)\.(\w+)"', sources)
        assert len(used) > 100 and [(section, key) for section, key in used if key not in labels[section]] == []
        assert not re.search(r"innerHTML|outerHTML|insertAdjacentHTML|document\.write", sources)
        for path in "web/../pages.py", "web/%2e%2e/pages.py", "web/labels.yaml":
            with pytest.raises(urllib.error.HTTPError, match="404"):
                fetch(server.url + path)
        with pytest.raises(ProtocolError, match="token"):  # as from a page that was left open
            Player(server.address, token="of another game")
        assert len(list((tmp_path / "saves").iterdir())) == 1
    assert server.process.returncode == 0 and list((tmp_path / "saves").iterdir()) == []


@pytest.mark.long
def test_a_menu_that_goes_back_to_a_save_loses_no_progress(tmp_path):
    with playing(tmp_path) as server, server.operator() as host:
        host.save(quick=True)
        host.skip(ticks=5)
        with Raw(server, HELLO | {"role": "visitor"}, {"type": "load", "seq": 1, "save": "quicksave.sav"}) as menu:
            assert menu.next("result", "error")["tick"] == 0
        assert {row["save"]: row["tick"] for row in host.games()}["manual_001.sav"] == 5


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("menu:\n  begn: Go", "words.yaml:2: menu.begn: there is no label named 'begn'; did you mean 'begin'?"),
        ("Menu: {begin: Go}", "did you mean 'menu'?"),
        ("hud:\n  means: {means}", "put quotes round"),
        ("hud:\n  day: Jour {jour}", "no slot named 'jour'; the choices are day, phase"),
        ("menu: Go", "expected labels under it"),
    ],
)
def test_a_mistake_in_the_labels_is_named_with_its_line(tmp_path, text, cause):
    (tmp_path / "words.yaml").write_text(text)
    done = reachsim("play", "--labels", tmp_path / "words.yaml", "--saves-dir", tmp_path / "saves")
    assert done.returncode == 2 and cause in done.stderr and not (tmp_path / "saves").exists()
