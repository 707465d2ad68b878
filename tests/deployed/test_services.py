"""The commands of the units and the Compose files, run as they are written. It needs root, `ip` and `setpriv`.

This stands in for systemd and Docker. Their paths are moved into a folder, their ports are in a network namespace, and
the commands cannot read the private files of whoever made the keys.
"""

import json
import os
import re
import shlex
import shutil
import subprocess
from contextlib import ExitStack
from pathlib import Path
from typing import NamedTuple

import hosts
import pytest
from towns import COMMAND

from reachsim.api import make_keys

DEPLOY = Path(__file__).parents[2] / "deploy"
SMALL_TOWN = {"REACHSIM_SAVED": "0", "REACHSIM_BACKGROUND": "50", "REACHSIM_WORKERS": "0", "REACHSIM_RUN_EMPTY": "1"}
NO_PRIVILEGE = "setpriv", "--bounding-set", "-dac_override,-dac_read_search"
ADMINISTRATOR = 1234  # who owns the keys
CERTIFICATE = "req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -subj /CN=game.example"

pytestmark = pytest.mark.deployed


class Service(NamedTuple):
    root: Path
    network: str
    environment: dict[str, str]
    commands: list[list[str]]  # the last is the service itself

    def path(self, text):
        return re.sub(r"^(?=/(etc|var|run|tmp)/)", str(self.root), text)

    def write(self, name, content):
        (file := Path(self.path(name))).parent.mkdir(parents=True, exist_ok=True)
        file.write_text(content.replace(" /var/", f" {self.root}/var/"))

    def start(self, *line):
        line = [COMMAND if Path(line[0]).name == "reachsim" else line[0], *map(self.path, line[1:])]
        own = {name: self.path(value) for name, value in self.environment.items() if name.startswith("REACHSIM_")}
        own.pop("REACHSIM_CACHE", None)  # so as not to compile everything again
        env = os.environ | SMALL_TOWN | own
        return hosts.running(*hosts.within(self.network), *NO_PRIVILEGE, *line, env=env, stdout=subprocess.PIPE)

    def run(self, *line):
        with self.start(*line) as process:
            output, _ = process.communicate(timeout=300)
        return None if process.returncode else output

    def refusal(self, *arguments):
        with self.start(*self.commands[-1], *arguments, "--json") as process:
            return json.loads(process.stdout.readline())["error"]


@pytest.fixture
def network():
    with hosts.namespace() as name:
        yield name


def make_secrets(folder):
    make_keys(folder / "keys", ["north"])
    shutil.copy(folder / "keys/north.key", folder / "worker.key")
    line = ["openssl", *CERTIFICATE.split(), "-out", "chain.pem", "-keyout", "key.pem"]
    subprocess.run(line, cwd=folder, check=True, capture_output=True)
    (folder / "password").touch(0o600)
    (folder / "password").write_text("sesame")
    for file in folder.rglob("*"):
        os.chown(file, ADMINISTRATOR, ADMINISTRATOR)


def from_unit(root, network, name, *files):
    service, text = Service(root, network, {}, []), "".join(file.read_text() for file in files)
    credentials, pre = f"/run/credentials/{name}", []
    for specifier, value in {"%d": credentials, "%t": "/run", "%C": "/var/cache", "%i": "1"}.items():
        text = text.replace(specifier, value)
    for key, value in re.findall(r"^(\w+)=(.*)", text, re.MULTILINE):
        if key == "LoadCredential":
            credential, source = value.split(":")
            service.write(f"{credentials}/{credential}", Path(service.path(source)).read_text())
        elif key in ("Environment", "EnvironmentFile"):
            pairs = value if key == "Environment" else Path(service.path(value)).read_text()
            service.environment.update(pair.split("=", 1) for pair in pairs.split())
        elif key in ("RuntimeDirectory", "StateDirectory"):
            (root / ("run" if key == "RuntimeDirectory" else "var/lib") / value).mkdir(parents=True)
        elif key in ("ExecStart", "ExecStartPre"):
            (pre if key == "ExecStartPre" else service.commands).append(shlex.split(value))
    return service._replace(commands=pre + service.commands)


def instructions(name):
    return re.findall(rf"^{name} (.*)", (DEPLOY / "Dockerfile").read_text(), re.MULTILINE)


def from_compose(root, network, project, name, variables):
    about = project["services"][name]
    image = dict(pair.split("=") for line in instructions("ENV") for pair in line.split())
    command = json.loads(*instructions("ENTRYPOINT")) + (about["command"] or json.loads(*instructions("CMD")))
    service = Service(root, network, image | about["environment"], [command])
    (root / "tmp").mkdir(parents=True)
    for secret in about["secrets"]:
        service.write(secret["target"], variables[project["secrets"][secret["source"]]["environment"]])
    for volume in about.get("volumes", []):
        if volume["type"] == "volume":
            Path(service.path(volume["target"])).mkdir(parents=True)
        elif (source := Path(volume["source"])).is_dir():
            Path(service.path(volume["target"])).symlink_to(source)
        else:
            service.write(volume["target"], source.read_text())
    return service


def serve_and_work(server, worker):
    health = json.loads(instructions("HEALTHCHECK")[0].partition("CMD")[2])
    assert not server.run(*health)
    with ExitStack() as stack:
        assert all(server.run(*line) is not None for line in server.commands[:-1])
        process = stack.enter_context(server.start(*server.commands[-1]))
        ready = json.loads(process.stdout.readline())
        working = stack.enter_context(worker.start(*worker.commands[-1]))
        while "worker north" not in server.run("reachsim", "admin", "status"):
            assert working.poll() is None
        assert server.run(*health) == "ready\n"
        assert "game.example" in server.run("sh", "-c", "openssl s_client -connect 127.0.0.1:7461 </dev/null")
        process.terminate()
        assert process.wait(120) == 0
    return {ready["port"], ready["http_port"], ready["workers_port"]}


def test_the_units_serve_with_tls_and_a_worker_though_the_keys_are_another_users(tmp_path, network):
    make_secrets(settings := tmp_path / "etc/reachsim")
    (settings / "worker.env").write_text("REACHSIM_CONNECT=127.0.0.1:7462")
    server = from_unit(tmp_path, network, "server", DEPLOY / "reachsim.service", *DEPLOY.glob("drop-ins/*.conf"))
    server.write("/etc/reachsim/server.yaml", (DEPLOY / "server.yaml").read_text())
    assert "coordinator.key cannot be read by this user" in server.refusal("--keys", "/etc/reachsim/keys")
    assert server.run(*server.commands[0]) == ""
    (settings / "keys/allowed").chmod(0o700)
    assert "allowed cannot be read by this user" in server.refusal()
    (settings / "keys/allowed").chmod(0o755)
    serve_and_work(server, from_unit(tmp_path, network, "worker", DEPLOY / "reachsim-worker@.service"))


def test_the_containers_serve_with_tls_and_a_worker_and_pass_their_health_check(tmp_path, network):
    make_secrets(folder := shutil.copytree(DEPLOY, tmp_path / "deploy"))
    variables = {
        "REACHSIM_PASSWORD": "sesame",
        "REACHSIM_CONNECT": "127.0.0.1:7462",
        "REACHSIM_WORKER_KEY": (folder / "worker.key").read_text(),
        "REACHSIM_COORDINATOR_KEY": (folder / "keys/coordinator.key").read_text(),
        "REACHSIM_TLS_PEM": (folder / "chain.pem").read_text() + (folder / "key.pem").read_text(),
    }
    files = "-f", "compose.yaml", "-f", "compose.workers.yaml", "-f", "compose.tls.yaml"
    line = "docker-compose", *files, "--profile", "worker", "config", "--format", "json"
    project = json.loads(subprocess.check_output(line, cwd=folder, env=os.environ | variables))
    services = (from_compose(tmp_path / name, network, project, name, variables) for name in ("server", "worker"))
    assert serve_and_work(*services) == {port["target"] for port in project["services"]["server"]["ports"]}
