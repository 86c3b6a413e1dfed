"""Jupyter and the page mark an answer alike: each case here goes to both."""

import json
import re
import shutil
import subprocess
from decimal import ROUND_HALF_DOWN, ROUND_HALF_UP, Decimal
from functools import cache

import pytest

from booktools.source.editions import ROOT
from linbook.exercises import all_questions
from linbook.exercises.answers import ask, mark

IN_NODE = """
import { readFileSync } from "node:fs";
console.log(JSON.stringify(JSON.parse(readFileSync(0, "utf8")).map((each) => mark(...each))));
"""


def in_python(cases):
    return [mark(question, text) for question, text, _ in cases]


def in_the_page(cases):
    if not shutil.which("node"):
        pytest.skip("needs Node.js")
    given = json.dumps([(question._asdict(), text) for question, text, _ in cases]).encode()
    script = (ROOT / "booktools/web/cells/marks.js").read_text(encoding="utf-8") + IN_NODE
    command = ["node", "--input-type=module", "-e", script]
    return json.loads(subprocess.check_output(command, input=given))


@cache
def boxes():
    return {f"{n} {q.key}": q for n, asked in all_questions().items() for q in asked()}


# A box of the book or a value, and what is typed for each mark. Advice is known by its opening.
TABLE = {
    -0.75: {
        "right": [
            "-0.75",
            "-,75",
            "−3 / 4",
            "－０．７５",
            "3/-4",
            "-1,5/+2.",
            "-75E-2",
            "\t-.75　",
        ],
        "blank": ["", " 　"],
        "unread": ["x", "-", "1/0", "1/2/3", "1.2,3", "nan", "1_0", "0x5", "1e999", "-0.7 5"],
        "rough": ["-0.8", "-0.7", "-1", "-100/133"],
        "wrong": ["0.75", "0", "-0.751", "-0.70", "1e99"],
    },
    1.5: {
        "right": ["1 1/2", "１。５", "１、５", "１　１／２", "1.500", "150%"],
        "unread": ["1 5", "1 1/0", "1½", "1 1/2%"],
        "wrong": ["11/2", "1.54", "1.49"],
    },
    -1.5: {"right": ["-1 1/2", "– 1.5"]},
    0.97: {"right": ["97%", "９７ ％", "97.0%"], "rough": ["1"], "wrong": ["97", "96%", "97.4%"]},
    0.2: {"right": ["0.2", "0.20", "1/5"], "wrong": ["0.204", "0.21", "0"]},
    0.24: {"rough": ["0.2"], "wrong": ["0.20", "0"]},
    1.25: {"right": ["1.2", "1.3"], "wrong": ["1.20", "1.26"]},
    2 / 99: {"right": ["0.02", "0.0202", "2/99"], "rough": ["1/50"], "wrong": ["0.0200"]},
    934: {"right": ["934"], "wrong": ["930", "933"]},
    0: {"right": ["0", "-0.00"], "wrong": ["0.001"]},
    "2.4.2 b": {"right": ["ー０．６９", "ｰ0.693"], "rough": ["-0.7"], "wrong": ["-0.70"]},
    "3.4.1 cp": {
        "right": ["2.12", "53/25"],
        "That is Cp of another": ["2.16"],
        "rough": ["2.1"],
        "wrong": ["2.11", "2.13"],
    },
    "3.1.1 t": {"right": ["5.19", "5.24"], "rough": ["5.2"], "wrong": ["5.15", "5.18", "5.21"]},
    "3.1.1 slope_upper": {
        "right": ["4.03", "4.01", "4.026"],
        "That quantile is Gaussian": ["3.03"],
        "rough": ["4.0"],
        "wrong": ["4.00", "4.05"],
    },
    "3.1.1 new_upper": {"right": ["8.56"], "rough": ["8.6"], "wrong": ["8.55", "8.57", "8.60"]},
    "3.3.1 upper": {"right": ["5.28", "5.29", "5.30"], "wrong": ["5.27", "5.31"]},
}


def roundings(value, unit):
    exact = Decimal(f"{value:.9f}")
    return {exact.quantize(unit, way) for way in (ROUND_HALF_DOWN, ROUND_HALF_UP)}


def units(question):
    """That of the last digit asked for, and two finer ones."""
    return [Decimal(f"{question.unit:.0e}").scaleb(-k) for k in range(3)]


@pytest.mark.parametrize("marks", [in_python, in_the_page])
class TestBothReaders:
    def test_the_table(self, marks):
        cases = [
            (boxes()[box] if isinstance(box, str) else ask("x", "x", box), text, outcome)
            for box, outcomes in TABLE.items()
            for outcome, texts in outcomes.items()
            for text in texts
        ]
        found = zip(cases, marks(cases), strict=True)
        assert [(*case[1:], got) for case, got in found if not got.startswith(case[2])] == []

    def test_each_rounding_is_right_and_its_neighbours_are_not(self, marks):
        cases = []
        for q in boxes().values():
            for unit in units(q):
                values = [q.value, *q.carried]
                right = {x for value in values for x in roundings(value, unit)}
                near = {x + k * unit for x in right for k in range(-5, 6)}
                # Within the solvers' accuracy of a half, a value may be rounded either way.
                blurred = [value * (1 + e) for value in values for e in (-1e-7, 1e-7)]
                near -= {x for value in blurred for x in roundings(value, unit)} - right
                cases += [(q, f"{x:f}", x in right) for x in near]
        found = zip(cases, marks(cases), strict=True)
        assert [case for case, got in found if (got == "right") != case[2]] == []

    def test_each_mistake_gets_its_advice_however_it_is_rounded(self, marks):
        cases = [
            (q, f"{x:f}", advice)
            for q in boxes().values()
            for advice, value in q.mistakes.items()
            for unit in units(q)
            for x in roundings(value, unit)
        ]
        found = zip(cases, marks(cases), strict=True)
        assert [(q.key, text, got) for (q, text, advice), got in found if got != advice] == []


def test_no_advice_holds_a_decimal_that_would_be_marked_right():
    for q in boxes().values():
        for number in re.findall(r"\d+[./]\d+", " ".join(q.mistakes)):
            assert mark(q, number) != "right", q
