"""`reachsim new`, `check`, `features` and `upgrade`."""

import shlex
from pathlib import Path
from typing import Annotated

from typer import Argument, Exit, Option

from ...state.errors import BadInputError
from ..options import Json
from ..output import harmless, progress, say, say_json

_STARTER = "pack.yaml", "hamlet.yaml", "rules.py", "test_rules.py"


def new(folder: Annotated[Path, Argument(metavar="DIR", show_default=False)], json: Json = False) -> None:
    """Start a pack: a hamlet, a few people, a secret, a rule and its test, with comments."""
    from ...api.packs import shipped_features
    from ...content.features import SHIPPED_FEATURES
    from ...content.schema.json_schema import pack_schema

    contents = {name: (SHIPPED_FEATURES / "packs" / "starter" / name).read_bytes() for name in _STARTER}
    contents["pack.schema.json"] = pack_schema(shipped_features()).encode()
    if taken := [name for name in contents if (folder / name).exists()]:
        raise BadInputError(f"{folder} has a {taken[0]} already; choose another folder")
    folder.mkdir(parents=True, exist_ok=True)
    for name, content in contents.items():
        (folder / name).write_bytes(content)
    if json:
        say_json({"pack": folder, "files": list(contents), "errors": [], "warnings": []})
    else:
        quoted = shlex.quote(str(folder))
        say(f"Wrote {', '.join(contents)} in {folder}. Edit them, and then:")
        say(f"  reachsim check {quoted}\n  reachsim run --pack {quoted}\n  reachsim serve --pack {quoted}")


def check(
    path: Annotated[Path, Argument(help="A pack's folder, or one location's file.", show_default=False)],
    determinism: Annotated[bool, Option("--determinism", help="Play it on workers and through saves too.")] = False,
    ticks: Annotated[int, Option(min=1, help="How long --determinism plays.")] = 1200,
    json: Json = False,
) -> None:
    """Report every problem in a pack, whose rules it imports. Exits with 1 if any is an error."""
    from ...api import check as checked

    with progress() as report:
        errors, warnings, rule = result = checked(path, determinism_ticks=ticks * determinism, progress=report)
    found = {"errors": errors, "warnings": warnings}
    if json:
        remarks = found | {"notes": list(result.notes)}
        listed = {kind: [vars(one) | {"file": harmless(one.file)} for one in some] for kind, some in remarks.items()}
        say_json(listed | {"differing_rule": rule})
    else:
        for problem in result.notes:
            say(f"note: {problem}")
        for problem in errors:
            say(f"error: {problem}")
        for problem in warnings:
            say(f"warning: {problem}")
        counts = ", ".join(f"{len(some)} {kind[: -1 if len(some) == 1 else None]}" for kind, some in found.items())
        agreed = f" It plays the same on any workers and through saves, for {ticks:,} ticks."
        say(f"{path}: {counts}.{agreed * (determinism and not errors)}")
    if errors:
        raise Exit(1)


def features(
    pack: Annotated[
        Path | None, Option(metavar="DIR", help="Without it, the shipped pack.", show_default=False)
    ] = None,
    schema: Annotated[bool, Option("--schema", help="Print the JSON Schema of its pack.yaml instead.")] = False,
    json: Json = False,
) -> None:
    """List a pack's features, and what each needs."""
    from ...api.packs import open_pack
    from ...content.schema.json_schema import pack_schema

    loaded = open_pack(pack)
    listed = [
        {
            "name": name,
            "needs": list(module.feature.needs),
            "about": (module.__doc__ or "").partition("\n")[0],
            "own": name in loaded.pack.own_features,
            "rules": [rule.name for rule in module.feature.rules],
        }
        for name, module in loaded.features.modules.items()
    ]
    if schema:
        print(pack_schema(loaded.features), end="")
    elif json:
        say_json({"features": listed})
    else:
        for name, module in loaded.features.modules.items():
            own, needs = " (the pack's own)" * (name in loaded.pack.own_features), ", ".join(module.feature.needs)
            about = (module.__doc__ or "").partition("\n")[0]
            say(f"{name}{own}: {about}" + f"\n  needs {needs}" * bool(needs))
        if not listed:
            say("This pack has no features.")


def upgrade(
    save: Annotated[Path, Argument(help="A save, or a game's folder.", show_default=False)],
    pack: Annotated[Path, Option(metavar="DIR", help="The edited pack.", show_default=False)],
    json: Json = False,
) -> None:
    """Carry a save onto an edited pack, keeping a backup."""
    from ...api import upgrade as upgraded

    with progress() as report:
        done = upgraded(save, pack, progress=report)
    if json:
        say_json(done._asdict())
        return
    upgraded_to = f"Upgraded {save}: {', '.join(done.changes)}.\nThe backup is {done.backup}."
    say(upgraded_to if done.backup else f"{save} is left as it is: there is nothing to carry.")
    for note in done.not_carried:
        say(f"Not carried: {note}")
