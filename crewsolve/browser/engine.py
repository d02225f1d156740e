"""What static/browser/worker.js calls: the routes of the app, on a mirror of the folder."""

import json
from collections.abc import Callable
from pathlib import Path
from time import perf_counter

from crewsolve.analysis.engines import load_engine
from crewsolve.browser import archive, links
from crewsolve.browser.mirror import Mirror
from crewsolve.browser.notes import NotedFolder
from crewsolve.support.deadline import Deadline
from crewsolve.web import routes

SECONDS = 60.0
_LOOK_SECONDS = 0.015  # Between looks at whether the page has called a call off. One takes about 1 ms.

_ROUTES: dict[str, routes.Handler] = routes.ROUTES | {
    "archive/export": archive.export,
    "archive/import": archive.take_in,
    "link/make": links.make,
    "link/open": links.unpack,
}


class _Stoppable(Deadline):
    """A worker gets no message while it works, so it has to look for itself."""

    def __init__(self, is_called_off: Callable[[], bool]) -> None:
        super().__init__(SECONDS)
        self.stopped = False
        self._is_called_off, self._next_look = is_called_off, perf_counter() + _LOOK_SECONDS

    @property
    def passed(self) -> bool:
        if not self.stopped and perf_counter() >= self._next_look:
            self.stopped = self._is_called_off()
            self._next_look = perf_counter() + _LOOK_SECONDS
        return self.stopped or super().passed


class Engine:
    def __init__(self, path: str) -> None:
        load_engine()
        self._mirror = Mirror(Path(path))
        self._folder = NotedFolder(self._mirror)

    def receive_file(self, name: str, data: memoryview | None) -> None:
        self._mirror.receive(name, None if data is None else bytes(data))

    def receive_note(self, name: str, data: memoryview) -> None:
        self._folder.notes[name] = bytes(data)

    def answer(self, route: str, body: str, is_called_off: Callable[[], bool]) -> dict[str, object]:
        """The `Answer` of static/browser/worker.js. `settle` has to follow."""
        deadline = _Stoppable(is_called_off if route in routes.THINKING else lambda: False)
        self._folder.start_call()
        status, text = routes.respond(route, body, self._folder, deadline, routes=_ROUTES)
        if status != 200 or deadline.stopped:
            self.settle(False)
        return {
            "status": status,
            "text": text,
            "stopped": deadline.stopped,
            "files": list(self._mirror.unsaved().items()),
            "notes": list(self._folder.new_notes().items()) if route in routes.THINKING else [],
        }

    def settle(self, saved: bool) -> None:
        self._mirror.settle(saved=saved)

    def first_answers(self, is_called_off: Callable[[], bool] = bool) -> str | None:
        """By route, what each quick call without arguments says. A visit shows these until it has started."""
        answers, deadline = {}, _Stoppable(is_called_off)
        for route in routes.QUICK:
            status, text = routes.respond(route, "{}", self._folder, deadline)
            if status == 200 and not self._mirror.unsaved():
                answers[route] = text
            self.settle(False)
            if deadline.passed:
                return None
        return json.dumps(answers)
