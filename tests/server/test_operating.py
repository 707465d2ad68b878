import json
import os
import subprocess
import sys
import time
import urllib.error
import urllib.request

import hosts
import psutil
import pytest
from prometheus_client.parser import text_string_to_metric_families
from servers import operator, serve
from towns import SMALL, flags, reachsim, reachsim_json

from reachsim.api import Simulation, make_keys
from reachsim.cli import options
from reachsim.client import LocalServer, Player, ProtocolError

SECRETS = {"password": "open-sesame", "operator_token": "keys-to-the-town", "metrics_token": "only-figures"}
CONFIG = """\
workers: 0
tps: 30
seed: 5
active: 20
background: 100
saved: 0
run-empty: yes
game: town
saves_dir: .
log_file: log
log_format: json
listen_workers: 127.0.0.1:0
keys: keys
socket: socket
"""


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    folder = tmp_path_factory.mktemp("operated")
    make_keys(folder / "keys", ["one"])
    for name, secret in SECRETS.items():
        (folder / name).write_text(f"{secret}\r\n", "utf-8-sig")
    (folder / "server.yaml").write_text(CONFIG + "".join(f"{name}_file: {name}\n" for name in SECRETS))
    return folder


@pytest.fixture(scope="module")
def server(folder):
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("REACHSIM_SEED", "6")
        patch.setenv("REACHSIM_TPS", "40")
        server = LocalServer("--config", folder / "server.yaml", "--tps", 50)
    with server:
        yield server


@pytest.fixture
def admin(server, folder):
    where = "--server", f"127.0.0.1:{server.address[1]}", "--token-file", folder / "operator_token"
    return lambda *arguments, run=reachsim_json: run("admin", *arguments, *where)


def player(server, **hello):
    return Player(server.address, password=SECRETS["password"], **hello)


def scrape(server, **headers):
    request = urllib.request.Request(f"http://127.0.0.1:{server.http_port}/metrics", headers=headers)
    with urllib.request.build_opener(urllib.request.ProxyHandler({})).open(request) as response:
        families = text_string_to_metric_families(response.read().decode())
    return {(sample.name, *sample.labels.values()): sample.value for family in families for sample in family.samples}


def eventually(holds):
    deadline = time.monotonic() + 60
    while not (found := holds()):
        assert time.monotonic() < deadline
        time.sleep(0.05)
    return found


def test_flags_outrank_the_environment_which_outranks_the_file(server, admin, folder):
    status = admin("status")
    with operator(server) as host:
        assert (host.tps, status["seed"], status["budgets"]["background"]) == (50, "6", 100)
    assert (folder / "town").is_dir() and server.operator_token == SECRETS["operator_token"]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("tps: 10\nprot: 1", "server.yaml:2: prot: there is no such setting; did you mean 'port'?"),
        ("port: 99999", "server.yaml:1: port: "),
        ("run_empty: maybe", "server.yaml:1: run_empty: "),
        ("workers: [1, 2]", "workers: expected one plain value"),
        ("http-port: 1\nhttp_port: 2", "server.yaml:2: http_port: it is given twice"),
        ("password: hunter2", "use password_file, or set REACHSIM_PASSWORD"),
        ("tps: 10\n\tport: 1", "there is a tab here"),
        ("listen_workers: 127.0.0.1:0\nport: 0\nhttp_port: 0", "--listen-workers and --keys go together"),
    ],
)
def test_a_bad_configuration_is_refused_with_its_cause(tmp_path, text, message):
    (tmp_path / "server.yaml").write_text(text + "\nsaves_dir: .")
    done = reachsim("serve", "--config", tmp_path / "server.yaml")
    assert done.returncode == 2 and message in done.stderr and "hunter2" not in done.stderr


def test_an_operator_saves_changes_budgets_and_kicks(server, admin, folder):
    assert (folder / "town" / admin("save")["save"]).is_file()
    assert admin("budgets", "--active", 7) == {"active": 7, "background": 100}
    with player(server, name="Ada") as ada:
        assert f"{ada.entity_id}: Ada" in admin("status", run=reachsim).stdout
        with pytest.raises(ProtocolError, match="kick is not for this player"):
            ada.request("kick", target=ada.entity_id)
        admin("kick", ada.entity_id)
        with pytest.raises(ProtocolError, match="sent you away"):
            ada.wait_until(lambda: False)
    assert "no connected player" in admin("kick", ada.entity_id, run=reachsim).stderr
    player(server, token=ada.token).close()
    admin("kick", ada.entity_id, "--for-good")
    with pytest.raises(ProtocolError, match="not for any character"):
        player(server, token=ada.token)


def test_an_operator_is_told_why_a_server_does_not_answer(server, tmp_path):
    (tmp_path / "token").write_text("a guess")
    wrong = reachsim("admin", "save", "--server", f"127.0.0.1:{server.address[1]}", "--token-file", tmp_path / "token")
    assert (wrong.returncode, wrong.stderr) == (2, "error: that is not the operator's token\n")
    gone = reachsim("admin", "status", "--ready-file", tmp_path / "ready.json")
    assert gone.returncode == 1 and "the server is not running" in gone.stderr


def test_the_health_check_goes_by_the_socket_that_the_environment_names(server, folder, monkeypatch):
    monkeypatch.setenv("REACHSIM_OPERATOR_TOKEN_FILE", str(folder / "operator_token"))
    monkeypatch.setenv("REACHSIM_SOCKET", str(folder / "socket"))
    assert reachsim_json("admin", "ping") == {"ready": True}
    gone = reachsim("admin", "ping", "--socket", folder / "none")
    assert gone.returncode == 1 and f"no server answers at {folder / 'none'}" in gone.stderr


def test_only_the_ports_that_kubernetes_sets_for_a_service_are_forgotten(monkeypatch):
    monkeypatch.setenv("REACHSIM_PORT", "tcp://10.0.0.11:7460")
    monkeypatch.setenv("REACHSIM_HTTP_PORT", "8080")
    monkeypatch.setenv("REACHSIM_CONNECT", "tcp://10.0.0.11:7462")
    options.forget_service_links()
    assert "REACHSIM_PORT" not in os.environ and {"REACHSIM_HTTP_PORT", "REACHSIM_CONNECT"} <= os.environ.keys()


def test_a_kubernetes_service_named_reachsim_is_not_taken_for_the_port(monkeypatch):
    monkeypatch.setenv("REACHSIM_PORT", "tcp://10.0.0.11:7460")
    assert "--tls-key needs --tls-cert" in reachsim("serve", "--tls-key", __file__).stderr


@pytest.mark.skipif(not hasattr(os, "sched_setaffinity"), reason="needs CPU affinity")
def test_the_default_workers_are_counted_from_the_cores_that_may_be_used():
    program = """if True:
        import os
        os.cpu_count = lambda: 64
        os.sched_setaffinity(0, [min(os.sched_getaffinity(0))])
        from reachsim.cli.options import usable_cores, worker_count
        print(usable_cores(), worker_count(None))"""
    assert subprocess.check_output([sys.executable, "-c", program]).split() == [b"1", b"2"]


@pytest.mark.long
def test_metrics_follow_the_server(server, admin, folder):
    with player(server), hosts.worker(f"127.0.0.1:{server.workers_port}", folder / "keys/one.key"):
        eventually(lambda: (now := scrape(server)).get(("reachsim_workers",)) and now["reachsim_clients", "player"])
        figures = scrape(server)
        assert admin("status")["workers"] == [{"worker": "worker one at 127.0.0.1", "share": 1}]
    assert figures["reachsim_tick_seconds_count",] == figures["reachsim_tick",] > 0
    assert 0 < figures["reachsim_phase_seconds_total", "dispatch"] < figures["reachsim_tick_seconds_sum",]
    assert figures["reachsim_characters", "background"] > 0 and figures["reachsim_memory_bytes", "gateway"] > 1e6


def test_metrics_take_a_token_from_anywhere_but_this_host(server):
    for stranger in {"X-Forwarded-For": "203.0.113.9"}, {"Host": "rebound.example"}:
        with pytest.raises(urllib.error.HTTPError, match="401"):
            scrape(server, **stranger, Authorization="Bearer a guess")
        assert scrape(server, **stranger, Authorization=f"Bearer {SECRETS['metrics_token']}")["reachsim_ready",] == 1
    assert scrape(server)["reachsim_gateway_limits_total", "wrong_metrics_token"] == 2


def test_the_log_is_json_and_no_secret_is_in_it_or_in_any_arguments(server, folder):
    lines = [json.loads(line) for line in (folder / "log").read_text().splitlines()]
    assert {tuple(line) for line in lines} == {("time", "level", "message")}
    own = psutil.Process(server.process.pid)
    shown = str([lines, *(process.cmdline() for process in (own, *own.children()))])
    assert "serving" in shown and [secret for secret in SECRETS.values() if secret in shown] == []


@pytest.mark.long
def test_an_overloaded_server_says_so_shrinks_its_budget_and_replays_exactly(tmp_path):
    game, load = tmp_path / "town", flags(SMALL | {"active": 100, "background": 1000, "focus": 1})
    with serve(tmp_path, *load, "--game", game, "--tps", 1000, "--min-active", 90, "--run-empty") as server:
        with operator(server) as host:
            status = eventually(lambda: (now := host.query("status")[0])["budgets"]["active"] < 100 and now)
            eventually(lambda: host.query("status")[0]["tick"] > status["tick"] + 20)
        assert status["overloaded"] and status["overruns"] and status["budgets"]["active"] == 90
    assert server.process.returncode == 0
    assert "overloaded: " in (log := (tmp_path / "log").read_text()) and "from 100 to 90" in log
    assert reachsim("replay", game).returncode == 0
    with Simulation(game=game) as resumed:
        assert resumed.budgets["active"] == 100
