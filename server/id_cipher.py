"""The ids that one character's player is sent: a secret permutation of the true ones.

It is a Feistel network over 54 bits, applied again until the result is an id. Every id has exactly one true id, so one
that a player makes up is simply somebody whom they cannot see, and no table of those sent has to be kept.
"""

import secrets
from collections.abc import Sequence
from functools import lru_cache, partial
from hashlib import blake2b
from pathlib import Path
from tempfile import NamedTemporaryFile

from ..state.errors import BadInputError
from ..state.features.inputs import MAX_ID
from ..storage.files import UNFINISHED, rename, sync_file, sync_folder

_SECRET_BYTES = 32
_HALF_BITS = 27
_HALF = (1 << _HALF_BITS) - 1
_ROUNDS = range(10)
_CACHED_IDS = 1024  # several times what one mind holds


class IdCipher:
    """A number that is no id, such as the 0 for nobody, stays as it is."""

    def __init__(self, secret: bytes, character: int) -> None:
        keyed = blake2b(character.to_bytes(8, "little"), key=secret, digest_size=4)
        self.to_wire = lru_cache(_CACHED_IDS)(partial(_permute, keyed, _ROUNDS))
        self.to_true = partial(_permute, keyed, _ROUNDS[::-1])


def _permute(keyed: blake2b, rounds: Sequence[int], number: int) -> int:
    """The same rounds in reverse order undo it."""
    if not 0 < number <= MAX_ID:
        return number
    while True:
        left, right = number >> _HALF_BITS, number & _HALF
        for step in rounds:
            mixer = keyed.copy()
            mixer.update((step << _HALF_BITS | right).to_bytes(4, "little"))
            left, right = right, left ^ (int.from_bytes(mixer.digest(), "little") & _HALF)
        if 0 < (number := right << _HALF_BITS | left) <= MAX_ID:
            return number


def id_secret_of(game: Path) -> bytes:
    """It is made on first use, and kept beside the saves, where no load rewinds it and no shared save gives it away."""
    file = game / "ids.key"
    try:
        if not file.exists():
            _write_secret(file)
        secret = file.read_bytes()
    except OSError as error:
        raise BadInputError(f"{file} cannot be used: {error.strerror}") from None
    if len(secret) != _SECRET_BYTES:
        advice = "Put a backup in its place, or delete it, which changes the ids that players are sent"
        raise BadInputError(f"{file} is corrupt. {advice}")
    return secret


def _write_secret(file: Path) -> None:
    with NamedTemporaryFile(dir=file.parent, prefix=".", suffix=UNFINISHED, delete=False) as draft:  # mode 0600
        draft.write(secrets.token_bytes(_SECRET_BYTES))
        draft.flush()
        sync_file(draft.fileno())
    rename(Path(draft.name), file)
    sync_folder(file.parent)
