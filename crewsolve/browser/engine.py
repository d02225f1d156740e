"""What static/browser/worker.js calls: the routes of the app, on a mirror of the folder."""

import json
from collections import deque
from collections.abc import Callable
from pathlib import Path
from time import perf_counter

from crewsolve.analysis.engines import load_engine
from crewsolve.browser import archive, links
from crewsolve.browser.mirror import Mirror
from crewsolve.browser.notes import NotedFolder
from crewsolve.support.deadline import Deadline
from crewsolve.support.interruptions import Interrupted, Pieces, give_way, interruptible
from crewsolve.web import routes

SECONDS = 60.0
_LOOK_SECONDS = 0.015  # Between looks at whether the page has called a call off. One takes about 1 ms.
_MOST_PIECES = 150  # Of reviews that were stopped. One has up to 60.

_ROUTES: dict[str, routes.Handler] = routes.ROUTES | {
    "archive/export": archive.export,
    "archive/import": archive.take_in,
    "link/make": links.make,
    "link/open": links.unpack,
}


def _now_and_then(look: Callable[[], bool]) -> Callable[[], bool]:
    """A worker gets no message while it works, so it has to look for itself."""
    due = perf_counter() + _LOOK_SECONDS

    def is_called_off() -> bool:
        nonlocal due
        if perf_counter() < due:
            return False
        answer, due = look(), perf_counter() + _LOOK_SECONDS
        return answer

    return is_called_off


class Engine:
    def __init__(self, path: str) -> None:
        load_engine()
        self._mirror = Mirror(Path(path))
        self._folder = NotedFolder(self._mirror)
        self._pieces: Pieces = deque(maxlen=_MOST_PIECES)

    def receive_file(self, name: str, data: memoryview | None) -> None:
        self._mirror.receive(name, None if data is None else bytes(data))

    def receive_note(self, name: str, data: memoryview) -> None:
        self._folder.notes[name] = bytes(data)

    def answer(self, route: str, body: str, is_called_off: Callable[[], bool]) -> dict[str, object]:
        """The `Answer` of static/browser/worker.js. `settle` has to follow."""
        look = _now_and_then(is_called_off) if route in routes.THINKING else bool
        self._folder.start_call()
        try:
            with interruptible(look, self._pieces):
                status, text = routes.respond(route, body, self._folder, Deadline(SECONDS), routes=_ROUTES)
        except Interrupted:
            status, text = 0, ""
        if status != 200:
            self.settle(False)
        return {
            "status": status,
            "text": text,
            "stopped": not status,
            "files": list(self._mirror.unsaved().items()),
            "notes": list(self._folder.new_notes().items()) if route in routes.THINKING else [],
        }

    def settle(self, saved: bool) -> None:
        self._mirror.settle(saved=saved)

    def first_answers(self, is_called_off: Callable[[], bool] = bool) -> str | None:
        """By route, what each quick call without arguments says. A visit shows these until it has started."""
        answers, look = {}, _now_and_then(is_called_off)
        for route in routes.QUICK:
            try:
                with interruptible(look, self._pieces):
                    give_way()
                    status, text = routes.respond(route, "{}", self._folder, Deadline(SECONDS))
                if status == 200 and not self._mirror.unsaved():
                    answers[route] = text
            except Interrupted:
                return None
            finally:
                self.settle(False)
        return json.dumps(answers)
