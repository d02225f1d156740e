"""The mission log in sentences, for the terminal and the app alike."""

from collections import Counter
from collections.abc import Sequence

from crewsolve.analysis.logbook.rows import LogRow, PlayerLog
from crewsolve.analysis.review.findings import Cause
from crewsolve.analysis.review.judgements import Judgement
from crewsolve.model.games import PLANET_NINE
from crewsolve.model.words import counted, in_person, listing
from crewsolve.report.text import capitalised

MOST_POINTERS = 3  # To the cards that are worth a second look, in one player's line.

# For each cause: its JSON field, its column, and its words after a count.
CAUSES = {
    Cause.DEAL: ("doomed", "Deal", "to the deal"),
    Cause.DRAFT: ("draft", "Draft", "to the choice of tasks or {}"),
    Cause.PASS: ("pass", "Pass", "to the distress pass"),
    Cause.DRAW: ("draw", "Draw", "to the draw"),
    Cause.PLAY: ("misplayed", "Play", "in the play"),
    Cause.UNKNOWN: ("unexplained", "Unknown", "unexplained"),
}


def player_words(player: PlayerLog) -> str:
    """What the player brought to the crew comes first, and only a clearly avoidable card is pointed out."""
    deeds = [f"played {counted(player.attempts, 'attempt')}"]
    deeds += [f"shared in {counted(player.won, 'win')}"] * bool(player.won)
    deeds += [f"brought home {counted(player.tasks_done, 'task')}"] * bool(player.tasks_done)
    sentences = [f"{player.name} {listing(deeds)}."]
    if player.unlucky:
        sentences.append(f"{_were(player.unlucky, 'sound card', 'sound cards')} just unlucky.")
    if count := len(player.avoidable):
        latest = [f"trick {trick} of {place}" for place, trick in player.avoidable[-MOST_POINTERS:] if place]
        pointers = f"{', most lately' * (count > len(latest))}: {'; '.join(latest)}" if latest else ""
        sentences.append(f"{counted(count, 'card')} may be worth a second look{pointers}.")
    return " ".join([in_person(sentences[0], [player.name]), *sentences[1:]])


def losses_of(rows: Sequence[LogRow]) -> Counter[Cause]:
    return sum((row.losses for row in rows), Counter())


def totals(rows: Sequence[LogRow]) -> list[str]:
    """The sentences above the log."""
    losses = losses_of(rows)
    won, attempts = sum(row.won for row in rows), sum(row.attempts for row in rows)
    score = sum(row.score for row in rows)
    missions = counted(won, "mission") if won else "no mission"
    sentences = [f"{missions} won in {counted(attempts, 'attempt')}, for a score of {score:,}."]
    if losses:
        parts = [f"{losses[cause]} {words}" for cause, (_, _, words) in CAUSES.items() if losses[cause]]
        chosen = "roles" if rows[0].game is PLANET_NINE else "predictions"
        sentences.append(f"Losses: {listing(parts).format(chosen)}.")
    misplays: Counter[Judgement] = sum((row.misplays for row in rows), Counter())
    if misplays:
        parts = [f"{misplays[judgement]} {judgement}" for judgement in Judgement if misplays[judgement]]
        if unjudged := losses[Cause.PLAY] - misplays.total():
            parts.append(f"{unjudged} not judged")
        sentences.append(f"The losing cards, by what their players knew: {listing(parts)}.")
    if bare := sum(row.without_tricks for row in rows):
        sentences.append(f"{_were(bare, 'loss', 'losses')} recorded without tricks.")
    if unfinished := sum(row.unfinished for row in rows):
        sentences.append(f"{_were(unfinished, 'attempt', 'attempts')} not recorded to the end.")
    return list(map(capitalised, sentences))


def _were(count: int, one: str, several: str) -> str:
    return f"1 {one} was" if count == 1 else f"{count:,} {several} were"
