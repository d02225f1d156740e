"""The server. The scripts ask by POST /api/NAME with a JSON object; those routes are private."""

import json
from collections.abc import Callable
from functools import partial
from pathlib import Path

from starlette.applications import Starlette
from starlette.middleware import Middleware
from starlette.requests import ClientDisconnect, Request
from starlette.responses import Response
from starlette.routing import Mount, Route
from starlette.staticfiles import StaticFiles

from crewsolve.formats.fields import Value
from crewsolve.formats.json.parsing import parse_json
from crewsolve.formats.stream import MAX_BYTES
from crewsolve.report.text import plain
from crewsolve.support.deadline import Deadline
from crewsolve.support.errors import BadInput
from crewsolve.support.fence import fenced
from crewsolve.web import advice, board, campaign, editing, practice, verdict
from crewsolve.web.address import Address
from crewsolve.web.call import Call, Json
from crewsolve.web.folder import Folder
from crewsolve.web.guards import Guards
from crewsolve.web.work import Busy, Lane

Handler = Callable[[Call], Json]

LANE_WIDTH = 24
SECONDS = 60.0

# Thinking has a lane of its own, so that a tap is saved however many solves are running.
_QUICK: dict[str, Handler] = {
    "missions": campaign.missions,
    "attempts": campaign.attempts,
    "invitation": editing.invitation,
    "create": editing.create,
    "paste": editing.paste,
    "entry": editing.entry,
    "edit": editing.edit,
    "discard": editing.discard,
    "line": board.line,
    "practice/games": practice.games,
    "practice/start": practice.start,
    "practice/retry": practice.retry,
    "practice/game": practice.game,
    "practice/choose": practice.choose,
    "practice/give-up": practice.give_up,
}
_THINKING: dict[str, Handler] = {
    "logbook": campaign.logbook,
    "review": verdict.review,
    "answer": verdict.answer,
    "marks": board.marks,
    "win": board.win,
    "chances": advice.chances,
    "advice": advice.advice,
    "practice/advance": practice.advance,
    "practice/hint": practice.hint,
}


def make_app(path: Path, address: Address) -> Starlette:
    folder = Folder(path)

    def handle(handler: Handler, text: str, deadline: Deadline) -> Json:
        with fenced(folder.path):
            return handler(Call(Value(parse_json(text)), folder, deadline, address))

    async def endpoint(handler: Handler, lane: Lane, request: Request) -> Response:
        # A form on another site cannot send this type.
        if request.headers.get("content-type") != "application/json":
            return _refusal("Requests are JSON.", 415)
        try:
            if (text := await _body(request)) is None:
                return _refusal("This is over 1 MB, and no attempt is.", 413)
            return _json(await lane.run(partial(handle, handler, text), request.receive))
        except BadInput as error:
            return _refusal(str(error), 422)
        except OSError as error:
            return _refusal(f"The folder cannot be used: {error.strerror}.", 500)
        except Busy:
            return _refusal("The server has too much to do. Try again in a moment.", 503)
        except ClientDisconnect:
            return Response(status_code=400)

    calls = [
        Route(f"/api/{name}", partial(endpoint, handler, lane), methods=["POST"])
        for handlers in (_QUICK, _THINKING)
        for lane in [Lane(LANE_WIDTH, SECONDS)]
        for name, handler in handlers.items()
    ]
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


def _json(content: Json, status: int = 200) -> Response:
    return Response(json.dumps(content, separators=(",", ":")), status, media_type="application/json")


def _refusal(message: str, status: int) -> Response:
    return _json({"error": "\n".join(map(plain, message.split("\n")))}, status)
