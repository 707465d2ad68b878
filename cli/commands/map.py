"""`reachsim map`."""

from functools import partial
from pathlib import Path
from typing import Annotated, Any

from typer import Argument, Exit, Option

from ...state.errors import BadInputError
from ..options import Json, Pack, Seed
from ..output import progress, say, say_json, say_rows


def draw_map(
    location_file: Annotated[Path | None, Argument(help="A hand-drawn location.", show_default=False)] = None,
    seed: Seed = None,
    pack: Pack = None,
    district: Annotated[str | None, Option(metavar="X,Y", help="Another district: so many east and south.")] = None,
    on: Annotated[str | None, Option(metavar="MAP", help="Another generated map.")] = None,
    floor: Annotated[int | None, Option(metavar="Z", help="Another floor.")] = None,
    audit: Annotated[bool, Option("--audit", help="Check the guarantees. Exits with 1 if one is not kept.")] = False,
    seeds: Annotated[int, Option(min=1, max=10_000, help="Audit so many seeds, from --seed on.")] = 1,
    png: Annotated[Path | None, Option(metavar="FILE", help="Draw a picture instead of text.")] = None,
    sight: Annotated[str | None, Option(metavar="X,Y", help="Show what can be seen from this tile.")] = None,
    radius: Annotated[int, Option(help="How far --sight reaches, in tiles.")] = 24,
    path: Annotated[str | None, Option(metavar="X,Y[,Z]", help="Show the route from this tile.")] = None,
    to: Annotated[str | None, Option(metavar="X,Y[,Z]", help="Where --path leads.")] = None,
    json: Json = False,
) -> None:
    """Draw a location, or the district of a seed. Coordinates are 0.5 m tiles: two for each character of a map."""
    from ...api import Map, PlaceKind
    from ..audit import audit_row, summed_up

    if (path is None) != (to is None):
        raise BadInputError("--path and --to go together")
    if seeds > 1 and not audit:
        raise BadInputError("--seeds goes with --audit")
    if location_file and (district or on):
        raise BadInputError("--district and --on are for generated maps, not for a location")
    first, (column, row, *_) = 1 if seed is None else seed, _point("--district", district or "0,0")
    generate = partial(Map.generate, pack=pack, district=(column, row) if district else None, on=on)
    area = Map.read(location_file, pack, floor) if location_file else generate(first, floor=floor)
    kinds = area.places["kind"].tolist()
    places = {kind.name.lower(): kinds.count(kind) for kind in PlaceKind if kind != PlaceKind.STREETS}
    result: dict[str, Any] = {"width": area.width, "height": area.height, "z": area.corner.z, "places": places}
    result |= {"floors": [area.floors[0], area.floors[-1]], "layout": area.layout}
    caption = [f"{area.width}×{area.height} tiles", *(f"{count} {kind}" for kind, count in places.items() if count)]
    caption += [f"floors {area.floors[0]} to {area.floors[-1]}"] * (len(area.floors) > 1) + [
        *filter(None, [area.layout])
    ]
    if audit:
        audits = {first: area.audit()}
        with progress() as report:
            for other in range(first + 1, first + seeds):
                report("Auditing", other - first, seeds)
                audits[other] = generate(other).audit()
        result["audit"] = summed_up(audits)
    if sight is not None:
        result["visible"] = area.visible(_point("--sight", sight), radius)
        caption.append(f"{len(result['visible']):,} tiles in sight")
    if path is not None and to is not None:
        result["path"] = area.path(_point("--path", path), _point("--to", to))
        caption.append(f"a route of {len(result['path']) - 1:,} steps" if result["path"] else "no route")
    marks = result.get("visible"), result.get("path") or ()
    if png:
        try:
            area.picture(*marks).save(png, "PNG")
        except OSError as error:
            raise BadInputError(f"{png} cannot be written: {error.strerror}") from None
    if json:
        say_json(result)
    elif audit:
        say(f"{f'Wrote {png}. ' if png else ''}Seed {first}: {', '.join(caption)}")
        say_rows(map(audit_row, result["audit"]))
    else:
        say(f"{f'Wrote {png}' if png else area.text(*marks)}\n{', '.join(caption)}")
    if not all(row["passed"] for row in result.get("audit", ())):
        raise Exit(1)


def _point(option: str, text: str) -> tuple[int, ...]:
    try:
        x, y, *z = map(int, text.split(",", 2))
    except ValueError:
        raise BadInputError(f"{option} takes numbers such as 12,30, not {text!r}") from None
    return x, y, *z
