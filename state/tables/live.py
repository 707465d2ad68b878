"""The live tables, whole in the coordinator and as a shard in each worker."""

from ..rules.rulebook import GROWING, Rulebook
from .records import as_ints
from .table import ChangeLog, Table

WORLD_ID = as_ints([1])  # the world's components are one row


class Tables(dict[str, Table]):
    def __init__(self, book: Rulebook, log: ChangeLog | None = None) -> None:
        self.active = Table("active", book.active, log)
        self.background = Table("background", book.background, log)
        self.world = Table("world", book.world, log)
        self.shared = self.active, self.background, self.world
        # These are the coordinator's alone.
        self.boards = Table("boards", book.board)
        self.pages, self.acquaintances = Table("pages", book.page), Table("acquaintances", book.acquaintance)
        self.chunks, self.overlays = Table("chunks", book.chunk), Table("overlays", book.overlay)
        self.keyed = {one: Table(one.table_name, layout) for one, layout in book.keyed.items()}
        self.mail_queue, self.absentees = Table("mail_queue", book.mail_queue), Table("absentees", book.absentee)
        self.growing = {one: Table(GROWING + one.stored_name, layout) for one, layout in book.growing.items()}
        own = [self.boards, self.pages, self.acquaintances, self.chunks, self.overlays, *self.keyed.values()]
        own += [self.mail_queue, self.absentees, *self.growing.values()]
        super().__init__({table.name: table for table in (*self.shared, *own)})
