"""The sentences for a loss in the play: the card, what it broke, and whether its player could know."""

from crewsolve.analysis.review.findings import Mistake, Review
from crewsolve.analysis.review.judgements import MARGIN, Hindsight, Judgement
from crewsolve.model.attempt import Attempt
from crewsolve.model.cards import Card
from crewsolve.model.demands import unpredicted
from crewsolve.model.game import Game
from crewsolve.model.referee import Status
from crewsolve.model.view import seen_by
from crewsolve.model.words import counted, spoken
from crewsolve.report.review.moments import caveat
from crewsolve.report.review.phrases import blocked_words, cards_that, joined, play_words
from crewsolve.report.text import percent


def mistake_paragraphs(review: Review, mistake: Mistake, ending: str) -> list[str]:
    """`ending` says how the loss showed. It goes with the card that brought it about."""
    attempt, second = review.attempt, review.second_mistake
    blind = bool(review.first_trick) or attempt.awaits_draw
    when = f"in trick {mistake.trick}, when {play_words(attempt, mistake.seat, mistake.card)}"
    if blind:
        opening = f"This deal had a chance, but it went {when}. No draw could have saved it after that."
    elif review.outcome is Status.UNFINISHED and not review.slip:
        opening = f"The mission is not over, but it can no longer be won. The win slipped away {when}."
    else:
        opening = f"This deal could have been won. The win slipped away {when}."
    instead = _instead(review, mistake, "would have left a chance" if blind else "would have kept the win")
    undecided = mistake.undecided and f"Time ran out on {spoken(mistake.undecided)}."
    argument = mistake.argument and f"Take the hands after that trick. {mistake.argument.text}"
    paragraphs = [
        joined([opening, instead, undecided]),
        joined([_broke(review, mistake), argument, not second and ending]),
        joined([_secret(attempt, mistake), _could_they_have_known(attempt, review.hindsight)]),
    ]
    if second and second.broke:
        card = play_words(attempt, second.seat, second.card)
        harm = f"after which there was no way {blocked_words(attempt, second.broke)}"
        opening = f"A second card did separate harm. In trick {second.trick} {card}, {harm}."
        paragraphs += [
            joined([opening, _instead(review, second, "would have kept that open"), ending]),
            joined([_secret(attempt, second), _could_they_have_known(attempt, review.second_hindsight)]),
        ]
    return paragraphs


def legal_for_player(attempt: Attempt, step: int) -> list[Card] | None:
    """The legal cards after `step` cards, or None while a recorded draw rules out some of them."""
    if attempt.draw and step < attempt.seats:
        return None
    return Game(attempt.with_plays(attempt.plays[:step])).legal_cards()


def _instead(review: Review, mistake: Mistake, deed: str) -> str:
    if not mistake.instead:
        return "Which card would have been right depends on the reading."
    if review.doubt and review.doubt.example:
        return f"In every reading, {spoken(mistake.instead, 'or')} {deed}."
    legal = legal_for_player(review.attempt, mistake.step)
    if legal and len(legal) - 1 == len(mistake.instead) > 3:
        return f"Any other card {deed}."
    unsure = bool(mistake.undecided) or mistake is review.second_mistake
    return cards_that(deed, mistake.instead, legal, undecided=unsure)


def _broke(review: Review, mistake: Mistake) -> str:
    """What the card made impossible, unless the loss that follows says just that."""
    broke, attempt = mistake.broke, review.attempt
    at_once = review.ending and review.ending.trick == mistake.trick and not review.second_mistake
    only_goal = len(attempt.tasks) + len(attempt.rules.conditions) == 1
    ends_trick = not (mistake.step + 1) % attempt.seats
    if not broke or (at_once and (only_goal or ends_trick or broke.tasks == (mistake.card,))):
        return ""
    return f"After {mistake.card.words} there was no way {blocked_words(attempt, broke)}."


def _secret(attempt: Attempt, mistake: Mistake) -> str:
    """Nobody can be expected to play for a number that they were not told."""
    view = seen_by(attempt, mistake.seat)
    for card, owner, _ in unpredicted(view):
        if (
            mistake.broke
            and card in mistake.broke.tasks
            and card in attempt.predictions
            and owner is not None
        ):
            return (
                f"{attempt.name(owner)}'s prediction was secret, and {view.name(view.seat)} was not told it."
            )
    return ""


def _could_they_have_known(attempt: Attempt, hindsight: Hindsight | None) -> str:
    if not hindsight:
        return ""
    name, card, rival = attempt.name(hindsight.player), hindsight.card, hindsight.rival
    tried = counted(hindsight.deals, "deal" if hindsight.exact else "random deal")
    deals = f"of the {tried} that fit what {name} knew"
    if hindsight.hopeless_when_open:
        most = _how_many(hindsight, max(hindsight.wins, key=hindsight.share))
        return f"It was nearly hopeless already: even the best card keeps a win in {most} {deals}."
    if hindsight.fitting == 1 and hindsight.judgement is Judgement.AVOIDABLE:
        return f"It was avoidable: {name} could have worked out where every card was."
    if hindsight.cleared_by_count:
        played, other = (_how_many(hindsight, each) for each in (card, rival))
        evidence = f"{rival.words} keeps a win in {other} {deals}, {card.words} in {played}."
    else:
        played, other = (percent(hindsight.comparison.chance(each)) for each in (card, rival))
        evidence = f"from what {name} knew, a bot crew wins {other} after {rival.words}, "
        evidence += f"and {played} after {card.words}."
        if hindsight.nearly_hopeless:
            return f"With hidden hands it was nearly hopeless already: {evidence}"
    if hindsight.judgement is Judgement.TOO_CLOSE:
        doubt = not hindsight.cleared_by_count and _why_too_close(hindsight, deals)
        return joined([f"Whether {name} could have known is too close to call: {evidence}", doubt])
    return f"It was {hindsight.judgement}: {evidence}"


def _why_too_close(hindsight: Hindsight, deals: str) -> str:
    """Where the two figures alone would seem to say more."""
    comparison, card, rival = hindsight.comparison, hindsight.card, hindsight.rival
    if not comparison.well_sampled:
        return "Those figures rest on too few deals."
    if comparison.chance(rival) - comparison.chance(card) < MARGIN:
        return f"A gap of under {100 * MARGIN:.0f} points is not held against anyone."
    if not comparison.better:
        return "On fresh deals that gap was within noise."
    played, other = (_how_many(hindsight, each) for each in (card, rival))
    by_count = (
        f"But with open hands {rival.words} keeps a win in {other} {deals}, and {card.words} in {played}."
    )
    return caveat(comparison) or by_count


def _how_many(hindsight: Hindsight, card: Card) -> str:
    wins = hindsight.wins[card]
    count = {0: "none", hindsight.deals: "all"}.get(wins, f"{wins:,}")
    return f"{count} (with {hindsight.undecided[card]} undecided)" if hindsight.undecided[card] else count
