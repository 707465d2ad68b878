"""Checks passwords and tokens, and slows whoever guesses.

Delaying only the wrong answers would slow nobody, since a guesser need not wait for them. So once an address has used
up its guesses, all its attempts at that secret take turns. Other addresses and other secrets are not held up.
"""

import asyncio
import hmac
from typing import Literal

from ..protocol import limits
from .rates import Bucket
from .tally import Tally

Secret = Literal["password", "operator_token", "metrics_token"]
_ADDRESSES_KEPT = 10_000  # the one that tried longest ago is forgotten first


class Passwords:
    def __init__(self, tally: Tally) -> None:
        self._tally = tally
        self._guessers: dict[tuple[str, Secret], tuple[asyncio.Lock, Bucket]] = {}

    async def check(self, address: str, kind: Secret, given: str | None, *secrets: str | None) -> bool:
        """Whether `given` is one of the secrets. None is no guess: that is how a page finds that one is needed."""
        if not given:
            return False
        guess = given.encode(errors="surrogateescape")  # a header may hold any bytes
        is_right = any(hmac.compare_digest(guess, secret.encode()) for secret in secrets if secret)
        if is_right and len(given) >= limits.UNGUESSABLE_LENGTH:
            return True
        turn, guesses = self._guesser(address, kind)
        async with turn:
            while seconds := guesses.seconds_to_wait():
                await asyncio.sleep(seconds)
            if not is_right:
                guesses.take()
                self._tally.note(f"wrong_{kind}", f"a wrong {kind.replace('_', ' ')} came from {address}")
        return is_right

    def _guesser(self, address: str, kind: Secret) -> tuple[asyncio.Lock, Bucket]:
        known = self._guessers.pop((address, kind), None)
        if len(self._guessers) >= _ADDRESSES_KEPT:
            del self._guessers[next(iter(self._guessers))]
        self._guessers[address, kind] = known or (asyncio.Lock(), Bucket(limits.GUESSES_PER_SECOND, limits.GUESS_BURST))
        return self._guessers[address, kind]
