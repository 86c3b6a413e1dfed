"""Try a student's function against a reference, and say what is off."""

import io
import linecache
from collections.abc import Callable, Collection, Mapping, Sequence
from contextlib import redirect_stderr, redirect_stdout
from copy import deepcopy
from dataclasses import dataclass, field
from inspect import signature, unwrap
from traceback import walk_tb
from typing import Any

import numpy as np

from linbook.exercises.forbidding import LOOP, ForbiddenCall
from linbook.language import tr

Function = Callable[..., Any]
_PRINTED_LINES, _PRINTED_CHARACTERS = 20, 2000


@dataclass(frozen=True, repr=False)
class Verdict:
    """The outcome of a check; it prints as its message. `name` is that of the function checked."""

    passed: bool
    message: str
    name: str = ""

    def __repr__(self) -> str:
        return self.message


class _Printed(io.StringIO):
    """The beginning of what an attempt prints, short enough to leave the verdict in sight."""

    def write(self, text: str) -> int:
        return super().write(text) if self.tell() <= _PRINTED_CHARACTERS else len(text)

    def show(self) -> None:
        text = self.getvalue()
        kept = "".join(text[:_PRINTED_CHARACTERS].splitlines(keepends=True)[:_PRINTED_LINES])
        if text:
            print(tr("Your function printed, on the last input tried:"))
            print(kept.rstrip() + ("" if kept == text else "\n…"))


@dataclass(frozen=True)
class Exercise:
    """A reference solution, the argument tuples to try, and the mistakes worth naming.

    `mistakes` maps a piece of advice to a function that makes that mistake. `forbidden` holds
    the rules for `forbidding`, which bind a student but not the functions given here. With
    `keeps_input` the arguments must stay unchanged. The exercise's text states every such rule.
    """

    solution: Function
    cases: Sequence[tuple[Any, ...]]
    mistakes: Mapping[str, Function] = field(default_factory=dict)
    forbidden: Collection[str] = ()
    keeps_input: bool = False

    def judge(self, attempt: Function) -> Verdict:
        """Run the attempt on each case, and report the first that fails."""
        for case in self.cases:
            with redirect_stdout(_Printed()) as printed, redirect_stderr(printed):
                failure = self._failure(attempt, case)
            if failure:
                break
        printed.show()
        success = "✓ " + tr("Correct on all {n} inputs.").format(n=len(self.cases))
        return Verdict(not failure, failure or success)

    def _failure(self, attempt: Function, case: tuple[Any, ...]) -> str | None:
        try:
            fault = self._fault(attempt, case)
        except NotImplementedError:
            return tr("Not attempted yet: fill in the function and run again.")
        except ForbiddenCall as call:
            if str(call) == LOOP:
                return "✗ " + tr("This exercise asks for no loop. Work on whole arrays.")
            message = tr("This exercise asks you to do without {name}. Try that step yourself.")
            return "✗ " + message.format(name=call)
        if not fault:
            return None
        names = signature(self.solution).parameters
        given = [f"  {name} = {_show(x)}" for name, x in zip(names, case, strict=False)]
        return "\n".join(["✗ " + fault, tr("The input was:"), *given])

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
        if self.keeps_input and not all(map(np.array_equal, arguments, case)):
            return tr("Your function changed its input. Work on a copy.")
        try:
            answer = _numbers(answer)
        except (TypeError, ValueError):
            return tr("Expected numbers, but got {got}.").format(got=repr(answer))
        expected = np.asarray(self.solution(*case), dtype=float)
        if answer.size == expected.size == 1:
            answer = answer.reshape(expected.shape)
        if _agree(answer, expected):
            return None
        if expected.ndim == 1 and _agree(answer.squeeze(), expected):
            message = tr("The values are right, but in shape {got}. Flatten them with np.ravel.")
            return message.format(got=answer.shape)
        return "\n".join([_difference(answer, expected), *self._advice(attempt)])

    def _advice(self, attempt: Function) -> list[str]:
        """Name only a mistake that explains every answer: one may agree by chance."""
        answers = [_run(attempt, case) for case in self.cases]
        return [
            advice
            for advice, mistake in self.mistakes.items()
            if all(map(_agree, answers, (_run(mistake, case) for case in self.cases)))
        ]


def _numbers(answer: Any) -> Any:
    """An array of floats. In a pair such as (lower, upper), either may be a one-element array."""
    if isinstance(answer, tuple | list):
        answer = [np.squeeze(x) if np.size(x) == 1 else x for x in answer]
    return np.asarray(answer, dtype=float)


def _run(function: Function, case: tuple[Any, ...]) -> Any:
    """A possibly mistaken answer. An error, an overflow and 0/0 all give nan."""
    try:
        with np.errstate(all="ignore"), redirect_stdout(_Printed()) as lost, redirect_stderr(lost):
            answer = _numbers(function(*deepcopy(case))).squeeze()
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
    if answer.ndim and not expected.ndim:
        return tr("Expected one number, but got an array of shape {got}.").format(got=answer.shape)
    if answer.shape != expected.shape:
        message = tr("Expected an array of shape {expected}, but got shape {got}.")
        return message.format(expected=expected.shape, got=answer.shape)
    message = tr("Expected {expected}, but got {got}.")
    return message.format(expected=_show(expected), got=_show(answer))


def _show(value: Any) -> str:
    text = np.array2string(np.asarray(value), precision=7, threshold=24, separator=", ")
    return " ".join(text.split())
