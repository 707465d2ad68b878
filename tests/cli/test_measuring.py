"""`loadtest` and `bench`. Nothing here depends on how long anything takes."""

import json

import pytest
from servers import operator, serve
from towns import SMALL, flags, reachsim


@pytest.mark.long
def test_a_load_test_on_its_own_server_reports_and_a_missed_threshold_fails_it(tmp_path):
    page, limits = tmp_path / "report.html", ["--max-memory", 1, "--max-bandwidth", 1e6]
    options = ["--bots", 3, "--seconds", 2, "--workers", 1, *flags(SMALL), "--html", page, "--json"]
    done = reachsim("loadtest", *options, *limits)
    found = json.loads(done.stdout)
    assert (done.returncode, found["passed"]) == (1, False)
    assert [key for key, figure in found.items() if isinstance(figure, dict) and figure.get("met") is False] == [
        "memory_mb"
    ]
    assert found["inputs"]["value"] > 0 < found["down_kb_per_second"]["value"]
    assert 0 < found["input_p50_ms"]["value"] <= found["input_p99_ms"]["value"]
    assert [row["process"].split()[0] for row in found["processes"]] == ["coordinator", "gateway", "worker"]
    html = page.read_text("utf-8")
    assert html.count("<svg") == 6
    assert "Thresholds missed: 1." in html
    assert not any(fetching in html for fetching in ("<script", "<link", "http"))


@pytest.mark.long
def test_a_load_test_on_a_running_server_leaves_none_of_its_characters_there(tmp_path):
    with serve(tmp_path, *flags(SMALL), "--focus", 0) as server, operator(server) as host:
        (token := tmp_path / "token").write_text(server.operator_token)
        reach = "--server", "{}:{}".format(*server.address), "--token-file", token
        done = reachsim("loadtest", *reach, "--bots", 2, "--seconds", 1, "--max-overruns", 100)
        assert done.returncode == 0, done.stderr
        assert all(words in done.stdout for words in ("Input to snapshot, p99", "at most 100%: met", "coordinator"))
        assert host.query("players") == []
        assert "--workers is for a server that the test starts" in reachsim("loadtest", *reach, "--workers", 1).stderr
    gone = reachsim("loadtest", *reach)
    assert gone.returncode and str(server.address[1]) in gone.stderr and "Traceback" not in gone.stderr


def test_a_report_that_cannot_be_written_and_an_unknown_benchmark_are_refused_at_once(tmp_path):
    page = reachsim("loadtest", "--html", tmp_path / "no" / "report.html", refused=True)
    bench = reachsim("bench", "town", refused=True)
    assert (page.returncode, bench.returncode) == (2, 2)
    assert "a folder that exists" in page.stderr
    assert "there is no benchmark 'town': try reference, " in bench.stderr


@pytest.mark.soak
def test_bench_prints_its_ratios_beside_the_work_done():
    done = reachsim("bench", "reference", "profile", "thaw", "durability", "knowledge", "play", "--ticks", 120)
    assert done.returncode == ("MISSED" in done.stdout)
    ratios = "against yardstick", "Phase: merge", "In perception", "Journal", "knowledge rules", "input to snapshot"
    assert all(words in done.stdout for words in (*ratios, "Moves a tick", "Sightings", "Beliefs held"))


@pytest.mark.soak
def test_the_mesa_model_reaches_the_same_state():
    done = reachsim("bench", "mesa", "--ticks", 200, "--json")
    assert json.loads(done.stdout)["machines_background_steps"]["value"] == 2000, done.stderr


@pytest.mark.long
def test_the_counted_work_of_a_tick_follows_the_changes_and_not_the_population():
    figures = json.loads(reachsim("bench", "work", "--json").stdout)
    assert 0.8 < figures["words_changed_growth"]["value"] < 1.25
    assert [figures[f"{name}_growth"]["met"] for name in ("words_compared", "bytes_sent", "rows_scanned")] == [True] * 3


@pytest.mark.long
def test_bench_takes_turns_with_a_commit_and_finds_the_same_work():
    figures = json.loads(reachsim("bench", "--against", "HEAD", "--ticks", 150, "--json").stdout)
    assert figures["moves_ratio"] == figures["sightings_ratio"] == {"value": 1}
    assert figures["tick_ms_ratio"]["value"] > 0


def test_bench_names_a_commit_that_it_cannot_find():
    done = reachsim("bench", "--against", "--no-such", refused=True)
    assert done.returncode == 2
    assert "needs a clone of reachsim that has the commit" in done.stderr
