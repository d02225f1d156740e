"""What a player could learn, said kindly: as a thing to try, never as a fault."""

from typing import Any

from crewsolve.analysis.logbook.lessons import Example, Habit, Lesson
from crewsolve.model.games import Edition
from crewsolve.report.text import percent

HEADING = "What each player could learn"
BASIS = (
    "Only choices that were clearly costly from what the player knew count, and only kinds that came up in "
    "two attempts or more. The chances are those of a crew of bots."
)

# A title, and a thing to try.
_ADVICE = {
    Habit.PICK: ("Picking tasks", "Before you pick, ask which of your cards would do each task."),
    Habit.SIGNAL: ("Choosing a signal", "Show the card that a partner most needs to know about."),
    Habit.TASK_TOO_SOON: (
        "Waiting with a task card",
        "A task card can often wait until its owner is sure to take it.",
    ),
    Habit.TASK_HELD_BACK: (
        "Taking the moment for a task card",
        "A good chance to play a task card may not come again.",
    ),
    Habit.ROCKET_SPENT: ("Saving rockets", "Before you play a rocket, ask what it could do later."),
    Habit.ROCKET_HELD_BACK: (
        "Using rockets in time",
        "A rocket that stays in hand may have to win a trick that you do not want.",
    ),
    Habit.LEAD_COLOUR: (
        "Choosing the colour to lead",
        "Ask who will win the trick, and who will have to give up a card that matters.",
    ),
    Habit.DISCARD: (
        "Choosing a discard",
        "A discard is a free chance to shed the card that is most in the way.",
    ),
    Habit.OVERTAKING: (
        "Letting a trick go",
        "Before you overtake, ask whether a partner has more use for the trick.",
    ),
    Habit.DUCKING: ("Taking a trick", "Winning a trick yourself can help the crew more than staying low."),
    Habit.TOO_HIGH: (
        "Playing lower",
        "Where two cards of a suit will do, think about keeping the higher one.",
    ),
    Habit.TOO_LOW: (
        "Playing higher",
        "Where two cards of a suit will do, think about keeping the lower one.",
    ),
}


def lesson_title(lesson: Lesson, game: Edition) -> str:
    return game.says(_ADVICE[lesson.habit][0])


def lesson_advice(lesson: Lesson, game: Edition) -> str:
    return game.says(_ADVICE[lesson.habit][1])


def example_words(example: Example) -> str:
    """It leaves out the place."""
    when = {Habit.PICK: "In the draft", Habit.SIGNAL: f"Before trick {example.trick}"}
    better = f"{example.better} would have given {percent(example.better_chance)}"
    chosen = f"{example.chosen} gave {percent(example.chance)}"
    return f"{when.get(example.habit, f'In trick {example.trick}')}, {better}, where {chosen}."


def lesson_to_json(lesson: Lesson, game: Edition, examples: list[Example]) -> dict[str, Any]:
    """With only `examples` of the lesson's."""
    return {
        "kind": str(lesson.habit),
        "title": lesson_title(lesson, game),
        "advice": lesson_advice(lesson, game),
        "times": len(lesson.examples),
        "examples": [
            {"place": each.place, "trick": each.trick, "step": each.step, "text": example_words(each)}
            for each in examples
        ],
    }
