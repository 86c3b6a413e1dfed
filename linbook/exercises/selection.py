"""The exercises of Section 3.4."""

from linbook.exercises.answers import Question
from linbook.exercises.checking import Exercise


def exercises() -> dict[str, Exercise]:
    return {}


def questions() -> dict[str, list[Question]]:
    return {}
