"""Network addresses as people type them."""

from .errors import BadInputError


def host_and_port(address: str) -> tuple[str, int]:
    """From HOST:PORT, with or without tcp:// in front. An IPv6 host stands in square brackets."""
    host, _, port = address.strip().removeprefix("tcp://").rpartition(":")
    if not host or "/" in host or not (port.isascii() and port.isdigit() and len(port) < 6 and int(port) < 65536):
        raise BadInputError(f"{address!r} is not an address such as 10.0.0.5:7462")
    return host.removeprefix("[").removesuffix("]"), int(port)


def endpoint(host: str, port: int) -> str:
    """In ZeroMQ's spelling."""
    return f"tcp://[{host}]:{port}" if ":" in host else f"tcp://{host}:{port}"
