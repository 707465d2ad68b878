"""CURVE keys. A folder holds the coordinator's, a file to carry to each worker's host, and the list of those let in."""

import json
import os
import re
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

import zmq
from zmq.utils import z85

from ..state.errors import BadInputError

COORDINATOR, ALLOWED = "coordinator", "allowed"
_NAME = re.compile(r"[a-z0-9][a-z0-9_.-]{0,63}")
_KEY = re.compile(r"[0-9a-f]{64}")
_LONGEST_FILE = 1000


class Keys(NamedTuple):
    secret: bytes
    coordinator: bytes  # its public key

    @property
    def public(self) -> bytes:
        return zmq.curve_public(self.secret)

    def __repr__(self) -> str:
        return "<keys>"


def make_keys(folder: str | os.PathLike[str], workers: Iterable[str]) -> list[Path]:
    """Make the coordinator's key unless `folder` has it, and a key for each of the `workers`. Returns the new files."""
    folder, names, made = Path(folder), list(dict.fromkeys(workers)), []
    for name in names:
        if name == COORDINATOR or not _NAME.fullmatch(name):
            raise BadInputError(f"{name!r} cannot name a worker: use lower-case letters, digits, dots and dashes")
        for file in folder / f"{name}.key", folder / ALLOWED / f"{name}.pub":
            if file.exists():
                raise BadInputError(f"{file} exists already; delete it to replace that worker's key")
    (folder / ALLOWED).mkdir(parents=True, exist_ok=True)
    if not (own := folder / f"{COORDINATOR}.key").exists():
        public, secret = zmq.curve_keypair()
        made.append(_write(own, Keys(secret, public)))
    coordinator = coordinator_keys(folder).public
    for name in names:
        public, secret = zmq.curve_keypair()
        made.append(_write(folder / f"{name}.key", Keys(secret, coordinator)))
        (folder / ALLOWED / f"{name}.pub").write_text(z85.decode(public).hex() + "\n")
    return made


def coordinator_keys(folder: Path) -> Keys:
    keys, allowed = read_keys(folder / f"{COORDINATOR}.key"), folder / ALLOWED
    for path in allowed, *allowed.glob("*.pub"):
        if os.path.lexists(path) and not os.access(path, os.R_OK):
            raise BadInputError(f"{path} cannot be read by this user; it holds no secret, so let everyone read it")
    return keys


def read_keys(file: Path) -> Keys:
    try:
        with file.open("rb") as stream:
            written = json.loads(stream.read(_LONGEST_FILE))
        if all(_KEY.fullmatch(written[field]) for field in Keys._fields):
            return Keys(*(z85.encode(bytes.fromhex(written[field])) for field in Keys._fields))
    except PermissionError:
        raise BadInputError(f"{file} cannot be read by this user; give the service a copy of its own") from None
    except OSError as error:
        raise BadInputError(f"{file} cannot be read: {error.strerror}; `reachsim keys` makes keys") from None
    except (ValueError, LookupError, TypeError, RecursionError):
        pass  # the error would quote the secret
    raise BadInputError(f"{file} is not a key that `reachsim keys` has made")


def holder_of(public: bytes, folder: Path) -> str | None:
    """Who is let in with these 32 bytes. The list is read afresh, so that it can change while a server runs."""
    for file in sorted((folder / ALLOWED).glob("*.pub")):
        with suppress(OSError):
            if file.read_text("utf-8-sig", "replace").strip() == public.hex():
                return file.stem
    return None


def _write(file: Path, keys: Keys) -> Path:
    with os.fdopen(os.open(file, os.O_WRONLY | os.O_CREAT | os.O_EXCL, 0o600), "w") as stream:
        print(json.dumps({field: z85.decode(key).hex() for field, key in keys._asdict().items()}), file=stream)
    return file
