"""Diffs and the hash.

A table's digest is the sum, over every word of every row, of a hash of (id, place in the layout, value). A sum does
not care about order, slots or shards, and a changed word moves it by the difference of two terms. A patch is an
array of (id, word, new value).
"""

from ..compiling.kernels import compiled, kernel
from ..rng import mix
from .fast_words import STRETCH, lowest_bit, prefetch, unequal_bits
from .hash_map import ABSENT, find
from .records import Grid, Ints
from .wrapping_math import plus

PATCH_COLUMNS = 3
INVALID = -1
_AHEAD = 24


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


@kernel
def _store_word(old: Ints, new: Ints, word: int, who: int, key: int, salts: Ints, patch: Grid, line: int) -> int:
    """Returns the change in the hash."""
    patch[line, 0], patch[line, 1], patch[line, 2] = who, word, new[word]
    change = _word_hash(key, salts[word], new[word]) - _word_hash(key, salts[word], old[word])
    old[word] = new[word]
    return change


@compiled
def store_rows(
    index: Grid,
    stored: Grid,
    salts: Ints,
    table_salt: int,
    writable: Ints,
    ids: Ints,
    edited: Grid,
    first: int,
    patch: Grid,
) -> tuple[int, int, int]:
    """Store `edited` from row `first` on, for as long as `patch` has room for a whole row.

    Returns the row reached, the length of the patch, and the change in the digest, or INVALID if the last line of the
    patch is for a word that is not writable.
    """
    count, total, width = 0, 0, edited.shape[1]
    for row in range(first, len(ids)):
        if count + width > len(patch):
            return row, count, total
        who, key = int(ids[row]), mix(ids[row] ^ table_salt)
        old, new = stored[find(index, who)], edited[row]
        for stretch in range(0, width, STRETCH):
            start = max(0, min(stretch, width - STRETCH))  # the last overlaps words that are equal by then
            bits = unequal_bits(old, new, start) if width >= STRETCH else (1 << width) - 1
            while bits:
                word, bits = start + lowest_bit(bits), bits & bits - 1
                if old[word] != new[word]:
                    total, count = plus(total, _store_word(old, new, word, who, key, salts, patch, count)), count + 1
                    if not writable[word]:
                        return row, count, INVALID
    return len(ids), count, total


@compiled
def hash_change(index: Grid, stored: Grid, salts: Ints, table_salt: int, writable: Ints, patch: Grid) -> int:
    """What `patch` would add to the digest, or INVALID if it names an absent row or a word that is not writable."""
    total = 0
    who, slot, key, next_who, next_slot = 0, ABSENT, 0, 0, 0
    for line in range(len(patch)):
        if line + _AHEAD < len(patch):  # each word is far from the last in memory
            if patch[line + _AHEAD, 0] != next_who:
                next_who, next_slot = patch[line + _AHEAD, 0], find(index, patch[line + _AHEAD, 0])
            prefetch(stored, next_slot, patch[line + _AHEAD, 1])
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
    who = slot = 0
    for line in range(len(patch)):
        if patch[line, 0] != who:
            who, slot = patch[line, 0], find(index, patch[line, 0])
        stored[slot, patch[line, 1]] = patch[line, 2]
