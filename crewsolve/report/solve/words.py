"""What `solve` found, in sentences."""

from collections.abc import Iterator
from typing import TYPE_CHECKING

from crewsolve.analysis.solve.result import Chance, Result
from crewsolve.model.answer import Engine, Verdict
from crewsolve.model.attempt import Attempt
from crewsolve.model.choices import token_choices
from crewsolve.model.demands import unpredicted
from crewsolve.model.game import replay
from crewsolve.model.referee import Status
from crewsolve.model.setup import said
from crewsolve.model.tasks import card_tasks
from crewsolve.report.tasks import doing_words, rule_notes
from crewsolve.report.text import counted, duration, listing, percent

if TYPE_CHECKING:
    from crewsolve.analysis.review.explain import Argument

OPEN_HANDS = '"Winnable" means with every hand open: a real crew sees less.'
ENGINE_NAMES = {Engine.SEARCH: "the search", Engine.CPSAT: "CP-SAT"}


def title(result: Result) -> str:
    """The verdict in a word or three."""
    if result.verdict is Verdict.DOOMED and result.attempt.tricks and not result.disputed:
        return "Doomed from here"  # The deal itself may have been winnable.
    return "Disputed" if result.disputed else result.verdict.capitalize()


def headline(result: Result, *, distress: bool) -> list[str]:
    """The sentences that go with the verdict. `distress` says whether the solver was free to pass."""
    if result.disputed:
        return [dispute(result)]
    notes = rule_notes(result.attempt, doomed=result.verdict is Verdict.DOOMED)
    return [said(result.attempt, each) for each in _headline(result, distress)] + notes


def _headline(result: Result, distress: bool) -> list[str]:
    outcome = replay(result.attempt)
    if outcome.status is Status.WON:
        return [f"The mission is already won, in trick {outcome.trick}."]
    if outcome.status is Status.LOST:
        return [f"The mission was lost in trick {outcome.trick}: {outcome.reason}."]
    if result.verdict is Verdict.DOOMED:
        from crewsolve.analysis.review.explain import find_argument  # A batch has no use for it.

        argument = None if distress else find_argument(result.attempt)
        return [_doomed(result.attempt, distress), *(_argued(result.attempt, argument) if argument else [])]
    if result.solution:
        return list(_winnable(result, result.solution, distress))
    if result.verdict is Verdict.CHANCE:
        sentences = ["It depends on the draw after trick 1."]
    else:
        sentences = [f"Time ran out after {duration(result.seconds)}. A longer --timeout may settle it."]
    return sentences + ([_odds(result.chance)] if result.chance else [])


def _argued(attempt: Attempt, argument: "Argument") -> list[str]:
    """An argument names the tasks that are cards, and takes any other as known."""
    tasks = [task for task in attempt.tasks if task.card in argument.tasks]
    if len(card_tasks(tasks)) == len(tasks):
        return [argument.text]
    return [f"There is no way {doing_words(attempt, tasks)}.", argument.text]


def _winnable(result: Result, solution: Attempt, distress: bool) -> Iterator[str]:
    attempt = result.attempt
    how = " with the distress signal" if solution.distress != attempt.distress else ""
    if attempt.awaits_draw:
        yield f"The crew can win{how} whatever is drawn, with {_opening(solution)} as trick 1."
    else:
        still = "still " if attempt.tricks else ""
        given = ", given this draw" if attempt.draw and not attempt.tricks else ""
        yield f"The crew can {still}win{how}{given}."
    if distress and not how:
        yield "It needs no distress signal."
    if result.shortest is not None:
        tricks = counted(len(solution.tricks), "trick")
        draw = " after this first trick and draw" if attempt.awaits_draw else ""
        if result.shortest:
            yield f"The shortest win{draw} takes {tricks}."
        else:
            yield f"The shortest win found{draw} takes {tricks}; time ran out on the hunt for a shorter one."


def _doomed(attempt: Attempt, distress: bool) -> str:
    tried = {
        "token change": len(token_choices(attempt)) > 1,
        "choice of owners": any(task.owner is None for task in attempt.tasks),
        "choice of roles": len(attempt.roles) < len(attempt.rules.roles),
        "prediction": bool(unpredicted(attempt)),
        "distress pass": distress,
        "draw": attempt.awaits_draw,
    }
    choices = listing((choice for choice, was_open in tried.items() if was_open), "or")
    where = ", given this draw" if attempt.draw and not attempt.tricks else ""
    return f"No play wins{where}" + (f", with any {choices}." if choices else ".")


def _opening(attempt: Attempt) -> str:
    return " ".join(card.name for card in attempt.tricks[0])


def _odds(chance: Chance) -> str:
    draws = "draws sampled at random" if chance.sampled else "possible draws, all counted"
    share = ("about " if chance.sampled and 0.01 <= chance.share <= 0.99 else "") + percent(chance.share)
    return (
        f"The best first trick found is {_opening(chance.opening)}. "
        f"It leaves a win after {chance.winning:,} of {chance.draws:,} {draws}: {share}."
    )


def dispute(result: Result) -> str:
    return (
        f"The engines disagree: {ENGINE_NAMES[result.engine]} says {result.verdict}, "
        f"{_other_engine(result)} says {result.second_verdict}. Please report this fault in crewsolve."
    )


def provenance(result: Result) -> str:
    """Which engine answered, and what the other made of it."""
    if result.verdict is Verdict.UNKNOWN:
        return ""
    answered = f"Answered by {ENGINE_NAMES[result.engine]} in {duration(result.seconds)}"
    if result.second_verdict is Verdict.UNKNOWN:
        return f"{answered}; not verified, as {_other_engine(result)} ran out of time."
    return (
        f"{answered}; {_other_engine(result)} agrees."
        if result.second_verdict is result.verdict
        else f"{answered}."
    )


def _other_engine(result: Result) -> str:
    return ENGINE_NAMES[result.engine.other]


def shown_line(result: Result) -> Attempt | None:
    """The win to show: the solution, or else one from the best first trick."""
    return result.solution or (result.chance.example if result.chance else None)


def brief(result: Result) -> str:
    """What there is to say besides the verdict, for one line of a batch."""
    parts = []
    if solution := result.solution:
        proof = {None: "", True: " (shortest)", False: " (shortest found)"}[result.shortest]
        parts.append(counted(len(solution.tricks), "trick") + proof)
        if solution.distress != result.attempt.distress:
            parts.append("needs distress")
    elif chance := result.chance:
        parts.append(f"{percent(chance.share)} of {'sampled' if chance.sampled else 'all'} draws")
    if keeping := [
        card.name for card, verdict in (result.moves or {}).items() if verdict is Verdict.WINNABLE
    ]:
        parts.append(f"play {'/'.join(keeping)}")
    if result.second_verdict:
        agreed = result.second_verdict is result.verdict
        parts.append("verified" if agreed else f"{_other_engine(result)} says {result.second_verdict}")
    return ", ".join(parts)
