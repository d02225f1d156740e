"""A review in a few plain sentences. Each one states only what the review established."""

from crewsolve.analysis.review.findings import DEPENDS, Cause, Mistake, Review, Stage
from crewsolve.model.answer import Verdict
from crewsolve.model.demands import unpredicted
from crewsolve.model.game import Game
from crewsolve.model.referee import Status
from crewsolve.model.setup import said
from crewsolve.model.view import View
from crewsolve.model.words import listing
from crewsolve.records.record import QUOTED_LINE
from crewsolve.report.review.changes import choice_changes
from crewsolve.report.review.doom import doom_paragraphs, draft_title, draw_paragraphs
from crewsolve.report.review.doubt import doubt_sentences, question_words
from crewsolve.report.review.mistakes import legal_for_player, mistake_paragraphs
from crewsolve.report.review.moments import costly_words
from crewsolve.report.review.phrases import cards_that, joined, loss_words
from crewsolve.report.tasks import rule_notes

_MORE_TIME = "A longer --timeout may settle it."
_CAUSE_TITLES = {
    Cause.PLAY: "Lost in the play",
    Cause.PASS: "Lost to the distress pass",
    Cause.DRAW: "Lost to the draw",
    Cause.DEAL: "Doomed by the deal",
}
_STAGES = {
    Stage.READINGS: "the readings of the record",
    Stage.CAUSE: "what took the win",
    Stage.CORE: "which goals clash",
    Stage.MOST_TASKS: "how many tasks could be done",
    Stage.RESCUES: "what would have saved it",
    Stage.DRAWS: "the odds of the draw",
    Stage.BROKE: "what became impossible",
    Stage.SECOND_MISTAKE: "the later cards",
    Stage.NEXT_CARDS: "which cards keep the win",
    Stage.HINDSIGHT: "whether the player could have known",
    Stage.CURVE: "the chances at each choice",
}


def title(review: Review) -> str:
    """The verdict in a few words."""
    if review.outcome is Status.WON:
        return "Won"
    if review.view:
        return f"{review.outcome.capitalize()}, as seen from one hand"
    if not review.readings:
        return "Unknown"
    if review.cause is Cause.PLAY and review.blamed:
        return f"Lost in the play, at trick {review.blamed.trick}"
    if review.slip and review.slip.card and review.now is Verdict.WINNABLE:
        return f"Winnable until a slip in trick {review.slip.trick}"
    if review.cause is Cause.DRAFT:
        return draft_title(review)
    if isinstance(review.cause, Cause) and review.cause in _CAUSE_TITLES:
        return _CAUSE_TITLES[review.cause]
    if review.start is Verdict.DOOMED:
        return "Doomed from the start"
    if review.now is Verdict.WINNABLE and review.outcome is Status.UNFINISHED:
        return "Still winnable" if review.attempt.tricks else "Winnable"
    if review.now is Verdict.CHANCE:
        return "It depends on the draw"
    if DEPENDS in (review.start, review.now, review.cause):
        return "The record leaves it open"
    return "Lost" if review.outcome is Status.LOST else "Unknown"


def summary(review: Review) -> list[str]:
    """The review's opening paragraphs, as plain text."""
    if not review.readings:
        return [f"Time ran out before any attempt that fits the record was found. {_MORE_TIME}"]
    paragraphs = [_slip(review)]
    if review.doubt:
        paragraphs.append(joined(doubt_sentences(review, review.doubt)))
    if review.outcome is Status.WON:
        paragraphs.append(_won(review))
    elif review.view:
        paragraphs.append(joined([_ending(review), _one_hand(review.view, review.outcome)]))
    elif review.cause is Cause.DRAW and review.first_trick:
        paragraphs += [*draw_paragraphs(review.attempt, review.first_trick), _ending(review)]
    elif review.blamed:
        paragraphs += mistake_paragraphs(
            review, review.blamed, _ending(review, review.second_mistake or review.blamed)
        )
    elif review.doom:
        paragraphs += [*doom_paragraphs(review, review.doom), _ending(review)]
    elif not review.doubt or review.timed_out or review.now in (Verdict.WINNABLE, Verdict.CHANCE):
        paragraphs.append(joined([_standing(review), _ending(review)]))
    if review.start is Verdict.UNKNOWN and review.attempt.awaits_draw and review.now is not Verdict.UNKNOWN:
        paragraphs.append("Time ran out on whether some first trick would have won under every draw.")
    paragraphs += [_notes(review), costly_words(review), question_words(review.doubt), _left_out(review)]
    return [said(review.attempt, paragraph) for paragraph in paragraphs if paragraph]


def review_text(review: Review) -> str:
    """The title and the paragraphs, one a line."""
    return "\n".join([title(review), *summary(review)])


def _notes(review: Review) -> str:
    """What the answer takes for granted, or the rules would have spared the crew."""
    attempt = review.attempt
    silent = [attempt.name(task.owner) for task in unpredicted(attempt) if task.owner is not None]
    whose = listing(f"{name}'s" for name in dict.fromkeys(silent))
    prediction = f"The record does not give {whose} prediction, so any number of tricks counts as right."
    # The hands of an incomplete record are only one reading's.
    notes = rule_notes(attempt, doomed=bool(review.doom)) if review.readings == 1 else []
    return joined([attempt.tricks and silent and prediction, *notes])


def _slip(review: Review) -> str:
    if not review.slip:
        return ""
    slip = review.slip
    hint = slip.error.hint.partition(QUOTED_LINE)[0].strip()  # The tricks are shown anyway.
    if not slip.card:
        return joined([slip.error.cause, hint, "The review stops where the record breaks off."])
    cause = slip.error.cause.removeprefix(f"Trick {slip.trick}: ")
    fault = f"There is a slip in trick {slip.trick}: {cause} {hint}".strip()
    return f"{fault} The review stops before {slip.card.words}."


def _won(review: Review) -> str:
    if review.ending and review.ending.status is Status.UNFINISHED:
        return "The mission is recorded as won, though not every trick is."
    when = f" in trick {review.ending.trick}" if review.ending else ""
    return joined([f"The mission was won{when}.", _played_on(review)])


def _one_hand(view: View, outcome: str) -> str:
    unknown = "could have been won" if outcome == Status.LOST else "can be won"
    return (
        f"The record has only {view.name(view.seat)}'s hand, so this review does not say whether the deal "
        f"{unknown}, and judges nobody else."
    )


def _played_on(review: Review) -> str:
    attempt, ending = review.attempt, review.ending
    if ending and ending.trick and len(attempt.tricks) > ending.trick:
        return "The cards played after that change nothing."
    return ""


def _ending(review: Review, mistake: Mistake | None = None) -> str:
    """When and why the loss showed."""
    if not review.ending or review.ending.status is not Status.LOST:
        return ""
    trick = review.ending.trick
    when = "at once" if mistake and mistake.trick == trick else f"in trick {trick}"
    return joined([f"The loss showed {when}: {loss_words(review.attempt)}.", _played_on(review)])


def _standing(review: Review) -> str:
    """For an attempt with no card and no doom to explain."""
    attempt = review.attempt
    if review.now is Verdict.WINNABLE and review.slip and review.slip.card:
        kept = _next_cards(review, "would have kept it")
        return joined(["The deal was not doomed, and the win was still there up to the slip.", kept])
    if review.now is Verdict.WINNABLE and review.outcome is Status.LOST:
        if attempt.has_open_choices:
            return "This deal could have been won. Either the draft or the play lost it."
        if attempt.tricks:
            return "The win was still there after the last card of the record, so it slipped away later."
        return "This deal could have been won, so the play lost it. Without the tricks, no card can be named."
    if review.now is Verdict.WINNABLE and attempt.tricks:
        name = attempt.name(Game(attempt).turn)
        turn = review.next_cards and f"It is {name}'s turn. {_next_cards(review, 'keeps the win')}"
        return joined(["The mission can still be won from here, with every hand open.", turn])
    if review.now is Verdict.WINNABLE:
        choices = review.line and choice_changes(attempt, review.line)
        return joined(
            [
                "No card is recorded yet. This deal can be won, with every hand open.",
                choices and f"One way starts with {choices}.",
            ]
        )
    if attempt.awaits_draw and review.line and review.now is Verdict.UNKNOWN:
        return f"Some draws leave a win. Time ran out on whether all of them do. {_MORE_TIME}"
    if review.now is Verdict.CHANCE:
        return "The draw after trick 1 is not recorded. Some draws leave a win and others do not."
    if review.start is Verdict.UNKNOWN:
        return f"Time ran out before it was known whether this deal could be won. {_MORE_TIME}"
    if review.now is Verdict.UNKNOWN:
        return f"This deal could be won at the start. Time ran out on whether it still can. {_MORE_TIME}"
    return f"This deal could have been won, but time ran out before the losing card was found. {_MORE_TIME}"


def _next_cards(review: Review, deed: str) -> str:
    """Which of the cards that are legal after the last one do the `deed`."""
    if not review.next_cards:
        return ""
    keeping = [card for card, verdict in review.next_cards.items() if verdict is Verdict.WINNABLE]
    legal = legal_for_player(review.attempt, len(review.attempt.plays))
    return cards_that(deed, keeping, legal, undecided=Verdict.UNKNOWN in review.next_cards.values())


def _left_out(review: Review) -> str:
    if not review.left_out:
        return ""
    stages = listing(_STAGES[stage] for stage in review.left_out)
    return f"The time limit cut short the work on {stages}." + " A longer --timeout gives more." * (
        not review.timed_out
    )
