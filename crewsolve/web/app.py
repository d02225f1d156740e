"""The routes over HTTP: the scripts ask by POST /api/NAME with a JSON object."""

import mimetypes
from functools import partial
from pathlib import Path

from starlette.applications import Starlette
from starlette.middleware import Middleware
from starlette.requests import ClientDisconnect, Request
from starlette.responses import Response
from starlette.routing import Mount, Route
from starlette.staticfiles import StaticFiles

from crewsolve.formats.stream import MAX_BYTES
from crewsolve.web.address import Address
from crewsolve.web.disk import Disk
from crewsolve.web.folder import Folder
from crewsolve.web.guards import Guards
from crewsolve.web.routes import QUICK, THINKING, refusal, respond
from crewsolve.web.work import Busy, Lane

LANE_WIDTH = 24
SECONDS = 60.0

# Python would otherwise take these from the Windows registry, where other programs change them.
_TYPES = {".html": "text/html", ".js": "text/javascript", ".css": "text/css", ".svg": "image/svg+xml"}


def make_app(path: Path, address: Address) -> Starlette:
    folder, invitations = Folder(Disk(path)), {host: address.url(host) for host in address.lan}

    async def answer(route: str, lane: Lane, request: Request) -> tuple[int, str]:
        # A form on another site cannot send this type.
        if request.headers.get("content-type") != "application/json":
            return refusal("Requests are JSON.", 415)
        try:
            if (body := await _body(request)) is None:
                return refusal("This is over 1 MB, and no attempt is.", 413)
            return await lane.run(
                partial(respond, route, body, folder, invitations=invitations), request.receive
            )
        except Busy:
            return refusal("The server has too much to do. Try again in a moment.", 503)
        except ClientDisconnect:
            return refusal("The request broke off.", 400)

    async def endpoint(route: str, lane: Lane, request: Request) -> Response:
        status, text = await answer(route, lane, request)
        return Response(text, status, media_type="application/json")

    calls = [
        Route(f"/api/{route}", partial(endpoint, route, lane), methods=["POST"])
        for routes in (QUICK, THINKING)
        for lane in [Lane(LANE_WIDTH, SECONDS)]
        for route in routes
    ]
    for suffix, kind in _TYPES.items():
        mimetypes.add_type(kind, suffix)
    scripts = StaticFiles(
        packages=[("crewsolve.web", "static"), ("crewsolve.report.page", "static")], html=True
    )
    return Starlette(routes=[*calls, Mount("/", scripts)], middleware=[Middleware(Guards, address)])


async def _body(request: Request) -> str | None:
    """None if it is too long."""
    body = bytearray()
    async for chunk in request.stream():
        body += chunk
        if len(body) > MAX_BYTES:
            return None
    return body.decode(errors="replace")
