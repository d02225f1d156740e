"""What each player could learn, as the logbook shows it."""

from collections.abc import Sequence
from typing import TypedDict

from crewsolve.analysis.logbook.lessons import Lesson
from crewsolve.analysis.logbook.rows import PlayerLog
from crewsolve.model.games import Edition
from crewsolve.report.review import lessons as words
from crewsolve.report.text import plain

MOST_EXAMPLES = 5  # The latest.


class ExampleData(TypedDict):
    name: str  # Of the attempt.
    title: str
    step: int
    words: str


class LessonData(TypedDict):
    title: str
    advice: str
    times: int
    examples: list[ExampleData]


class LearnerData(TypedDict):
    name: str
    lessons: list[LessonData]


class LearningData(TypedDict):
    heading: str
    basis: str
    players: list[LearnerData]


def learning_data(players: Sequence[PlayerLog], game: Edition, titles: dict[str, str]) -> LearningData | None:
    """`titles` has words for each attempt's name. None if no kind of choice has recurred."""

    def lesson_data(lesson: Lesson) -> LessonData:
        return {
            "title": words.lesson_title(lesson, game),
            "advice": words.lesson_advice(lesson, game),
            "times": len(lesson.examples),
            "examples": [
                {
                    "name": each.place,
                    "title": titles[each.place],
                    "step": each.step,
                    "words": plain(words.example_words(each)),
                }
                for each in reversed(lesson.examples[-MOST_EXAMPLES:])
            ],
        }

    learners: list[LearnerData] = [
        {"name": plain(player.name), "lessons": list(map(lesson_data, player.lessons))}
        for player in players
        if player.lessons
    ]
    return {"heading": words.HEADING, "basis": words.BASIS, "players": learners} if learners else None
