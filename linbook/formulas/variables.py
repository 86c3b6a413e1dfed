"""One variable of a formula, such as ``log(area)``: computed from the table alone."""

import ast
import re
from collections.abc import Callable, Mapping
from itertools import count
from typing import Any, NamedTuple

import numpy as np
import patsy

from linbook.arrays import Mask, Matrix, Vector
from linbook.data.features import natural_spline
from linbook.data.inputs import read_whole_number
from linbook.data.named import nearest_name
from linbook.data.printing import in_order
from linbook.formulas.parsing import columns_in, shown
from linbook.language import tr

MAX_LEVELS = 2000
_FROM_NUMPY = ("log", "log2", "log10", "log1p", "exp", "sqrt", "abs", "sin", "cos", "pi")
_FROM_PATSY = ("Treatment", "Sum", "Helmert", "Diff", "Poly")
_FIXED = {name: getattr(np, name) for name in _FROM_NUMPY} | {"np": np, "I": lambda x: x}
_FIXED |= {name: getattr(patsy, name) for name in _FROM_PATSY}
_FROM_R = {"factor": "C()", "relevel": "C(x, reference=…)", "scale": "standardize()", "bs": "ns()"}
_FROM_R |= {"offset": 'formulas.fit(…, offset="…")', "cbind": 'formulas.fit(…, trials="…")'}


class C(NamedTuple):
    """Values to be taken as a factor, maybe with a contrast of patsy's or a reference level."""

    values: Any
    contrast: Any = None
    reference: Any = None


class Variable:
    """What the training rows taught it (levels, knots, means) holds for all later rows."""

    def __init__(self, code: str, names: Mapping[str, Any]) -> None:
        self.code, self.learned = code, list[Any]()
        self.columns = [name for name in columns_in(code) if name in names or name not in _FIXED]
        self.levels: list[Any] | None = None
        self.contrast: Any = None
        for name in self.columns:
            if name not in names:
                refuse_unknown_column(name, names)

    def __str__(self) -> str:
        return shown(self.code)

    def compute(self, table: Mapping[str, Any]) -> Any:
        """Its values, as a `C` if they are a factor."""
        calls = count()

        def once(learn: Callable[[], Any]) -> Any:
            if (k := next(calls)) == len(self.learned):
                self.learned.append(learn())
            return self.learned[k]

        def ns(x: Vector, df: int | None = None, knots: Any = None) -> Matrix:
            if (df is None) == (knots is None):
                raise ValueError(tr("give df= or the inner knots=, as in ns(x, df=4)."))
            if knots is not None:
                return natural_spline(x, once(lambda: [x.min(), *knots, x.max()]))
            shares = np.linspace(0, 1, read_whole_number(df, "df", least=1) + 1)
            return natural_spline(x, once(lambda: np.quantile(x, shares)))

        def poly(x: Vector, degree: int, raw: bool = False) -> Matrix:
            degree = read_whole_number(degree, "degree", least=1)
            if raw:
                return x[:, None] ** np.arange(1, degree + 1)
            if once(lambda: len(np.unique(x))) <= degree:
                raise ValueError(tr("the degree must be less than the count of different values."))
            # Orthonormal on the training rows, as in R. Legendre's keep the QR accurate.
            low, high = once(lambda: (x.min(), x.max()))
            P = np.polynomial.legendre.legvander(2 * (x - low) / (high - low) - 1, degree)
            R = once(lambda: np.linalg.qr(P, mode="r"))
            return (P @ np.linalg.inv(R) * np.sign(np.diag(R)))[:, 1:]

        def center(x: Vector) -> Vector:
            return x - once(x.mean)

        def standardize(x: Vector) -> Vector:
            return center(x) / once(x.std)

        functions = {"C": C, "Q": table.__getitem__, **_FIXED}
        functions |= {f.__name__: f for f in (ns, poly, center, standardize)}
        # A column may be called exp or C, so what is called is looked up apart from the rest.
        tree = ast.parse(self.code.strip(), mode="eval")
        for node in ast.walk(tree):
            if isinstance(node, ast.Call) and isinstance(node.func, ast.Name):
                if node.func.id in _FROM_R:
                    fault = tr("For {name}(), use {ours}.")
                    raise ValueError(fault.format(name=node.func.id, ours=_FROM_R[node.func.id]))
                if node.func.id not in functions:
                    refuse_unknown(node.func.id, functions, tr("function"))
                node.func.id += "()"
            if isinstance(node, ast.BinOp) and isinstance(node.op, ast.Add | ast.Sub):
                node.left = ast.BinOp(ast.Constant(1), ast.Mult(), node.left)  # True + True is 2
        scope = {f"{name}()": function for name, function in functions.items()}
        try:
            with np.errstate(all="ignore"):
                code = compile(ast.fix_missing_locations(tree), "formula", "eval")
                result = eval(code, {"__builtins__": {}}, _FIXED | scope | dict(table))
        except (TypeError, ValueError, AttributeError) as error:
            texts = [name for name in self.columns if table[name].dtype == object]
            cause = tr("column {name!r} holds text.").format(name=texts[0]) if texts else error
            fault = tr("{code} cannot be computed: {cause}")
            raise ValueError(fault.format(code=self, cause=cause)) from None
        if not np.ndim(values := result.values if isinstance(result, C) else result):
            raise ValueError(tr("{code} is a single value, not a column.").format(code=self))
        return C(values) if values is result and np.asarray(values).dtype.kind in "bOU" else result

    def can_take(self, table: Mapping[str, Any]) -> Mask:
        """Which rows give a level that it knows, or finite numbers."""
        result = self.compute(table)
        cells = result.values if isinstance(result, C) else result
        if self.levels is None:
            return np.isfinite(cells).reshape(len(cells), -1).all(axis=1)
        return np.isin([*map(label, cells.tolist())], self.levels)

    def learn_levels(self, factor: C, order: list[Any] | None) -> None:
        """The levels that occur: in a categorical's own order, or else sorted."""
        seen = set(map(label, set(factor.values.tolist())))
        if len(seen) > min(MAX_LEVELS, max(20, len(factor.values) / 2)):
            fault = tr(
                "{code} has {k} levels in {n} rows. If it holds numbers stored as text, read the "
                "table with tables.read; if names, leave it out."
            )
            raise ValueError(fault.format(code=self, k=len(seen), n=len(factor.values)))
        if len(seen) < 2:
            fault = tr("{code} has only the level {level!r}. Leave it out.")
            raise ValueError(fault.format(code=self, level=min(seen)))
        self.levels = [
            k for k in dict.fromkeys([*map(label, order or []), *in_order(seen)]) if k in seen
        ]
        is_level = isinstance(factor.contrast, str | int | float)  # as in C(town, "Ulm")
        reference = (
            factor.contrast if is_level else getattr(factor.contrast, "reference", factor.reference)
        )
        if reference is not None and label(reference) not in seen:
            refuse_unknown(label(reference), seen, tr("level of {code}").format(code=self))
        self.contrast = factor.contrast if reference is None else patsy.Treatment(label(reference))


def label(value: Any) -> str:
    """A level as text, so that 4, 4.0 and "4" are the same."""
    return str(value).removesuffix(".0") if isinstance(value, float) else str(value)


def refuse_unknown(name: str, known: Any, what: str) -> None:
    """Raise the error for a name that is not known, with the nearest that is."""
    close = nearest_name(name, known)
    advice = tr("Did you mean {name!r}?") if close else tr("There are {names}.")
    advice = advice.format(name=close, names=[*known][:40])
    fault = tr("There is no {what} named {name!r}. {advice}")
    raise ValueError(fault.format(what=what, name=name, advice=advice))


def refuse_unknown_column(name: str, known: Any) -> None:
    """It may be a part of a name that Python has cut up, such as km/h."""
    for whole in known:
        if name in re.findall(r"\w+", whole):
            fault = tr("There is no column named {name!r}. Did you mean `{whole}`, in backticks?")
            raise ValueError(fault.format(name=name, whole=whole))
    refuse_unknown(name, known, tr("column"))
