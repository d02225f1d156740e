"""Advice and played games as JSON objects."""

from typing import Any

from crewsolve.analysis.advise.advice import Advice, Part, Played
from crewsolve.formats.json.form import attempt_to_json
from crewsolve.model.turns import NOTHING, Ask, Choice, Option
from crewsolve.model.view import View
from crewsolve.report.advise.words import nothing_words, reason

_JARVIS_PASS = "jarvis_pass"


def advice_to_json(advice: Advice) -> dict[str, Any]:
    """A field for each kind of choice, null unless it is the seat's to make now."""
    view = advice.view
    parts = {_field(view, part): part for part in advice.parts}
    return {
        "id": view.id,
        "seat": view.seat,
        **dict.fromkeys([*map(str, Ask), _JARVIS_PASS]),
        **{field: choice_to_json(part.turn.ask, part.best) for field, part in parts.items()},
        "chance": _rounded(advice.parts[-1].options[0].chance) if parts else None,
        "options": {field: [_option(part, each) for each in part.options] for field, part in parts.items()}
        or None,
        "reason": " ".join(reason(view, part) for part in advice.parts) or nothing_words(advice),
    }


def _field(view: View, part: Part) -> str:
    return _JARVIS_PASS if part.turn.ask is Ask.PASS and part.turn.seat != view.seat else str(part.turn.ask)


def choice_to_json(ask: Ask, choice: Choice) -> object:
    card = None if choice.card is None else choice.card.name
    if choice == NOTHING:
        return None if ask is Ask.RADIO else "keep"
    if ask is Ask.RADIO:
        return {"card": card, "position": choice.position and str(choice.position)}
    if choice.other is not None:
        return [card, choice.other.name]
    if ask is Ask.HANDOVER:
        return {"card": card, "to": choice.seat}
    return card or choice.word or (choice.number if ask is Ask.PREDICTION else choice.seat)


def _option(part: Part, option: Option) -> dict[str, Any]:
    return {
        "choice": choice_to_json(part.turn.ask, option.choice),
        "chance": _rounded(option.chance),
        "low": _rounded(option.low),
        "high": _rounded(option.high),
        "equal": option.equal,
        "certain": option.certain and ("wins" if option.certain.wins else "loses"),
        "every_deal": not option.certain.sampled if option.certain else option.exact,
        "samples": option.samples,
        "preference": _rounded(option.preference),
    }


def _rounded(share: float | None) -> float | None:
    """Never to 0 or 1, which are for what is certain."""
    return share if share in (None, 0, 1) else min(0.9999, max(0.0001, round(share or 0, 4)))


def played_to_json(played: Played) -> dict[str, Any]:
    return {
        "id": played.attempt.id,
        "outcome": str(played.outcome),
        "attempt": attempt_to_json(played.attempt),
    }
