"""A review in a few plain sentences. Each one states only what the review established."""

from crewsolve.analysis.review.findings import DEPENDS, Cause, Doom, FirstTrick, Review
from crewsolve.analysis.review.hindsight import Hindsight, Judgement
from crewsolve.analysis.review.mistakes import Mistake
from crewsolve.analysis.review.rescue import Rescue
from crewsolve.analysis.words import counted, spoken
from crewsolve.model.answer import Verdict
from crewsolve.model.attempt import Attempt
from crewsolve.model.cards import Card
from crewsolve.model.game import Game
from crewsolve.model.mission import Owners
from crewsolve.model.referee import Status
from crewsolve.report.review.doubt import doubt_sentences, question_words
from crewsolve.report.review.phrases import (
    blocked_words,
    choice_changes,
    joined,
    loss_words,
    pass_changes,
    play_words,
)
from crewsolve.report.text import capitalised

_MORE_TIME = "A longer --timeout may settle it."
_CAUSE_TITLES = {
    Cause.PLAY: "Lost in the play",
    Cause.DRAW: "Lost to the draw",
    Cause.DEAL: "Doomed by the deal",
}


def title(review: Review) -> str:
    """The verdict in a few words."""
    if review.outcome is Status.WON:
        return "Won"
    if review.cause is Cause.PLAY and review.blamed:
        return f"Thrown away in trick {review.blamed.trick}"
    if review.slip and review.slip.card and review.now is Verdict.WINNABLE:
        return f"Winnable until a slip in trick {review.slip.trick}"
    if review.cause is Cause.DRAFT:
        return f"Lost in the {_choice(review.attempt)}"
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
    paragraphs = [_slip(review)]
    if review.doubt:
        paragraphs.append(joined(doubt_sentences(review, review.doubt)))
    if review.outcome is Status.WON:
        paragraphs.append(_won(review))
    elif review.cause is Cause.DRAW and review.first_trick:
        paragraphs += _lost_to_draw(review, review.first_trick)
    elif review.blamed:
        paragraphs += _thrown_away(review, review.blamed)
    elif review.doom:
        paragraphs += _doomed(review, review.doom)
    elif not review.doubt or review.timed_out or review.now in (Verdict.WINNABLE, Verdict.CHANCE):
        paragraphs.append(joined([_standing(review), _ending(review)]))
    if review.start is Verdict.UNKNOWN and review.attempt.awaits_draw and review.now is not Verdict.UNKNOWN:
        paragraphs.append("Time ran out on whether some first trick would have won under every draw.")
    return [paragraph for paragraph in [*paragraphs, question_words(review.doubt)] if paragraph]


def _slip(review: Review) -> str:
    if not review.slip:
        return ""
    slip = review.slip
    if not slip.card:
        return joined([slip.error.cause, slip.error.hint, "The review stops where the record breaks off."])
    cause = slip.error.cause.removeprefix(f"Trick {slip.trick}: ")
    fault = f"There is a slip in trick {slip.trick}: {cause} {slip.error.hint}".strip()
    return f"{fault} The review stops before {slip.card.words}."


def _won(review: Review) -> str:
    if review.ending and review.ending.status is Status.UNFINISHED:
        return "The mission is recorded as won, though not every trick is."
    when = f" in trick {review.ending.trick}" if review.ending else ""
    return joined([f"The mission was won{when}.", _played_on(review)])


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
        kept = _next_card(review) and f"{capitalised(_next_card(review))} would have kept it."
        return joined(["The deal was not doomed, and the win was still there up to the slip.", kept])
    if review.now is Verdict.WINNABLE and review.outcome is Status.LOST:
        if attempt.has_open_choices:
            return "This deal could have been won. Either the draft or the play lost it."
        if attempt.tricks:
            return "The win was still there after the last card of the record, so it slipped away later."
        return "This deal could have been won, so the play lost it. Without the tricks, no card can be named."
    if review.now is Verdict.WINNABLE and attempt.tricks:
        name = attempt.name(Game(attempt).turn)
        turn = _next_card(review) and f"It is {name}'s turn, and {_next_card(review)} keeps the win."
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


def _next_card(review: Review) -> str:
    attempt, line = review.attempt, review.line
    if not line or attempt.awaits_draw or len(line.plays) <= len(attempt.plays):
        return ""
    return line.plays[len(attempt.plays)].words


def _thrown_away(review: Review, mistake: Mistake) -> list[str]:
    attempt = review.attempt
    blind = bool(review.first_trick) or attempt.awaits_draw
    kept = "left a chance" if blind else "kept the win"
    slipped = f"in trick {mistake.trick}, when {play_words(attempt, mistake.seat, mistake.card)}"
    if blind:
        opening = f"This deal had a chance, but it went {slipped}. No draw could have saved it after that."
    elif review.outcome is Status.UNFINISHED and not review.slip:
        opening = f"The mission is not over, but it can no longer be won. The win slipped away {slipped}."
    else:
        opening = f"This deal could have been won. The win slipped away {slipped}."
    undecided = mistake.undecided and f"Time ran out on {spoken(mistake.undecided)}."
    argument = mistake.argument and f"Take the hands after that trick. {mistake.argument.text}"
    return [
        joined([opening, _instead(review, mistake, kept), undecided or None]),
        joined([_broke(review, mistake), argument, _ending(review, mistake)]),
        _hindsight(attempt, review.hindsight, mistake) if review.hindsight else "",
    ]


def _broke(review: Review, mistake: Mistake) -> str:
    """What the card made impossible, unless the loss that follows says just that."""
    broke, attempt = mistake.broke, review.attempt
    at_once = review.ending and review.ending.trick == mistake.trick
    only_goal = len(attempt.tasks) + len(attempt.rules.conditions) == 1
    ends_trick = not (mistake.step + 1) % attempt.seats
    if not broke or (at_once and (only_goal or ends_trick or broke.tasks == (mistake.card,))):
        return ""
    return f"After {mistake.card.words} there was no way {blocked_words(attempt, broke)}."


def _instead(review: Review, mistake: Mistake, kept: str) -> str:
    attempt, cards = review.attempt, mistake.instead
    if not cards:
        return "Which card would have been right depends on the reading."
    legal = Game(attempt.with_plays(attempt.plays[: mistake.step])).legal_cards()
    if review.doubt and review.doubt.example:
        return f"In every reading, {spoken(cards, 'or')} would have {kept}."
    losing = [card for card in legal if card not in cards]
    if len(cards) > max(3, 2 * len(losing)) and not (attempt.draw and mistake.trick == 1):
        if len(losing) == 1:
            return f"Any other card would have {kept}."
        if not mistake.undecided:
            return f"Any legal card but {spoken(losing, 'or')} would have {kept}."
    if len(cards) == 1 and len(legal) > 2 and not mistake.undecided:
        return f"Only {cards[0].words} would have {kept}."
    return f"{capitalised(spoken(cards, 'or'))} would have {kept}."


def _hindsight(attempt: Attempt, hindsight: Hindsight, mistake: Mistake) -> str:
    name, card = attempt.name(hindsight.player), hindsight.card
    # Of the cards that make the point, one that would really have worked is named if there is one.
    rivals = hindsight.better or [max(hindsight.wins, key=hindsight.share)]
    best = min(rivals, key=lambda rival: rival not in mistake.instead)
    played, other = (_how_many(hindsight, each) for each in (card, best))
    tried = counted(hindsight.deals, "deal" if hindsight.exact else "random deal")
    deals = f"of the {tried} that fit what {name} knew"
    compared = f"{best.words} keeps a win in {other} {deals}, {card.words} in {played}."
    if hindsight.judgement is Judgement.AVOIDABLE:
        if hindsight.fitting == 1:
            return f"It was avoidable: {name} could have worked out where every card was."
        anyway = f" In the real deal {best.words} would have lost too." * (
            best not in (*mistake.instead, *mistake.undecided)
        )
        return f"It was avoidable: {compared}{anyway}"
    if hindsight.judgement is Judgement.UNLUCKY:
        return f"It was unlucky: {card.words} keeps a win in {played} {deals}, and no other card does better."
    close = f"Whether {name} could have known is too close to call"
    if hindsight.share(best) == hindsight.share(card):
        return f"{close} on the {tried} tried."
    return f"{close}: {compared}"


def _how_many(hindsight: Hindsight, card: Card) -> str:
    wins = hindsight.wins[card]
    count = {0: "none", hindsight.deals: "all"}.get(wins, f"{wins:,}")
    return f"{count} (with {hindsight.undecided[card]} undecided)" if hindsight.undecided[card] else count


def _lost_to_draw(review: Review, first: FirstTrick) -> list[str]:
    attempt = review.attempt
    if len(attempt.plays) < attempt.seats:
        return ["With the draw that is given, this cannot be won. Another draw would leave a chance."]
    broke = first.broke and f"After the draw there was no way {blocked_words(attempt, first.broke)}."
    odds = f"Of {first.draws_tried} random draws after that trick, {first.draws_winning} leave a win."
    return [
        joined(
            [
                "The draw lost this one, not a card. Trick 1 left a chance, but once the cards were drawn "
                "no play could win.",
                odds if first.draws_winning else None,
            ]
        ),
        joined([broke, first.argument and first.argument.text, _ending(review)]),
    ]


def _doomed(review: Review, doom: Doom) -> list[str]:
    attempt = review.attempt
    if attempt.has_open_choices:
        what = "the open tasks" if attempt.tasks else "the role" + "s" * (len(attempt.rules.roles) > 1)
        opening = f"This deal is doomed, whoever takes {what}: no play wins it, even with every hand open."
    else:
        given = "With that draw, this" if attempt.draw else "This"
        opening = (
            f"{given} attempt was doomed before the first card: no play wins it, even with every hand open."
        )
    return [
        opening,
        joined([_blame(review, doom), _most(attempt, doom)]),
        _rescues(review, doom),
        _ending(review),
    ]


def _blame(review: Review, doom: Doom) -> str:
    if doom.argument and not review.attempt.tasks and len(review.attempt.rules.conditions) > 1:
        return doom.argument.text  # It names its own condition, which need not be the core's.
    core = doom.core and f"There was no way {blocked_words(review.attempt, doom.core)}."
    return joined([core, doom.argument and doom.argument.text])


def _most(attempt: Attempt, doom: Doom) -> str:
    if not doom.most_tasks or len(attempt.tasks) < 3:
        return ""
    left_out = spoken(task.card for task in attempt.tasks if task.card not in doom.most_tasks)
    most = f"{len(doom.most_tasks)} of the {len(attempt.tasks)} tasks"
    return f"At best {most} could have been done, by giving up {left_out}."


def _choice(attempt: Attempt) -> str:
    if not attempt.tasks:
        return "choice of roles"
    return "draft" if attempt.rules.owners is Owners.DRAFT else "sharing of tasks"


def _rescues(review: Review, doom: Doom) -> str:
    attempt, draft, distress, both = review.attempt, doom.draft, doom.distress, doom.both
    choice = _choice(attempt)
    passes = "other pass" if attempt.distress else "distress pass"
    if draft and draft.solution:
        changes = choice_changes(attempt, draft.solution)
        also = (
            distress
            and distress.solution
            and f"{capitalised(_pass(attempt, distress))} would have saved it too."
        )
        return joined([f"The {choice} lost it: the deal could have been won with {changes}.", also])
    drafts = draft and {
        Verdict.DOOMED: f"No other {choice} would have helped.",
        Verdict.UNKNOWN: f"Whether another {choice} would have helped was not settled in time.",
    }.get(draft.verdict)
    if distress and distress.solution:
        return joined([drafts, f"It could have been won with {_pass(attempt, distress)}."])
    if both and both.solution:
        return joined([drafts, f"It could have been won with {_pass(attempt, both)}."])
    if (last := both or distress) and last.verdict is Verdict.DOOMED:
        return f"Nothing would have saved it: {f'no other {choice}, and ' if draft else ''}no {passes}."
    if distress and distress.verdict is Verdict.DOOMED:
        return joined([drafts, f"No {passes} alone would have saved it."])
    return joined([drafts, distress and f"No {passes} that saves it was found, though there may be one."])


def _pass(attempt: Attempt, rescue: Rescue) -> str:
    assert rescue.solution
    changes = choice_changes(attempt, rescue.solution)
    luck = ", given a lucky draw" if rescue.solution.draw != attempt.draw else ""
    return f"{f'{changes}, and ' if changes else ''}{pass_changes(rescue.solution)}{luck}"
