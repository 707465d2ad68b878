"""The errors that users are meant to see. Each message names its cause."""


class ReachsimError(Exception):
    """Base of every error that reachsim raises on purpose."""


class BadInputError(ReachsimError):
    """An argument, pack, map or file that cannot be used. Nothing was changed."""


class RefusedError(ReachsimError):
    """The world does not allow an input. The message is for whoever sent it, so it gives away nothing hidden."""

    def __init__(self, code: str, message: str, limit: int = 0) -> None:
        """`limit` is the `Limit` that it is over, if that is why."""
        super().__init__(message)
        self.code, self.limit = code, limit


class RunError(ReachsimError):
    """The run cannot go on."""


class RuleError(RunError):
    """A rule raised, or wrote what it had not declared."""

    def __init__(self, rule: str, tick: int, cause: str) -> None:
        super().__init__(f"rule {rule} failed at tick {tick}: {cause}")
        self.rule, self.tick, self.cause = rule, tick, cause
