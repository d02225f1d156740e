"""The sentences for an attempt that had no win before trick 1, or lost it to the draw."""

from crewsolve.analysis.review.findings import Cause, Doom, FirstTrick, Rescue, Review
from crewsolve.model.answer import Verdict
from crewsolve.model.attempt import Attempt
from crewsolve.report.review.changes import HANDOVER, PREDICTION, choice_changes, choice_name, pass_changes
from crewsolve.report.review.phrases import blocked_words, joined
from crewsolve.report.tasks import tasks_words

_NO_PLAY = "no play wins it, even with every hand open."


def draft_title(review: Review) -> str:
    """For an attempt that other owners, roles or tokens could have won."""
    doom = review.doom or Doom()
    saved = next((each.solution for each in (doom.draft, doom.both) if each and each.solution), None)
    choice = choice_name(review.attempt, saved)
    return (
        "Lost for want of a handover"
        if choice == HANDOVER
        else f"Lost {'to' if choice == PREDICTION else 'in'} the {choice}"
    )


def draw_paragraphs(attempt: Attempt, first: FirstTrick) -> list[str]:
    if len(attempt.plays) < attempt.seats:
        return ["With the draw that is given, this cannot be won. Another draw would leave a chance."]
    opening = (
        "The draw lost this one, not a card. Trick 1 left a chance, but once the cards were drawn no play "
        "could win."
    )
    odds = f"Of {first.draws_tried} random draws after that trick, {first.draws_winning} leave a win."
    broke = first.broke and f"After the draw there was no way {blocked_words(attempt, first.broke)}."
    return [
        joined([opening, first.draws_winning and odds]),
        joined([broke, first.argument and first.argument.text]),
    ]


def doom_paragraphs(review: Review, doom: Doom) -> list[str]:
    attempt = review.attempt
    core = doom.core and f"There was no way {blocked_words(attempt, doom.core)}."
    return [
        _opening(review),
        joined([core, doom.argument and doom.argument.text, _most(attempt, doom)]),
        _rescues(attempt, doom, review.cause is Cause.PASS),
    ]


def _opening(review: Review) -> str:
    attempt = review.attempt
    if review.cause is Cause.PASS:
        return f"This deal could have been won as dealt. After the distress pass it was doomed: {_NO_PLAY}"
    if attempt.has_open_choices:
        open_tasks = any(task.owner is None for task in attempt.tasks)
        what = "the open tasks" if open_tasks else "the role" + "s" * (len(attempt.rules.roles) > 1)
        return f"This deal is doomed, whoever takes {what}: {_NO_PLAY}"
    given = "With that draw, this" if attempt.draw else "This"
    return f"{given} attempt was doomed before the first card: {_NO_PLAY}"


def _most(attempt: Attempt, doom: Doom) -> str:
    if not doom.most_tasks or len(attempt.tasks) < 3:
        return ""
    left_out = tasks_words(attempt, (task.card for task in attempt.tasks if task.card not in doom.most_tasks))
    most = f"{len(doom.most_tasks)} of the {len(attempt.tasks)} tasks"
    return f"At best {most} could have been done, by giving up {left_out}."


def _rescues(attempt: Attempt, doom: Doom, lost_to_pass: bool) -> str:
    draft, distress, both = doom.draft, doom.distress, doom.both
    drafted, passed = (_change(attempt, rescue) for rescue in (draft, distress))
    if lost_to_pass:
        opening = f"The pass lost it. Not passing would have saved it{_luck(attempt, distress)}."
        return joined([opening, drafted and f"So would the same pass, with {drafted}."])
    if draft and draft.solution:
        choice = choice_name(attempt, draft.solution)
        opening = "The deal" if choice == HANDOVER else f"The {choice} lost it: the deal"
        also = passed and f"Or it could have been won with {passed}."
        return joined([f"{opening} could have been won with {drafted}.", also])
    choice = choice_name(attempt)
    if both and both.solution and not both.solution.distress and attempt.distress:
        also = passed and f"Or it could have been won with {passed}."
        return joined([f"The deal could have been won with {_change(attempt, both)}.", also])
    drafts = draft and {
        Verdict.DOOMED: f"No other {choice} would have been enough.",
        Verdict.UNKNOWN: f"Whether another {choice} would have helped was not settled in time.",
    }.get(draft.verdict)
    if saved := passed or _change(attempt, both):
        return joined([drafts, f"It could have been won with {saved}."])
    a_pass = "another pass, or playing without one" if attempt.distress else "a distress pass"
    if (last := both or distress) and last.verdict is Verdict.DOOMED:
        tried = f"another {choice}, nor {a_pass}" if draft else f"even {a_pass}"
        return f"Nothing would have saved it: not {tried}."
    passes = "other pass" if attempt.distress else "distress pass"
    if distress and distress.verdict is Verdict.DOOMED:
        return joined([drafts, f"No {passes} alone would have been enough."])
    return joined([drafts, distress and f"No {passes} that saves it was found, though there may be one."])


def _change(attempt: Attempt, rescue: Rescue | None) -> str:
    """All that a rescue does differently, to follow "with". Empty if it does not win."""
    if not rescue or not (win := rescue.solution):
        return ""
    parts = [choice_changes(attempt, win), pass_changes(win) if win.distress != attempt.distress else ""]
    return ", and ".join(filter(None, parts)) + _luck(attempt, rescue)


def _luck(attempt: Attempt, rescue: Rescue | None) -> str:
    return (
        ", given a lucky draw" if rescue and rescue.solution and rescue.solution.draw != attempt.draw else ""
    )
