"""Refuses the files of a later release, by name."""

from ..state.errors import BadInputError
from ..state.versions import SIMULATION_VERSION


class NewerFileError(BadInputError):
    """The file is sound, so nothing may go on from an earlier one as if it were damaged."""


def check_simulation_version(name: object, version: int) -> None:
    if version > SIMULATION_VERSION:
        raise NewerFileError(
            f"{name} was written by a newer reachsim: it is of simulation version {version}, "
            f"and this is version {SIMULATION_VERSION}"
        )
