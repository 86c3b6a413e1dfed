"""Try a student's function against a reference, and say what is off."""

import linecache
from collections.abc import Callable, Collection, Mapping, Sequence
from copy import deepcopy
from dataclasses import dataclass, field
from inspect import signature, unwrap
from traceback import walk_tb
from typing import Any

import numpy as np

from linbook.exercises.forbidding import ForbiddenCall
from linbook.language import tr

Function = Callable[..., Any]


@dataclass(frozen=True, repr=False)
class Verdict:
    """The outcome of a check; it prints as its message."""

    passed: bool
    message: str

    def __repr__(self) -> str:
        return self.message


@dataclass(frozen=True)
class Exercise:
    """A reference solution, the argument tuples to try, and the mistakes worth naming.

    `mistakes` maps a piece of advice to a function that makes that mistake. `forbidden` holds
    the rules for `forbidding`, which bind a student but not the functions given here.
    """

    solution: Function
    cases: Sequence[tuple[Any, ...]]
    mistakes: Mapping[str, Function] = field(default_factory=dict)
    forbidden: Collection[str] = ()

    def judge(self, attempt: Function) -> Verdict:
        """Run the attempt on each case, and report the first that fails."""
        for case in self.cases:
            try:
                fault = self._fault(attempt, case)
            except NotImplementedError:
                return Verdict(False, tr("Not attempted yet: fill in the function and run again."))
            except ForbiddenCall as call:
                message = tr("This exercise asks you to do without {name}. Try that step yourself.")
                return Verdict(False, "✗ " + message.format(name=call))
            if fault:
                names = signature(self.solution).parameters
                given = [f"  {name} = {_show(x)}" for name, x in zip(names, case, strict=False)]
                return Verdict(False, "\n".join(["✗ " + fault, tr("The input was:"), *given]))
        return Verdict(True, "✓ " + tr("Correct on all {n} inputs.").format(n=len(self.cases)))

    def _fault(self, attempt: Function, case: tuple[Any, ...]) -> str | None:
        arguments = deepcopy(case)
        try:
            with np.errstate(all="ignore"):
                answer = attempt(*arguments)
        except (NotImplementedError, ForbiddenCall):
            raise
        except Exception as error:  # whatever the student's code raises is feedback
            return _describe(error, attempt)
        if answer is None:
            return tr("Your function returned None. Is a return statement missing?")
        if not all(map(np.array_equal, arguments, case)):
            return tr("Your function changed its input. Work on a copy.")
        try:
            answer = np.asarray(answer, dtype=float)
        except (TypeError, ValueError):
            return tr("Expected numbers, but got {got}.").format(got=repr(answer))
        expected = np.asarray(self.solution(*case), dtype=float)
        if _agree(answer, expected):
            return None
        return "\n".join([_difference(answer, expected), *self._advice(attempt)])

    def _advice(self, attempt: Function) -> list[str]:
        """Name only a mistake that explains every answer: one may agree by chance."""
        answers = [_run(attempt, case) for case in self.cases]
        return [
            advice
            for advice, mistake in self.mistakes.items()
            if all(map(_agree, answers, (_run(mistake, case) for case in self.cases)))
        ]


def _run(function: Function, case: tuple[Any, ...]) -> Any:
    """A possibly mistaken answer. An error, an overflow and 0/0 all give nan."""
    try:
        with np.errstate(all="ignore"):
            answer = np.asarray(function(*deepcopy(case)), dtype=float)
    except Exception:
        return np.array(np.nan)
    return answer if np.isfinite(answer).all() else np.array(np.nan)


def _agree(answer: Any, expected: Any) -> bool:
    return answer.shape == expected.shape and np.allclose(
        answer, expected, rtol=1e-7, atol=1e-9, equal_nan=True
    )


def _describe(error: Exception, attempt: Function) -> str:
    """The error's type and message, and the last of the student's own lines to run."""
    summary = f"{type(error).__name__}: {error}".removesuffix(": ")
    message = tr("Your function raised {error}").format(error=summary)
    names = getattr(unwrap(attempt), "__globals__", None)
    own = [(frame, n) for frame, n in walk_tb(error.__traceback__) if frame.f_globals is names]
    if not own:  # the call itself failed, as with too few parameters
        return message
    frame, n = own[-1]
    code = linecache.getline(frame.f_code.co_filename, n).strip()
    place = tr("Line {n}, in {function}: {code}")
    return message + "\n" + place.format(n=n, function=frame.f_code.co_name, code=code)


def _difference(answer: Any, expected: Any) -> str:
    if answer.shape != expected.shape:
        message = tr("Expected an array of shape {expected}, but got shape {got}.")
        return message.format(expected=expected.shape, got=answer.shape)
    message = tr("Expected {expected}, but got {got}.")
    return message.format(expected=_show(expected), got=_show(answer))


def _show(value: Any) -> str:
    text = np.array2string(np.asarray(value), precision=7, threshold=24, separator=", ")
    return " ".join(text.split())
