"""The page's kernel, run here in ordinary Python."""

import base64
import io
import json
import random
from contextlib import redirect_stdout

import numpy as np
import pytest

import linbook as lb
from booktools.python.assistance import completions, describe
from booktools.python.kernel import Kernel
from booktools.site.page_data import lacking_libraries
from booktools.source.notebooks import cells, notebook_paths, read


class Page:
    def __init__(self, *sources, exercises=()):
        self.sources, self.exercises, self.events = list(sources), exercises, []
        self.kernel = Kernel(lambda event: self.events.append(json.loads(event)))

    def run(self, last):
        """The cells that ran, and what the last printed."""
        self.events.clear()
        above = enumerate(self.sources[: last + 1])
        sent = [{"id": k, "source": s, "is_exercise": k in self.exercises} for k, s in above]
        self.kernel.run(json.dumps(sent))
        printed = "".join(e["text"] for e in self.of("text") if e["id"] == last)
        return [event["id"] for event in self.of("start")], printed.strip()

    def of(self, kind):
        return [event for event in self.events if event["kind"] == kind]


def from_the_top(sources):
    """What the last cell prints in a new interpreter's names."""
    names = {"__name__": "__main__"}
    for source in sources:
        with redirect_stdout(io.StringIO()) as printed:
            exec(source, names)
    return printed.getvalue().strip()


def test_the_cells_above_run_once_wherever_the_reader_goes_next():
    page = Page("a = 1", "slow = 2", "b = a + 1", "a + b")
    assert page.run(3) == ([0, 1, 2, 3], "3")
    assert page.run(3) == ([3], "3")
    assert page.run(2)[0] == [2]
    assert page.run(3) == ([3], "3")


def test_a_verdict_is_shown_after_any_amount_of_output_and_names_its_function():
    attempt = "def leverages(X): pass\nprint('x\\n' * 1000)\ncheck(leverages)"
    page = Page("from linbook.exercises import check", attempt)
    assert "Your function returned None" in page.run(1)[1]
    assert [event["checked"] for event in page.of("done")] == ["", "leverages"]


def test_drawing_random_numbers_does_not_make_them_run_again():
    page = Page("import numpy as np\nrng = np.random.default_rng(0)", "print(rng.random())")
    _, first = page.run(1)
    assert page.run(1) == ([1], first)


@pytest.mark.parametrize(
    ("seeded", "unseeded", "draw"),
    [
        ("np.random.seed(0)", "pass", "np.random.rand()"),
        ("random.seed(0)", "pass", "random.random()"),
        ("rng = np.random.default_rng(2**64)", "rng = np.random.default_rng()", "rng.random()"),
    ],
)
def test_a_draw_repeats_only_while_a_cell_above_gives_a_seed(seeded, unseeded, draw):
    random.seed(), np.random.set_bit_generator(np.random.MT19937())  # as in a new worker
    page = Page("import random, numpy as np", unseeded, draw, draw)
    for source, different in (unseeded, 3), (seeded, 1), (unseeded, 3):
        page.sources[1] = source
        runs = [page.run(3) for _ in range(3)]
        assert len({printed for _, printed in runs}) == different
        assert runs[-1][0] == [3]


SETUP = """import random, numpy as np
np.random.seed(0), random.seed(0)
y, X, rng, seen, count = np.zeros(2), np.eye(2), np.random.default_rng(0), {"a": [0]}, 0
column = X[:, 0]
def bump():
    global count
    count += 1
def log(k, book=[]):
    book.append(k)
    return book"""
SHOW = "print(y / 3, X, seen, count, log(0), rng.random(), np.random.rand(), random.random())"
CHANGES = [
    "y2 = y; y2[0] += 100",
    "X[0][0] += 5",
    "column -= 1",
    "bump()",
    "log(1)",
    "rng.shuffle(X); np.random.rand()",
    "np.add(y, 1, out=y)",
    "seen['a'].append(1)",
    "y = y + 1",
    "np.set_printoptions(precision=2)",
    "lazy = (k for k in range(3))",
    "pass",
]


@pytest.mark.parametrize("seed", range(20))
def test_after_any_edits_and_runs_a_cell_prints_what_it_would_from_the_top(seed):
    chance, page = random.Random(seed), Page(SETUP, *[SHOW] * 4)
    for _ in range(25):
        page.sources[chance.randint(1, 4)] = f"{chance.choice(CHANGES)}\n{SHOW}"
        _, printed = page.run(last := chance.randint(1, 4))
        with np.printoptions(precision=8):
            assert printed == from_the_top(page.sources[: last + 1])


def test_a_function_overwritten_in_its_module_comes_back(monkeypatch):
    monkeypatch.setattr(lb, "ridge", lb.ridge)  # restored even if this fails
    page = Page("%matplotlib inline\nimport linbook as lb", "lb.ridge = 1")
    page.run(1)
    page.sources[1] = "callable(lb.ridge)"
    assert page.run(1) == ([1], "True")


def test_a_failed_exercise_does_not_stop_the_cells_below():
    page = Page("a = 1", "1 / 0", "a", exercises=[1])
    assert page.run(2) == ([0, 1, 2], "1")


def test_a_written_file_is_offered_and_a_new_file_is_read_afresh(monkeypatch, tmp_path):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "in.txt").write_text("one")
    page = Page("text = open('in.txt').read()", "_ = open('out.txt', 'w').write(text * 2)")
    page.run(1)
    assert [(e["name"], base64.b64decode(e["data"])) for e in page.of("file")] == [
        ("out.txt", b"oneone")
    ]
    page.kernel.forget()
    assert page.run(1)[0] == [0, 1]


def test_names_complete_and_help_reads_as_plain_text(capsys):
    names = {"lb": lb, "fit": lb.ols([1, 2, 3], [1, 3, 4]), "_hidden": 1}
    assert completions("", names) == ["fit", "lb"]
    assert "ridge" in completions("lb.", names)
    assert "mean" in completions("fit.coef.", names)
    assert completions("fit.nothing.", names) == []
    describe(lb.ridge)
    text = capsys.readouterr().out
    assert text.startswith("ridge(X, y, lam")
    assert not {"`", "\b"} & set(text)
    assert "numpy" not in text.splitlines()[0]


def test_a_name_that_a_later_cell_has_taken_is_restored():
    page = Page("X = 1", "X", "X = 2", "X")
    assert [page.run(k)[1] for k in (3, 1, 3)] == ["2", "1", "2"]


def test_a_name_is_gone_once_no_cell_above_defines_it():
    page = Page("1", "def f(): return 1\nf()", "below = 2")
    page.run(1), page.run(2)
    page.sources[:2] = "below", "def g(): return 1\nf()"
    for cell in 1, 0:
        page.run(cell)
        assert page.of("error")[0]["text"].startswith("NameError")


def test_an_edit_reaches_all_that_depends_on_it():
    page = Page("a = 1", "b = a + 1", "b")
    page.run(2)
    page.sources[0] = "a = 10"
    assert page.run(2) == ([0, 1, 2], "11")


def test_a_function_sees_the_globals_of_the_cell_that_calls_it():
    page = Page("def f():\n    return g()\ndef g():\n    return c", "c = 1", "c = 2", "f()")
    assert page.run(3)[1] == "2"


def test_draws_and_changes_in_place_are_replayed():
    setup = "import numpy as np\nn, rng = 1, np.random.default_rng(0)\nseen = [0]"
    sources = setup, "rng.random()", "seen.append(1)", "seen[0] = 5", "print(rng.random(), seen)"
    in_order = Page(*sources)
    expected = [in_order.run(k)[1] for k in range(5)][-1]
    page = Page(*sources)
    assert page.run(4)[1] == page.run(4)[1] == expected
    assert expected.endswith("[5, 1]")


@pytest.mark.parametrize(
    ("source", "message", "line", "code"),
    [
        ("def f():\n    return 1 / 0\nf()", "ZeroDivisionError", 2, "return 1 / 0"),
        ("import json\njson.loads('?')", "JSONDecodeError: Expecting", 2, "json.loads('?')"),
        ("x = 1\nfor x in", "SyntaxError", 2, "for x in"),
        ("raise SystemExit", "SystemExit", 1, "raise SystemExit"),
    ],
)
def test_an_error_has_its_message_and_the_readers_line(source, message, line, code):
    page = Page("pass")
    page.sources[0] = source
    page.run(0)
    (error,) = page.of("error")
    assert message in error["text"]
    assert (error["line"], error["code"]) == (line, code)


def test_a_broken_cell_above_is_blamed_and_runs_again_once_mended():
    page = Page("a = 1", "a")
    page.sources[0] = "a = ("
    assert page.run(1) == ([0], "")
    assert page.of("error")[0]["id"] == 0
    page.sources[0] = "a = 2"
    assert page.run(1)[1] == "2"


@pytest.mark.parametrize("source", ["for k in range(10**5): print(k)", "'x' * 10**7"])
def test_long_output_is_cut_off_once(source):
    page = Page(source)
    assert 1000 < len(page.run(0)[1]) <= 20_000
    assert len(page.of("cut")) == len(page.of("done")) == 1


def test_only_one_appendix_needs_more_than_the_page_has():
    lacking = {path.stem for path in notebook_paths() if lacking_libraries(read(path))}
    assert lacking == {"other-libraries"}


def test_no_two_cells_share_the_id_under_which_an_edit_is_stored():
    ids = [cell.id for path in notebook_paths("en") for cell in cells(read(path), "code")]
    assert len(ids) == len(set(ids))
