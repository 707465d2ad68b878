"""`reachsim map`."""

from pathlib import Path
from typing import Annotated, Any

from typer import Argument, Option

from ..state.errors import BadInputError
from .options import Json, Pack, Seed
from .output import say, say_json


def draw_map(
    location_file: Annotated[Path | None, Argument(help="A hand-drawn location.", show_default=False)] = None,
    seed: Seed = None,
    pack: Pack = None,
    floor: Annotated[int | None, Option(metavar="Z", help="Another floor of a location.")] = None,
    png: Annotated[Path | None, Option(metavar="FILE", help="Draw a picture instead of text.")] = None,
    sight: Annotated[str | None, Option(metavar="X,Y", help="Show what can be seen from this tile.")] = None,
    radius: Annotated[int, Option(help="How far --sight reaches, in tiles.")] = 24,
    path: Annotated[str | None, Option(metavar="X,Y", help="Show the route from this tile.")] = None,
    to: Annotated[str | None, Option(metavar="X,Y", help="Where --path leads.")] = None,
    json: Json = False,
) -> None:
    """Draw a location, or the district of a seed. Coordinates are 0.5 m tiles: two for each character of a map."""
    from ..api import Map, PlaceKind

    if (path is None) != (to is None):
        raise BadInputError("--path and --to go together")
    area = (
        Map.read(location_file, pack, floor)
        if location_file
        else Map.generate(1 if seed is None else seed, pack, floor)
    )
    kinds = area.places["kind"].tolist()
    places = {kind.name.lower(): kinds.count(kind) for kind in PlaceKind if kind != PlaceKind.STREETS}
    result: dict[str, Any] = {"width": area.width, "height": area.height, "z": area.corner.z, "places": places}
    caption = [f"{area.width}×{area.height} tiles", *(f"{count} {kind}" for kind, count in places.items() if count)]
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
    else:
        say(f"{f'Wrote {png}' if png else area.text(*marks)}\n{', '.join(caption)}")


def _point(option: str, text: str) -> tuple[int, int]:
    try:
        x, y = map(int, text.split(","))
    except ValueError:
        raise BadInputError(f"{option} takes a tile such as 12,30, not {text!r}") from None
    return x, y
