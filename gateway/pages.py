"""The browser's two pages. Only the files that were found at the start are served, so no path is ever a client's."""

import asyncio
from functools import partial
from pathlib import Path

from aiohttp import web

from ..state.errors import BadInputError
from .labels import read_labels

_FOLDER = Path(__file__).with_name("web")
_PAGES = {"/": "index.html", "/inspector": "inspector.html"}
_TYPES = {".html": "text/html", ".js": "text/javascript", ".css": "text/css", ".svg": "image/svg+xml"}
_HEADERS = {
    "Content-Security-Policy": "default-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'",
    "X-Content-Type-Options": "nosniff",
    "Cache-Control": "no-cache",
}


def page_routes(own_labels: str | None) -> list[web.RouteDef]:
    files = {f"/web/{file.relative_to(_FOLDER).as_posix()}": file for file in _FOLDER.glob("*/**/*")}
    files |= {path: _FOLDER / name for path, name in _PAGES.items()}
    routes = [web.get(path, partial(_file, file)) for path, file in files.items() if file.suffix in _TYPES]
    return [*routes, web.get("/labels.json", partial(_labels, Path(own_labels) if own_labels else None))]


async def _file(file: Path, _: web.Request) -> web.StreamResponse:
    return _last(web.FileResponse(file, headers={"Content-Type": f"{_TYPES[file.suffix]}; charset=utf-8"}))


async def _labels(own: Path | None, _: web.Request) -> web.StreamResponse:
    """Read each time, so that an edit shows on reloading the page."""
    try:
        return _last(web.json_response(await asyncio.to_thread(read_labels, own)))
    except BadInputError as error:
        return _last(web.Response(status=500, text=str(error).replace(str(own), own.name if own else "")))


def _last(response: web.StreamResponse) -> web.StreamResponse:
    """A connection that was kept could be reused just as its time runs out, and a module would fail to load."""
    response.headers.update(_HEADERS)
    response.force_close()
    return response
