"""Checks for the coding exercises and for the answers to the compute exercises.

Each section's module has `exercises()`, which maps the name of the function that a student is
asked to write to its `Exercise`.
"""

from linbook.exercises import (
    background,
    descent,
    evaluation,
    lasso,
    least_squares,
    logistic,
    ridge,
    softmax,
    standardisation,
)
from linbook.exercises.answers import check_answers
from linbook.exercises.checking import Exercise, Function, Verdict
from linbook.exercises.forbidding import forbidding

__all__ = ["all_exercises", "check", "check_answers"]

_SECTIONS = (
    background,
    descent,
    least_squares,
    ridge,
    lasso,
    logistic,
    softmax,
    standardisation,
    evaluation,
)


def all_exercises() -> dict[str, Exercise]:
    """Every coding exercise by name, with its feedback in the current language."""
    return {name: e for section in _SECTIONS for name, e in section.exercises().items()}


def check(attempt: Function) -> Verdict:
    """Try a solution to a coding exercise on several inputs, and say what is off.

    The function's name selects the exercise, so keep the name that the starter cell gives it.
    A solution that calls a function which the exercise rules out is refused.

    Examples
    --------
    >>> from linbook.exercises import check
    >>> def ridge_by_svd(X, y, lam):
    ...     raise NotImplementedError
    >>> check(ridge_by_svd)
    Not attempted yet: fill in the function and run again.
    """
    exercises = all_exercises()
    name = getattr(attempt, "__name__", None)
    if name not in exercises:
        raise ValueError(
            f"check takes the exercise's function itself, under one of the names "
            f"{', '.join(sorted(exercises))}; it got {name or attempt!r}"
        )
    exercise = exercises[name]
    return exercise.judge(forbidding(exercise.forbidden, attempt))
