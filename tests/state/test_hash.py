import tracemalloc

import numpy as np
from hypothesis import given, settings
from hypothesis import strategies as some

from reachsim.api import BUILT_IN_RULES
from reachsim.state.rng import mix
from reachsim.state.rules.rulebook import Rulebook
from reachsim.state.tables.diffs import hash_rows
from reachsim.state.tables.records import as_ints
from reachsim.state.tables.table import ChangeLog, Table

LAYOUT = Rulebook(BUILT_IN_RULES).active


def test_changing_any_one_cell_changes_the_hash():
    table, ids = Table("active", LAYOUT), as_ints([5])
    table.insert(ids, LAYOUT.blank(1))
    digests, cells = {table.digest}, 0
    for component in LAYOUT.spans:
        for column in component.columns:
            for row in range(component.owned_rows or 1):
                for change in (1, -1):
                    batch = table.checkout(ids)
                    np.atleast_2d(batch[component][column.name])[0, row] += change
                    table.commit(batch)
                    digests.add(table.digest)
                cells += 1
    assert len(digests) == cells + 1
    assert table.digest == table.digest_from_scratch()


@settings(max_examples=40, derandomize=True, deadline=None)
@given(some.lists(some.tuples(some.integers(1, 40), some.integers(0, 20), some.integers(-(2**63), 2**63 - 1))))
def test_a_copy_that_repeats_the_log_ends_with_the_same_rows_and_digest(edits):
    log = ChangeLog()
    log.is_kept = True
    table, copy = Table("active", LAYOUT, log), Table("active", LAYOUT)
    for who, word, value in edits:
        ids = as_ints([who])
        if who not in table:
            table.insert(ids, LAYOUT.blank(1))
        elif word == 0:
            table.remove(ids)
        else:
            batch = table.checkout(ids)
            batch.words[0, word] = value
            table.commit(batch)
    for change in log:
        copy.repeat(change.edit, change.rows)
    assert copy.digest_from_scratch() == table.digest == table.digest_from_scratch()
    assert (copy.checkout(table.sorted_ids).words == table.checkout(table.sorted_ids).words).all()


def test_compiled_and_interpreted_mixing_agree_on_pinned_values():
    """Old saves depend on these numbers."""
    ids, hashes = as_ints([1, 10_000_001, 2**62]), np.empty(3, np.int64)
    hash_rows(ids, np.zeros((3, 1), np.int64), as_ints([0]), 0, hashes)
    assert hashes.tolist() == [mix(who) for who in ids.tolist()]
    assert hashes.tolist() == [1097491722282735498, 435623107369599995, 4353342393852266321]


@settings(max_examples=60, derandomize=True, deadline=None)
@given(some.lists(some.tuples(some.integers(1, 12), some.integers(0, 3)), max_size=40))
def test_a_copy_shows_the_table_as_it_was_whatever_is_done_to_it_before_the_copy_is_read(edits):
    table = Table("active", LAYOUT)
    table.insert(as_ints(range(1, 7)), LAYOUT.blank(6) + np.arange(6)[:, np.newaxis])
    before, copy = np.column_stack((table.ids, table.words)), table.copy()
    for who, word in edits:
        ids = as_ints([who])
        if who not in table:
            table.insert(ids, LAYOUT.blank(1))
        elif word == 0:
            table.remove(ids)
        elif word == 1:
            table.write(patch := as_ints([[who, word, 77]]), table.hash_change(patch))
        else:
            batch = table.checkout(ids)
            batch.words[0, word] += 1
            table.commit(batch)
    assert (np.concatenate([*copy.pieces()]) == before).all()


def test_a_copy_that_is_left_unread_stops_growing():
    table = Table("active", LAYOUT)
    table.insert(as_ints([1, 2]), LAYOUT.blank(2))
    before, copy = np.column_stack((table.ids, table.words)), table.copy()
    tracemalloc.start()
    for value in range(200):
        table.write(patch := as_ints([[1, word, value] for word in range(200)]), table.hash_change(patch))
    held, _ = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    assert held < 3 * table.words.nbytes
    assert (np.concatenate([*copy.pieces()]) == before).all()


def test_a_large_copy_is_read_in_pieces_while_its_table_goes_on_changing():
    table, count = Table("active", LAYOUT), (3 << 20) // LAYOUT.width
    table.insert(ids := np.arange(count) + 1, LAYOUT.blank(count) + ids[:, np.newaxis])
    before, pieces = np.column_stack((table.ids, table.words)), []
    for piece in table.copy().pieces():
        pieces.append(piece)
        (batch := table.checkout(table.sorted_ids[::7].copy())).words[:, 3] += 1
        table.commit(batch)
        table.write(
            patch := as_ints([[who, 5, len(pieces)] for who in table.sorted_ids[::5]]), table.hash_change(patch)
        )
        table.remove(table.sorted_ids[::11].copy())
    assert len(pieces) > 2
    assert (np.concatenate(pieces) == before).all()
