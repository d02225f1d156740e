"""Every call that the scripts can make, whatever carries it. These routes are private."""

import json
from collections.abc import Callable, Mapping

from crewsolve.formats.fields import Value
from crewsolve.formats.json.parsing import parse_json
from crewsolve.support.deadline import Deadline
from crewsolve.support.errors import BadInput
from crewsolve.support.fence import fenced
from crewsolve.web import (
    advice,
    board,
    campaign,
    editing,
    marking,
    missions,
    practice,
    puzzles,
    task_cards,
    texts,
    verdict,
)
from crewsolve.web.call import Call
from crewsolve.web.folder import Folder
from crewsolve.web.words import lines_of

Handler = Callable[[Call], object]

QUICK: dict[str, Handler] = {
    "missions": missions.missions,
    "tasks": task_cards.cards,
    "tasks/find": task_cards.find,
    "tasks/draw": task_cards.draw,
    "logbook": campaign.logbook,
    "campaign/mark": marking.mark,
    "campaign/undo": marking.undo,
    "campaign/draw": marking.draw,
    "last-table": campaign.last_table,
    "discard": campaign.discard,
    "restore": campaign.restore,
    "invitation": editing.invitation,
    "create": editing.create,
    "entry": editing.entry,
    "edit": editing.edit,
    "text": texts.text,
    "text/read": texts.read,
    "text/save": texts.save,
    "line": board.line,
    "practice/games": practice.games,
    "practice/start": practice.start,
    "practice/retry": practice.retry,
    "practice/game": practice.game,
    "practice/choose": practice.choose,
    "practice/give-up": practice.give_up,
}
# These may take long, and must not keep a tap from being saved.
THINKING: dict[str, Handler] = {
    "logbook/review": campaign.review_some,
    "review": verdict.review,
    "answer": verdict.answer,
    "marks": board.marks,
    "win": board.win,
    "chances": advice.chances,
    "advice": advice.advice,
    "puzzle": puzzles.puzzle,
    "puzzle/own": puzzles.own_puzzles,
    "practice/advance": practice.advance,
    "practice/hint": practice.hint,
}
ROUTES = QUICK | THINKING

REFUSED = 422  # The one status that is final. After any other, the same call may yet succeed.


def respond(
    route: str,
    body: str,
    folder: Folder,
    deadline: Deadline,
    invitations: Mapping[str, str] | None = None,
    routes: Mapping[str, Handler] = ROUTES,
) -> tuple[int, str]:
    """The HTTP status and the JSON that answer a call with this JSON."""
    try:
        with fenced(folder.path):
            answer = routes[route](Call(Value(parse_json(body)), folder, deadline, invitations or {}))
    except BadInput as error:
        return refusal(str(error), REFUSED)
    except editing.OtherFolder:
        return refusal("Another folder is being served.", 409)
    except OSError as error:
        return refusal(
            f"The folder cannot be used: {error.strerror or 'another program has locked it'}.", 500
        )
    return 200, json.dumps(answer, separators=(",", ":"))


def refusal(message: str, status: int) -> tuple[int, str]:
    return status, json.dumps({"error": lines_of(message)})
