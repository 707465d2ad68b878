"""Diffs and the hash.

A table's digest is the sum, over every word of every row, of a hash of (id, place in the layout, value). A sum does
not care about order, slots or shards, and a changed word moves it by the difference of two terms. A patch is an
array of (id, word, new value).
"""

from ..compiling.kernels import compiled, kernel
from ..rng import mix
from .hash_map import ABSENT, find
from .records import Grid, Ints
from .wrapping_math import plus

PATCH_COLUMNS = 3
INVALID = -1
_STRETCH = 32


@kernel
def _word_hash(key: int, salt: int, value: int) -> int:
    value = int(value)
    if value == 0:  # most words of most rows
        return 0
    return mix(mix(key ^ int(salt) ^ (value >> 32 & 0xFFFFFFFF)) ^ (value & 0xFFFFFFFF))


@compiled
def hash_rows(ids: Ints, words: Grid, salts: Ints, table_salt: int, hashes: Ints) -> int:
    """Write each row's hash, and return their sum."""
    total = 0
    for row in range(len(ids)):
        key = mix(ids[row] ^ table_salt)
        row_hash = key
        for word in range(words.shape[1]):
            row_hash = plus(row_hash, _word_hash(key, salts[word], words[row, word]))
        hashes[row] = row_hash
        total = plus(total, row_hash)
    return total


@compiled
def diff_rows(index: Grid, stored: Grid, ids: Ints, edited: Grid, patch: Grid) -> int:
    """Write the patch that turns stored rows into `edited`, as far as it fits, and return its whole length."""
    count = 0
    width = edited.shape[1]
    for row in range(len(ids)):
        old, new = stored[find(index, ids[row])], edited[row]
        for start in range(0, width, _STRETCH):
            was, now, changed = old[start:], new[start : start + _STRETCH], 0
            for word in range(len(now)):  # free of branches, so it is vectorised; most stretches end here
                changed |= was[word] ^ now[word]
            if not changed:
                continue
            for word in range(start, start + len(now)):
                if old[word] != new[word]:
                    if count < len(patch):
                        patch[count, 0], patch[count, 1], patch[count, 2] = ids[row], word, new[word]
                    count += 1
    return count


@compiled
def hash_change(index: Grid, stored: Grid, salts: Ints, table_salt: int, writable: Ints, patch: Grid) -> int:
    """What `patch` would add to the digest, or INVALID if it names an absent row or a word that is not writable."""
    total = 0
    who, slot, key = 0, ABSENT, 0
    for line in range(len(patch)):
        if patch[line, 0] != who:
            who = int(patch[line, 0])
            slot, key = find(index, who), mix(who ^ table_salt)
        word = patch[line, 1]
        if slot == ABSENT or word < 0 or word >= len(writable) or not writable[word]:
            return INVALID
        gained = _word_hash(key, salts[word], patch[line, 2])
        total = plus(total, gained - _word_hash(key, salts[word], stored[slot, word]))
    return total


@compiled
def write_patch(index: Grid, stored: Grid, patch: Grid) -> None:
    for line in range(len(patch)):
        stored[find(index, patch[line, 0]), patch[line, 1]] = patch[line, 2]


@compiled
def pick_word(index: Grid, stored: Grid, word: int, patch: Grid, changes: Grid) -> int:
    count = 0
    for line in range(len(patch)):
        if patch[line, 1] == word:
            who = patch[line, 0]
            changes[count, 0], changes[count, 1], changes[count, 2] = (
                who,
                stored[find(index, who), word],
                patch[line, 2],
            )
            count += 1
    return count
