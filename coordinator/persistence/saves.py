"""Between the authoritative state and what is saved of it."""

import logging
import os
import sqlite3
from collections.abc import Iterator
from concurrent.futures import Future
from contextlib import contextmanager, suppress
from itertools import count
from pathlib import Path

import numpy as np

from ...content.loader import pack_from_data
from ...content.schema.pack import Pack
from ...state.characters import Whereabouts
from ...state.clock import clock_text
from ...state.errors import BadInputError, RunError
from ...state.features.feature import Features
from ...state.features.inputs import input_as_data
from ...state.rosters import rosters_of
from ...state.rules.rulebook import Rulebook
from ...state.tables.live import WORLD_ID
from ...storage.branch import Branch
from ...storage.files import replacing
from ...storage.game import branches_of, game_seed
from ...storage.migrations import migrated
from ...storage.saves import (
    Heading,
    SavedState,
    StateCopy,
    may_be_replaced,
    opened,
    read_heading,
    read_save,
    write_save,
)
from ...storage.store import Store, read_records
from ...storage.stored import Stored
from ...storage.tables import not_read, read_tables, stored_digest
from ..authority import Authority, state_hash
from ..feature_hooks import run_hooks
from ..inputs.types import input_from_data

_ADVICE = "load another of the game's saves instead"


def copy_state(authority: Authority) -> StateCopy:
    """Most of the copying is done by the thread that writes it."""
    clock, book = clock_text(authority.runner.minute), authority.book
    heading = Heading(
        authority.context.seed, authority.tick, clock, authority.hash, book.digest, authority.began_with, False
    )
    waiting = [input_as_data(item) for item in authority.waiting]
    tables = {name: (table.layout.schema(), table.copy()) for name, table in authority.tables.items()}
    return StateCopy(heading, authority.pack_data, tables, waiting)


def start_save(authority: Authority, file: Path) -> Future[Path]:
    state, target, saved = copy_state(authority), save_target(file), Future[Path]()
    saved.set_running_or_notify_cancel()

    def write(records: Iterator[Stored]) -> None:
        with replacing(target) as stream:
            write_save(stream, state, records)

    def finish(writing: Future[None]) -> None:
        if error := writing.exception():
            saved.set_exception(
                RunError(f"{file} was not saved, and any earlier save there is kept: {cause_of(error)}")
            )
        else:
            saved.set_result(file)

    authority.flush(write).add_done_callback(finish)
    return saved


def save_target(file: Path) -> Path:
    target = Path(os.path.realpath(file))
    if not target.parent.is_dir():
        raise BadInputError(f"{file} cannot be saved: there is no folder {target.parent}")
    if target.exists() and not (target.is_file() and may_be_replaced(target)):
        raise BadInputError(f"{file} cannot be saved: something other than a save is there")
    return target


def cause_of(error: BaseException) -> str:
    return getattr(error, "strerror", None) or str(error)


@contextmanager
def reading(path: Path) -> Iterator[tuple[SavedState, Iterator[Stored]]]:
    """A save, a checkpoint, or a game folder's latest checkpoint."""
    if path.is_dir():
        branch = current_branch(path)
        state = branch.first_sound_checkpoint(list(reversed(branch.checkpoints())))
        yield state, read_records(branch.database, state.heading.tick)
        return
    with opened(path) as stream:
        state, records = read_save(stream, str(path))
        whole = state.heading.has_records
        yield state, records if whole else read_records(Branch(path.parent).database, state.heading.tick)


def open_saved(book: Rulebook, path: Path) -> Authority:
    """A working copy of whatever `reading` takes. Close its store after."""
    with reading(path) as saved:
        return restore_copy(book, *saved, str(path))


def pack_of(path: Path, features: Features | None = None) -> Pack:
    """Every checkpoint of a branch has the same, so the first that can be read will do, with no word of the others."""
    for file in current_branch(path).checkpoints().values() if path.is_dir() else ():
        with suppress(BadInputError):
            return pack_of(file, features)
    with reading(path) as (state, _):
        return pack_from_data(state.pack, str(path), features)


def back_up(state: SavedState, records: Iterator[Stored], beside: Path) -> Path:
    """Write a save, as `beside` with `.before-upgrade.sav`, and never over another."""
    names = (f"{beside.stem}.before-upgrade{f'-{number}' * (number > 1)}.sav" for number in count(1))
    file = next(file for file in map(beside.with_name, names) if not file.exists())
    with replacing(file) as stream:
        write_save(stream, state, records)
    return file


def seed_of(path: Path) -> int:
    """Of whatever `reading` takes, without unpacking it."""
    if path.is_dir():
        return game_seed(path)
    with opened(path) as stream:
        return read_heading(stream, str(path)).seed


def current_branch(game: Path, number: int | None = None) -> Branch:
    branches = branches_of(game)
    if (number := max(branches, default=1) if number is None else number) not in branches:
        raise BadInputError(f"{game} has no branch {number}; it has {', '.join(map(str, branches)) or 'none'}")
    return branches[number]


def open_checkpoint(book: Rulebook, branch: Branch, state: SavedState) -> Authority:
    return restore_copy(book, state, read_records(branch.database, state.heading.tick), str(branch.database))


def restore_copy(
    book: Rulebook, state: SavedState, records: Iterator[Stored], name: str, *, edited: bool = False
) -> Authority:
    """One of an older simulation version is migrated. With `edited`, the state is known not to be the one hashed."""
    store = Store()
    try:
        state, records = migrated(state, records if edited else _checked(state, records, name), book.migrations)
        store.load(records, state.heading.tick)
        return _restore(book, state, store, name)
    except BaseException as error:
        store.close()
        if isinstance(error, sqlite3.Error):
            raise RunError(f"{name} cannot be unpacked into the temporary folder: {error}") from None
        raise


def restore(book: Rulebook, state: SavedState, store: Store, name: str) -> Authority:
    """`store` must be as of its tick, and both of today's simulation version."""
    _check_hash(state, store.digest, name)
    return _restore(book, state, store, name)


def _checked(state: SavedState, records: Iterator[Stored], name: str) -> Iterator[Stored]:
    digest = 0
    for record in records:
        digest += record.digest
        yield record
    _check_hash(state, digest, name)


def _check_hash(state: SavedState, records_digest: int, name: str) -> None:
    """Of the state as it was stored, whatever the rules declare today."""
    heading = state.heading
    if state_hash(heading.seed, heading.tick, stored_digest(state.tables) + records_digest) != heading.hash:
        raise BadInputError(
            f"{name} is corrupt: what it holds for tick {heading.tick:,} does not match that tick's hash; {_ADVICE}"
        )


def _restore(book: Rulebook, state: SavedState, store: Store, name: str) -> Authority:
    """Components that no rule declares are carried along unchanged."""
    heading, schemas = state.heading, {table: schema for table, (schema, _) in state.tables.items()}
    authority = Authority(book.keeping(schemas), pack_from_data(state.pack, name, book.features), heading.seed, store)
    authority.began_with, authority.hash_when_saved = heading.began_with, heading.hash
    authority.waiting = [input_from_data(book, data) for data in state.waiting]
    authority.runner.begin(heading.tick)
    authority.tables.world.remove(WORLD_ID)
    for table, batch in read_tables(authority.book, state.tables):
        authority.tables[table].insert(batch.ids, batch.words)
    authority.world.read_tables()
    try:
        authority.ground.derive()
        authority.ground.gates.join_fixed()
    except KeyError:
        raise BadInputError(f"{name} is corrupt: some of its ground is missing; {_ADVICE}") from None
    live = authority.characters.active, authority.characters.background
    places = np.concatenate([table.column(Whereabouts)["place"] for table in live])
    authority.context.rosters = rosters_of(places, np.concatenate([table.ids for table in live]))
    run_hooks(authority, "on_load")
    if lost := not_read(authority.book, state.tables):
        logging.getLogger("reachsim").warning("%s holds more than these rules declare: %s", name, ", ".join(lost))
    return authority
