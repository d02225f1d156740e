"""The public functions of the hidden-hand crew. They check their arguments, then call the analysis."""

from collections.abc import Mapping
from os import PathLike

from crewsolve.analysis.advise.advice import Advice, Played, WinRate
from crewsolve.analysis.advise.advising import advise_view
from crewsolve.analysis.advise.playing import play_valid
from crewsolve.analysis.advise.win_rate import measure
from crewsolve.analysis.deals import check_playable, deal
from crewsolve.crew.evidence import DEFAULT_SAMPLES, checked_samples
from crewsolve.formats.arguments import AnyMission, checked_attempt, entry_from, goal_from
from crewsolve.formats.files import Entry
from crewsolve.formats.parts import seat_named
from crewsolve.model.attempt import Attempt
from crewsolve.model.turns import Bot
from crewsolve.model.validation import validate_view
from crewsolve.model.view import View
from crewsolve.records.record import Record
from crewsolve.report.advise.words import advice_text
from crewsolve.support.errors import BadInput

Bots = Mapping[int, Bot] | Mapping[str, Bot]


def advise(
    view: View | Attempt | str | PathLike[str],
    seat: int | str | None = None,
    *,
    samples: int = DEFAULT_SAMPLES,
    seed: int = 0,
    distress: bool = False,
) -> Advice:
    """What one player should choose now, from what that player can see. Raises BadInput.

    Give a View, or an Attempt and a `seat`; or either as text, or the path of a file with it.
    Each choice is played out on up to `samples` deals that fit the view; 0 is the policy alone.
    """
    if isinstance(view, View):
        validate_view(view)
        entry = Entry.of("", view)
    else:
        entry = (
            Entry.of("", Record.of(checked_attempt(view))) if isinstance(view, Attempt) else entry_from(view)
        )
    seen = entry.seen_by(None if seat is None else str(seat))
    advice = advise_view(seen, samples=checked_samples(samples), seed=seed, distress=distress)
    advice.text = advice_text(advice)
    return advice


def play(
    attempt: Attempt,
    bots: Bots | None = None,
    *,
    samples: int = DEFAULT_SAMPLES,
    seed: int = 0,
    distress: bool = False,
) -> Played:
    """Finish the attempt with hidden hands: its `outcome`, and the whole `attempt`. Raises BadInput.

    `bots` maps seats or names to players of your own. The crew has the other seats.
    """
    seated = _seated(checked_attempt(attempt), bots)
    return play_valid(attempt, seated, samples=checked_samples(samples), seed=seed, distress=distress)


def win_rate(
    bots: Bots | None = None,
    mission: AnyMission | None = None,
    *,
    tasks: int | None = None,
    players: int = 4,
    games: int = 1000,
    seed: int = 0,
    samples: int = 0,
    distress: bool = False,
    challenge: bool = False,
    game: str | None = None,
    difficulty: int | None = None,
) -> WinRate:
    """How often `bots`, with the crew in the other seats, win deals that are named as for `deal`."""
    goal = goal_from(mission, tasks, difficulty, game)
    check_playable(goal, players, challenge=challenge)
    if not isinstance(games, int) or games < 1:
        raise BadInput(f"The number of games must be a whole number from 1 up, not {games!r}.")
    seated = _seated(deal(goal, players, seed, challenge=challenge), bots)
    samples = checked_samples(samples)
    return measure(
        goal, players, seated, games=games, seed=seed, samples=samples, distress=distress, challenge=challenge
    )


def _seated(attempt: Attempt, bots: Bots | None) -> dict[int, Bot]:
    seated = {seat_named(attempt, str(seat)): bot for seat, bot in (bots or {}).items()}
    if attempt.jarvis and attempt.jarvis.seat in seated:
        raise BadInput("JARVIS cannot have a bot.", hint="The commander's bot chooses for it.")
    return seated
