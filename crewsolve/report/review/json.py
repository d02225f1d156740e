"""A review as one JSON object."""

from collections.abc import Iterable
from typing import Any

from crewsolve.analysis.review.findings import Doom, Doubt, FirstTrick, Mistake, Rescue, Review
from crewsolve.analysis.review.judgements import Comparison, Hindsight, Moment
from crewsolve.formats.json.form import attempt_to_json
from crewsolve.model.attempt import Attempt
from crewsolve.model.setup import said
from crewsolve.model.tasks import TaskId
from crewsolve.records.readings import Slip
from crewsolve.report.review.moments import moment_words
from crewsolve.report.review.phrases import loss_words
from crewsolve.report.review.words import summary

Json = dict[str, Any]


def review_to_json(review: Review) -> Json:
    """The fixed fields are always there; the others only when they have a value."""
    attempt, ending, blamed = review.attempt, review.ending, review.blamed
    fixed = {
        "outcome": str(review.outcome),
        "start": str(review.start),
        "mistake": review.mistake and _mistake(review.mistake),
        "core": _names(review.core),
        "lost_to": review.lost_to and str(review.lost_to),
        "readings": review.readings,
        "now": str(review.now),
        "summary": summary(review),
    }
    line = blamed.line if blamed else review.line
    more = {
        "ended": _ended(attempt, ending.trick, bool(ending.reason)) if ending and ending.trick else None,
        "broke": _names(review.mistake.broke.tasks) if review.mistake and review.mistake.broke else None,
        "solution": None if review.doubt and review.doubt.example else _solution(line),
        **(_doom(review.doom, attempt) if review.doom else {}),
        "first_trick": review.first_trick and _first_trick(review.first_trick),
        "hindsight": review.hindsight and _hindsight(review.hindsight),
        "second_mistake": review.second_mistake and _second(review.second_mistake, review.second_hindsight),
        "next_cards": {card.name: str(each) for card, each in (review.next_cards or {}).items()} or None,
        "curve": curve_to_json(review),
        "seat": review.view.seat if review.view else None,
        "doubt": review.doubt and _doubt(review.doubt),
        "slip": review.slip and _slip(review.slip),
        "timed_out": review.timed_out or None,
        "left_out": [str(stage) for stage in review.left_out] or None,
    }
    known = {key: value for key, value in more.items() if value is not None}
    return ({} if attempt.id is None else {"id": attempt.id}) | fixed | known


def curve_to_json(review: Review) -> list[Json] | None:
    return None if review.curve is None else [_moment(review.attempt, moment) for moment in review.curve]


def _moment(attempt: Attempt, moment: Moment) -> Json:
    return {
        "kind": str(moment.ask),
        "seat": moment.seat,
        "player": moment.player,
        "trick": moment.trick,
        "step": moment.step,
        "card": moment.card.name,
        "before": round(moment.before, 4),
        "after": round(moment.after, 4),
        "best": moment.best.name,
        "costly": moment.costly,
        "options": _options(moment.comparison),
        "text": said(attempt, moment_words(attempt, moment)),
    }


def _options(comparison: Comparison) -> list[Json]:
    return [
        {"card": card and card.name}
        | {key: round(getattr(option, key), 4) for key in ("chance", "low", "high")}
        for card, option in comparison.options.items()
    ]


def _names(cards: Iterable[TaskId] | None) -> list[str] | None:
    return None if cards is None else [card.name for card in cards]


def _solution(line: Attempt | None) -> Json | None:
    return attempt_to_json(line) if line else None


def _ended(attempt: Attempt, trick: int, lost: bool) -> Json:
    return {"trick": trick, "reason": said(attempt, loss_words(attempt)) if lost else None}


def _slip(slip: Slip) -> Json:
    return {
        "trick": slip.trick,
        "seat": slip.seat,
        "card": slip.card and slip.card.name,
        "cause": slip.error.cause,
    }


def _mistake(mistake: Mistake) -> Json:
    card = {"trick": mistake.trick, "seat": mistake.seat, "card": mistake.card.name}
    undecided = {"undecided": _names(mistake.undecided)} if mistake.undecided else {}
    return card | {"instead": _names(mistake.instead)} | undecided


def _second(mistake: Mistake, hindsight: Hindsight | None) -> Json:
    broke = _names(mistake.broke.tasks if mistake.broke else ())
    return _mistake(mistake) | {"broke": broke, "hindsight": hindsight and _hindsight(hindsight)}


def _doom(doom: Doom, attempt: Attempt) -> Json:
    rescues = {"draft": doom.draft, "distress": doom.distress, "both": doom.both}
    return {
        "argument": doom.argument and said(attempt, doom.argument.text),
        "most_tasks": _names(doom.most_tasks),
        "rescues": {kind: _rescue(rescue, kind) for kind, rescue in rescues.items() if rescue} or None,
    }


def _rescue(rescue: Rescue, kind: str) -> Json:
    nearest = {"nearest": rescue.nearest} if kind == "draft" and rescue.solution else {}
    return {"verdict": str(rescue.verdict), "solution": _solution(rescue.solution)} | nearest


def _first_trick(first: FirstTrick) -> Json:
    return {
        "before": str(first.before),
        "after": str(first.after),
        "mistake": first.mistake and _mistake(first.mistake),
        "draws_winning": first.draws_winning,
        "draws_tried": first.draws_tried,
    }


def _hindsight(hindsight: Hindsight) -> Json:
    return {
        "judgement": str(hindsight.judgement),
        "nearly_hopeless": hindsight.nearly_hopeless,
        "player": hindsight.player,
        "better": _names(hindsight.better),
        "options": _options(hindsight.comparison),
        "shares": {card.name: round(hindsight.share(card), 4) for card in hindsight.wins},
        "undecided": {card.name: count for card, count in hindsight.undecided.items() if count},
        "deals": hindsight.deals,
        "fitting": hindsight.fitting,
        "exact": hindsight.exact,
    }


def _doubt(doubt: Doubt) -> Json:
    return {
        "counted": doubt.counted,
        "sampled": doubt.sampled,
        "outcomes": {str(answer): count for answer, count in doubt.outcomes},
        "starts": {str(answer): count for answer, count in doubt.starts},
        "mistakes_sampled": doubt.mistakes_sampled,
        "mistakes": [
            {"mistake": card and card._asdict() | {"card": card.card.name}, "readings": count}
            for card, count in doubt.mistakes
        ],
        "causes": {str(answer or "none"): count for answer, count in doubt.causes},
        "question": doubt.question and doubt.question.text,
    }
