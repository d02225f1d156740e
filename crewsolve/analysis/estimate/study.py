"""What an estimate measures: the settings that decide every row."""

import math
import re
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from os import PathLike
from pathlib import Path
from typing import Any, NamedTuple, Self

from crewsolve.analysis.deals import check_playable
from crewsolve.analysis.estimate.drafts import Draft
from crewsolve.crew.evidence import checked_samples
from crewsolve.crew.weights import weights_id, weights_path
from crewsolve.formats.arguments import AnyMission, game_from, mission_from, of_game
from crewsolve.formats.mission_file import mission_fields
from crewsolve.model.games import DEEP_SEA, Edition
from crewsolve.model.mission import Difficulty, Mission, Target, game_of
from crewsolve.support.errors import BadInput

# One or more numbers: 4, "2-5", "3,5" or range(2, 6).
Numbers = int | str | Iterable[int | str]
# One or more missions: numbers as above, or anything else that stands for a mission.
Missions = AnyMission | Iterable[AnyMission]

_RANGE = re.compile(r"([0-9]{1,3})(?:\s*[-–]\s*([0-9]{1,3}))?")


class Cell(NamedTuple):
    """One goal for one player count."""

    goal: Target
    players: int

    @property
    def fields(self) -> dict[str, Any]:
        """How rows name the cell. `mission` is a number, a mission file's name, or None without one."""
        if isinstance(self.goal, int):
            return {"mission": None, "tasks": self.goal, "players": self.players}
        if isinstance(self.goal, Difficulty):
            mission, difficulty = None, self.goal.points
        else:
            mission, difficulty = self.goal.number or self.goal.name, self.goal.difficulty
            if self.goal.game is not DEEP_SEA:
                return {"mission": mission, "tasks": self.goal.tasks, "players": self.players}
        # The number of tasks differs from deal to deal.
        fields = {"mission": mission, "tasks": None, "difficulty": difficulty, "players": self.players}
        return {"game": str(DEEP_SEA), **fields}


class HiddenCrew(NamedTuple):
    """The bots that play a study's deals."""

    samples: int
    weights: str  # Their checksum, so that one file never has rows of two crews.
    radio: bool = True

    @property
    def fields(self) -> dict[str, Any]:
        return {"samples": self.samples, "weights": self.weights, **({} if self.radio else {"radio": False})}


@dataclass(frozen=True, slots=True)
class Study:
    goals: tuple[Target, ...]
    players: tuple[int, ...]
    drafts: tuple[Draft, ...]
    seed: int
    distress: bool
    forgiveness: bool
    challenge: bool
    timeout: float | None  # Seconds for each verdict, and for each walk.
    hidden: HiddenCrew | None = None  # Without it the deals are solved with open hands.

    @classmethod
    def of(
        cls,
        mission: Missions | None,
        tasks: Numbers | None,
        players: Numbers,
        draft: str | Iterable[str] | None,
        *,
        seed: int = 0,
        distress: bool = False,
        forgiveness: bool = False,
        challenge: bool = False,
        timeout: float | None = None,
        crew: str = "open",
        samples: int = 0,
        radio: bool = True,
        game: str | None = None,
        difficulty: Numbers | None = None,
    ) -> Self:
        """A study from settings as people give them. Raises BadInput if they make none."""
        difficulties = list(map(Difficulty, _numbers(difficulty, "difficulty points")))
        edition = game_from(game, has_difficulty=bool(difficulties))
        listed: list[Target] = [
            *_missions(mission, edition),
            *(of_game(count, edition) for count in _numbers(tasks, "tasks")),
            *(of_game(each, edition) for each in difficulties),
        ]
        goals = tuple(dict.fromkeys(listed))
        counts = tuple(sorted(set(_numbers(players, "players"))))
        if not isinstance(seed, int):
            raise BadInput(f"The seed must be a whole number, not {seed!r}.")
        if timeout is not None and not timeout >= 0:
            raise BadInput(f"The timeout must be a number of seconds, not {timeout}.")
        timeout = None if timeout == math.inf else timeout
        hidden = _hidden_crew(crew, samples, forgiveness, radio)
        drafts = _drafts((Draft.BEST if hidden else "all") if draft is None else draft)
        timeout = None if hidden else timeout  # The crew's effort is counted in samples.
        study = cls(goals, counts, drafts, seed, distress, forgiveness, challenge, timeout, hidden)
        study._check()
        return study

    @property
    def game(self) -> Edition:
        return game_of(self.goals[0])

    @property
    def cells(self) -> list[Cell]:
        return [Cell(goal, players) for goal in self.goals for players in self.players]

    @property
    def walked_drafts(self) -> list[Draft]:
        """The drafts whose forgiveness is measured. `best` has none: it is any draft that wins."""
        return [draft for draft in self.drafts if self.forgiveness and draft is not Draft.BEST]

    @property
    def settings(self) -> dict[str, Any]:
        """As JSON data. A user's mission is spelled out, so that an edit to its file shows."""
        missions = [goal for goal in self.goals if isinstance(goal, Mission)]
        difficulties = [goal.points for goal in self.goals if isinstance(goal, Difficulty)]
        return {
            **({"game": str(DEEP_SEA), "difficulty": difficulties} if self.game is DEEP_SEA else {}),
            "mission": [mission.number or mission_fields(mission) for mission in missions],
            "tasks": [goal for goal in self.goals if isinstance(goal, int)],
            "players": list(self.players),
            "draft": [draft.value for draft in self.drafts],
            "seed": self.seed,
            "distress": self.distress,
            "forgiveness": self.forgiveness,
            "challenge": self.challenge,
            "timeout": self.timeout,
            **({"crew": "hidden", **self.hidden.fields} if self.hidden else {}),
        }

    def _check(self) -> None:
        if not self.goals:
            raise BadInput("There is nothing to estimate.", hint="Give a mission, tasks or a difficulty.")
        if len(set(map(game_of, self.goals))) > 1:
            hint = "A number is a mission of Planet Nine, unless the game is given."
            raise BadInput("These missions are of two games. Take one game at a time.", hint=hint)
        if not self.players or not self.drafts:
            raise BadInput(f"No {'draft' if self.players else 'player count'} is given.")
        if self.forgiveness and not self.walked_drafts:
            raise BadInput(
                "Forgiveness needs settled owners, and the best draft leaves them to the solver.",
                hint="Add the random or the sensible draft.",
            )
        names = [goal.name for goal in self.goals if isinstance(goal, Mission) and not goal.number]
        if twice := [name for name in names if names.count(name) > 1]:
            raise BadInput(f"Two missions are called {twice[0]!r}.", hint="Give each its own name field.")
        for goal, players in self.cells:
            try:
                check_playable(goal, players, challenge=self.challenge)
            except BadInput as error:
                if isinstance(goal, Mission) and not goal.number:
                    error.place = f"{goal.title}, {players} players"
                raise


def _hidden_crew(crew: str, samples: int, forgiveness: bool, radio: bool) -> HiddenCrew | None:
    if crew not in ("open", "hidden"):
        raise BadInput(f"There is no crew {crew!r}.", hint="There are open and hidden.")
    if crew == "open":
        if samples:
            raise BadInput("Samples are for the hidden-hand crew.", hint="Add --crew hidden.")
        if not radio:
            raise BadInput("With open hands the radio changes nothing.", hint="Add --crew hidden.")
        return None
    if forgiveness:
        raise BadInput("Forgiveness is a measure of open hands.", hint="Leave it or the hidden crew out.")
    return HiddenCrew(checked_samples(samples), weights_id(weights_path()), bool(radio))


def _items(given: object) -> Iterator[object]:
    """The members of a list, whether it is a Python one, text with commas, or both."""
    if isinstance(given, str) and "," in given and not _is_file(given):
        yield from (part.strip() for part in given.split(",") if part.strip())
    elif isinstance(given, Iterable) and not isinstance(given, str | Mapping):
        for item in given:
            yield from _items(item)
    elif given is not None:
        yield given


def _is_file(text: str) -> bool:
    try:
        return Path(text).is_file()
    except OSError:  # A long list is too long for a file name.
        return False


def _range(item: object) -> range | None:
    """The numbers that 7 or "3-7" stands for."""
    if not (found := _RANGE.fullmatch(str(item).strip())):
        return None
    first, last = int(found[1]), int(found[2] or found[1])
    if first > last:
        raise BadInput(f"The range {found[0]} runs backwards.", hint=f"Write {last}-{first}.")
    return range(first, last + 1)


def _numbers(given: Numbers | None, what: str) -> Iterator[int]:
    for item in _items(given):
        if (numbers := _range(item)) is None:
            raise BadInput(f"{item!r} is not a number of {what}.", hint="Write 4, 3,5 or 2-5.")
        yield from numbers


def _missions(given: Missions | None, game: Edition | None) -> Iterator[Mission]:
    for item in _items(given):
        if isinstance(item, Mission | Mapping | PathLike):
            yield mission_from(item, game)
        else:
            yield from (mission_from(each, game) for each in _range(item) or [str(item)])


def _drafts(given: str | Iterable[str]) -> tuple[Draft, ...]:
    names = [str(item).lower() for item in _items(given)]
    if strange := [name for name in names if name not in [*Draft, "all"]]:
        raise BadInput(f"There is no draft {strange[0]!r}.", hint="There are random, sensible and best.")
    return tuple(draft for draft in Draft if draft in names or "all" in names)
