"""`reachsim admin`: an operator's commands to a running server."""

import json as jsons
import ssl
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, NamedTuple

from typer import Argument, Option, Typer

from ...state.addresses import host_and_port
from ...state.errors import BadInputError, RunError
from .. import options
from ..output import say, say_json, say_rows
from ..secrets import OPERATOR_TOKEN, secret

if TYPE_CHECKING:
    from ...client import Operator

admin = Typer(help="Look after a running server.", no_args_is_help=True, rich_markup_mode=None)

Server = Annotated[str | None, Option(metavar="HOST:PORT", help="Its TCP port.", show_default="127.0.0.1:7460")]
ReadyFile = Annotated[
    Path | None, Option(metavar="FILE", envvar="REACHSIM_READY_FILE", help="Its ready file, for the port and token.")
]
TokenFile = Annotated[
    Path | None,
    Option(metavar="FILE", envvar=f"{OPERATOR_TOKEN}_FILE", help=f"Holds its token; or set {OPERATOR_TOKEN}."),
]
TlsCa = Annotated[Path | None, Option(metavar="FILE", help="Use TLS, trusting these certificates.")]
Socket = Annotated[
    Path | None,
    Option(metavar="PATH", envvar="REACHSIM_SOCKET", help="Its Unix socket, used unless --server is given."),
]


@admin.command()
def status(
    server: Server = None,
    ready_file: ReadyFile = None,
    token_file: TokenFile = None,
    tls_ca: TlsCa = None,
    socket: Socket = None,
    json: options.Json = False,
) -> None:
    """The game, its load, its workers and its players."""
    with _connected(server, ready_file, token_file, tls_ca, socket) as operator:
        (now,), players, processes = map(operator.query, ("status", "players", "processes"))
    if json:
        return say_json(now | {"characters": players, "processes": processes})
    budgets = {tier: f" of {budget:,}" for tier, budget in now["budgets"].items()}
    tiers = ", ".join(f"{count:,}{budgets.get(tier, '')} {tier}" for tier, count in now["tiers"].items())
    rows = [
        ("Game", f"{now['game']}, seed {now['seed']}"),
        ("Time", f"tick {now['tick']:,}, {now['clock']}, speed {now['sim_speed']}"),
        ("Tiers", tiers),
        ("Overruns", f"{now['overruns']:,} of {now['ticks']:,} ticks" + ", overloaded now" * now["overloaded"]),
        ("Memory", f"{sum(row['memory_bytes'] for row in processes) / 1e6:,.0f} MB in {len(processes)} processes"),
        *(("Shard", f"{row['share']:.0%} on {row['worker']}") for row in now["workers"]),
        *(("Player", f"{row['entity_id']}: {row['name']}") for row in players if row["connected"]),
    ]
    return say_rows(rows)


@admin.command()
def ping(
    server: Server = None,
    ready_file: ReadyFile = None,
    token_file: TokenFile = None,
    tls_ca: TlsCa = None,
    socket: Socket = None,
    json: options.Json = False,
) -> None:
    """A health check: exit with 0 if the server's loop answers within 10 seconds."""
    with _connected(server, ready_file, token_file, tls_ca, socket, timeout=10) as operator:
        operator.request("ping")
    return say_json({"ready": True}) if json else say("ready")


@admin.command()
def save(
    server: Server = None,
    ready_file: ReadyFile = None,
    token_file: TokenFile = None,
    tls_ca: TlsCa = None,
    socket: Socket = None,
    json: options.Json = False,
) -> None:
    """Save the game, and return once that is on disk."""
    with _connected(server, ready_file, token_file, tls_ca, socket) as operator:
        (saved,) = operator.request("save")
    return say_json(saved) if json else say(f"saved {saved['game']}/{saved['save']}")


@admin.command()
def kick(
    character: Annotated[int, Argument(min=1, max=2**53, help="As `status` lists it.", show_default=False)],
    for_good: Annotated[bool, Option("--for-good", help="Void their token; the character becomes an NPC.")] = False,
    server: Server = None,
    ready_file: ReadyFile = None,
    token_file: TokenFile = None,
    tls_ca: TlsCa = None,
    socket: Socket = None,
    json: options.Json = False,
) -> None:
    """Disconnect a player."""
    with _connected(server, ready_file, token_file, tls_ca, socket) as operator:
        operator.kick(character, for_good=for_good)
    return say_json({"kicked": character}) if json else say(f"kicked the player of character {character}")


@admin.command()
def budgets(
    active: Annotated[int | None, Option(min=0, max=2**31, help="The Active tier's budget.")] = None,
    background: Annotated[int | None, Option(min=0, max=2**31, help="The Background tier's.")] = None,
    server: Server = None,
    ready_file: ReadyFile = None,
    token_file: TokenFile = None,
    tls_ca: TlsCa = None,
    socket: Socket = None,
    json: options.Json = False,
) -> None:
    """Show the live tiers' budgets, or change them."""
    with _connected(server, ready_file, token_file, tls_ca, socket) as operator:
        if active is not None or background is not None:
            operator.request("budgets", active=active, background=background)
        now = operator.query("status")[0]["budgets"]
    return say_json(now) if json else say_rows((tier.title(), f"{budget:,}") for tier, budget in now.items())


class Reach(NamedTuple):
    address: tuple[str, int]
    token: str
    tls: ssl.SSLContext | None


def reach(server: str | None, ready_file: Path | None, token_file: Path | None, tls_ca: Path | None) -> Reach:
    port, token = 7460, secret(token_file, OPERATOR_TOKEN)
    if ready_file:
        try:
            ready = jsons.loads(ready_file.read_bytes())
            port, token = int(ready["port"]), token or str(ready["operator_token"])
        except FileNotFoundError:
            raise RunError(f"there is no {ready_file}: the server is not running, or not ready yet") from None
        except (ValueError, LookupError, TypeError):
            raise BadInputError(f"{ready_file} is not a server's ready file") from None
    if not token:
        raise BadInputError(f"give the operator's token: --ready-file, --token-file or {OPERATOR_TOKEN}")
    try:
        tls = ssl.create_default_context(cafile=tls_ca) if tls_ca else None
    except OSError as error:
        raise BadInputError(f"{tls_ca} holds no usable certificate: {error.strerror}") from None
    return Reach(host_and_port(server) if server else ("127.0.0.1", port), token, tls)


@contextmanager
def explaining(address: tuple[str, int] | Path) -> Iterator[None]:
    """Turns what goes wrong with a connection into a message for the user."""
    from ...client import ProtocolError

    try:
        yield
    except ProtocolError as error:
        raise (BadInputError if error.code.startswith("bad_") else RunError)(str(error)) from None
    except (OSError, UnicodeError) as error:
        cause = getattr(error, "strerror", None) or error
        where = address if isinstance(address, Path) else f"{address[0]} port {address[1]}"
        raise RunError(f"no server answers at {where}: {cause}") from None


@contextmanager
def _connected(
    server: str | None,
    ready_file: Path | None,
    token_file: Path | None,
    tls_ca: Path | None,
    socket: Path | None,
    timeout: float = 300,
) -> Iterator["Operator"]:
    from ...client import Operator

    port, token, tls = reach(server, ready_file, token_file, tls_ca)
    address = socket if socket and not server else port
    with explaining(address), Operator(address, token, tls=tls, timeout=timeout) as operator:
        yield operator
