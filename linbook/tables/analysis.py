"""From a file to a tested model in one call, and from a second file to its predictions."""

import re
import sys
from collections.abc import Iterable
from dataclasses import dataclass
from functools import partial
from itertools import count
from typing import Any

import numpy as np
import pandas as pd

import linbook as lb
from linbook.arrays import Indices
from linbook.data.printing import format_table
from linbook.evaluation.cross_validation import Fit, for_raw_rows
from linbook.evaluation.splits import Split
from linbook.language import tr
from linbook.tables.checking import Marks, Replacements, Table, check_sheet, listed, read_like
from linbook.tables.encoding import GAP, Encoder, encoder
from linbook.tables.holding_out import hold_out
from linbook.tables.reading import read_sheet
from linbook.tables.spelling import tidy

LAMS = np.logspace(-5, 2, 15)  # for a mean loss
LONG_WORK = 500_000  # cells, from which progress is shown
FAR = 0.5  # of the training range, beyond either end of it


@dataclass(frozen=True, eq=False, repr=False)
class Analysis:
    """What `analyze` found. It prints as its report.

    Attributes
    ----------
    table : Table
        How the file was read.
    train, test : integer arrays
        The positions in the table of the rows that chose λ, and of those held out.
    folds : list of (train, test)
        Positions among the training rows.
    dependence : "groups", "time", "copies" or None
        Why the rows were not split as independent ones: the argument that was given, or else
        that more rows are equal than chance explains. None is no proof of independence.
    validation : CrossValidation
        On those folds. Its ``model`` is the one that was tested.
    scores : DataFrame
        The rows "model" and "baseline", with a column for each measure on the test rows.
    encode, model
        The `Encoder` and the fit that `predict` uses, learned again from all the rows. The
        weights are per unit of each column.
    """

    table: Table
    train: Indices
    test: Indices
    folds: list[Split]
    dependence: str | None
    validation: lb.CrossValidation
    scores: pd.DataFrame
    encode: Encoder
    model: Any
    _encoding: str
    _split: str

    def predict(
        self,
        new: Any,
        *,
        decimal: Marks = None,
        replace: Replacements | None = None,
        encoding: str | None = None,
        sheet: str | int = 0,
    ) -> pd.DataFrame:
        """Predict the rows of a file or a frame, read by the rules of the training table.

        Its encoding, decimal marks, units, spellings and replacements all carry over. The
        options are those of `check`, for where the new rows differ.

        Returns
        -------
        DataFrame
            The new rows as they were read, with the columns "predicted", "P(class)" for each
            class, and "warning". That is empty unless a row has a gap, an unknown category, or
            a value beyond the training range by more than half of that range.
        """
        cells = read_sheet(new, list(self.table.features), encoding or self._encoding, sheet)
        if not isinstance(new, pd.DataFrame):
            cells = cells.without_blanks()
        if cells.rows.empty:
            raise ValueError("There are no new rows to predict.")
        features = read_like(self.table, cells, decimal, replace or {})
        X = self.encode(features)
        added = {"predicted": self.model.predict(X)}
        if self.table.kind != "number":
            added["predicted"] = _as_typed(added["predicted"], self.model.classes)
            P = _probabilities(self.model, X)
            added |= {f"P({label})": P[:, k] for k, label in enumerate(self.model.classes)}
        added["warning"] = self._warnings(features)
        given = cells.columns | {name: column.to_numpy() for name, column in features.items()}
        given = {name + " (given)" * (name in added): values for name, values in given.items()}
        return pd.DataFrame(given | added, new.index if isinstance(new, pd.DataFrame) else None)

    def _warnings(self, features: pd.DataFrame) -> list[str]:
        found: list[list[str]] = [[] for _ in range(len(features))]
        for name, column in features.items():
            if name in self.encode.medians:
                low, high = self.table.features[name].agg(["min", "max"])
                is_odd = ~column.between(low - FAR * (high - low), high + FAR * (high - low))
                fault = tr("is far outside {low:g} to {high:g}").format(low=low, high=high)
            else:
                is_odd, fault = ~column.fillna(GAP).isin(self.encode.shares[name]), tr("is unknown")
            for row in np.flatnonzero(is_odd):
                value = tidy(column.iloc[row])
                text = tr("{name} {value} {fault}") if value else tr("{name} is missing")
                found[row].append(text.format(name=name, value=value, fault=fault))
        return [tr("; ").join(faults) for faults in found]

    def __repr__(self) -> str:
        lams, lam = self.validation.lams, self.validation.best_lam
        method = repr(self.model).partition(tr(", ") + "λ = ")[0]
        choice = tr("{method}; cross-validation chose λ = {lam:.3g} for standardised columns.")
        lines = [choice.format(method=method, lam=lam)]
        if lam == lams.min():
            lines.append(tr("That is the smallest λ tried: these data need little or no penalty."))
        if lam == lams.max():
            lines.append(tr("That is the largest λ tried: the features seem to be of little use."))
        words = {"model": tr("model"), "baseline": tr("baseline")}
        words |= {"accuracy": tr("accuracy"), "log loss": tr("log loss")}
        shown = self.scores.rename(index=words, columns=words)
        rows = [[name, *(float(f"{v:.4g}") for v in row)] for name, row in shown.iterrows()]
        scores = format_table(tr("On the test rows"), ["", *shown], rows)
        return "\n\n".join([repr(self.table), "\n".join([self._split, *lines]), scores])


def analyze(
    raw: Any,
    target: str,
    *,
    leave_out: Iterable[str] = (),
    categories: Iterable[str] = (),
    numbers: Iterable[str] = (),
    decimal: Marks = None,
    replace: Replacements | None = None,
    positive: Any = None,
    groups: str | None = None,
    time: str | None = None,
    encoding: str = "utf-8",
    sheet: str | int = 0,
) -> Analysis:
    """Check a table, hold out test rows, choose λ, score the model, and print a report.

    The model is ridge for a number, logistic regression for two classes and softmax regression
    for more. A quarter of the rows are held out. Rows that are copies of each other stay on one
    side of that split and of every fold.

    Parameters
    ----------
    raw : file name or DataFrame
        A .csv, .tsv or .xlsx file.
    target : str
        The column to predict.
    positive : label, optional
        Of two classes, the one whose log odds the weights describe, as for `logistic`.
    groups : str, optional
        A column, such as a patient's number, whose rows must stay together. It is no feature.
    time : str, optional
        A column of dates or numbers. The latest rows are held out, and every fold is predicted
        from earlier rows. It is no feature.
    encoding, sheet, leave_out, categories, numbers, decimal, replace
        As for `check`.

    Returns
    -------
    Analysis
    """
    target, keys = tidy(target), listed(name for name in (groups, time) if name is not None)
    if len(keys) > 1 or target in keys:
        raise ValueError("Give groups or time, but not both, and let it not be the target.")
    cells = read_sheet(raw, [target, *keys], encoding, sheet)
    say = partial(_say, len(cells.rows) * len(cells.columns) >= LONG_WORK)
    say(tr("Checking the table"))
    leave_out = [*listed(leave_out), *keys]
    table, kept = check_sheet(cells, target, leave_out, categories, numbers, decimal, replace)
    train, test, folds, dependence, how = hold_out(
        table, kept, groups and tidy(groups), time and tidy(time)
    )

    features, y = table.features, table.target
    encode, fit = encoder(features.iloc[train]), _choose_fit(table, positive)
    X = encode(features)
    say = partial(_say, X.size * (1 if table.kind == "number" else 10 * y.nunique()) >= LONG_WORK)
    validation = _validate(fit, X.iloc[train], y.iloc[train], folds, say)
    scores = _scores(validation.model, X.iloc[test], y.iloc[test], y.iloc[train])

    say(tr("Fitting to all the rows"))
    encode = encoder(features)
    scale = lb.standardizer(X := encode(features))
    lam = validation.best_lam * (len(y) / len(train) if table.kind == "number" else 1)
    model = for_raw_rows(fit(scale(X), y, lam), scale)
    say("")
    analysis = Analysis(
        table, train, test, folds, dependence, validation, scores, encode, model, encoding, how
    )
    print(analysis)
    return analysis


def _choose_fit(table: Table, positive: Any) -> Fit:
    if table.kind == "two classes":
        named = [c for c in table.target.unique() if c.casefold() == tidy(positive).casefold()]
        return partial(lb.logistic, positive=named[0] if len(named) == 1 else positive)
    if positive is not None:
        raise ValueError(f"positive is for a target of two classes, but this one is: {table.kind}.")
    return lb.ridge if table.kind == "number" else lb.softmax_regression


def _validate(fit: Fit, X: Any, y: Any, folds: list[Split], say: Any) -> lb.CrossValidation:
    say(tr("Choosing λ"))
    if fit is lb.ridge:  # which adds up its losses, and needs one decomposition a fold
        return lb.cross_validate(fit, X, y, LAMS * len(y), standardize=True, folds=folds)
    done = count(1)

    def reporting(X: Any, y: Any, lam: float) -> Any:
        say(tr("Choosing λ: fit {k} of {n}").format(k=next(done), n=len(folds) * len(LAMS) + 3))
        return fit(X, y, lam)

    return lb.cross_validate(reporting, X, y, LAMS, standardize=True, folds=folds)


def _scores(model: Any, X: Any, y: pd.Series, y_train: pd.Series) -> pd.DataFrame:
    """The model beside a baseline that knows only the training targets."""
    if isinstance(model, lb.LinearFit):
        guesses = model.predict(X), np.full(len(y), y_train.mean())
        measures = {"RMSE": lb.rmse, "MAE": lb.mae} | ({"R²": lb.r_squared} if y.std() else {})
        scores = {name: [f(y, guess) for guess in guesses] for name, f in measures.items()}
    else:
        shares = np.tile([np.mean(y_train == label) for label in model.classes], (len(y), 1))
        tables = _probabilities(model, X), shares
        scores = {
            "accuracy": [lb.accuracy(y, model.classes[P.argmax(axis=1)]) for P in tables],
            "log loss": [lb.log_loss(y, P, model.classes) for P in tables],
        }
        if len(model.classes) == y.nunique() == 2:
            scores["AUC"] = [lb.roc_auc(y, P[:, 1], model.classes[1]) for P in tables]
    return pd.DataFrame(scores, ["model", "baseline"])


def _as_typed(labels: Any, classes: Any) -> Any:
    """Classes such as 0 and 1, or TRUE and FALSE, as pandas would read them from the file."""
    if all(re.fullmatch(r"0|-?[1-9]\d*", label) for label in classes):
        return labels.astype(int)
    if {label.casefold() for label in classes} == {"true", "false"}:
        return np.char.lower(labels.astype(str)) == "true"
    return labels


def _probabilities(model: Any, X: Any) -> Any:
    """A column for each class."""
    if isinstance(model, lb.LogisticFit):
        return lb.sigmoid(np.outer(model.scores(X), [-1, 1]))
    return model.predict_proba(X)


def _say(is_long: bool, step: str) -> None:
    """Show progress on one line, which the next step overwrites."""
    if is_long:
        print(f"\r{step:<40}", end="" if step else "\r", file=sys.stderr, flush=True)
