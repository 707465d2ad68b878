"""The base of the parts that the authoritative state is divided into. `authority.py` puts them together."""

from ..workers.context import Context


class Part:
    def __init__(self, context: Context) -> None:
        self.context, self.book, self.runner = context, context.book, context.runner

    @property
    def tick(self) -> int:
        return self.runner.tick
