"""From a file to a tested model in one call, and from a second file to its predictions."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import Path
from typing import Any

import numpy as np

import linbook as lb
from linbook.arrays import Indices
from linbook.data.conversion import row_labels
from linbook.data.named import Terms
from linbook.data.printing import format_table, rounded
from linbook.evaluation.progress import progress
from linbook.evaluation.splits import Split
from linbook.language import tr
from linbook.tables.checking import check, show
from linbook.tables.encoding import Encoder, encoder
from linbook.tables.fitting import (
    choose_fit,
    largest_factor,
    leaks,
    refit,
    score,
    validate,
)
from linbook.tables.holding_out import hold_out
from linbook.tables.new_rows import NewRows, open_new_rows
from linbook.tables.predictions import by_formula, predictions, warnings
from linbook.tables.reading import Dialect, Sheet
from linbook.tables.saving import write
from linbook.tables.settling import listed, read_like
from linbook.tables.spelling import Cells, tidy
from linbook.tables.table import Columns, Table, as_frame

LONG_FILE = 2_500_000  # bytes, from which reading alone keeps a person waiting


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
        Why the rows cannot be taken as independent: the argument that was given, or else so many
        copies that intervals would be too narrow. None is no proof of independence.
    validation : CrossValidation
        On those folds. Its ``model`` is the one that was tested.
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
    encode: Encoder
    model: Any
    _scores: dict[str, Cells]
    _leaks: list[str]
    _encoding: str
    _split: str

    @cached_property
    def scores(self) -> Any:
        """A DataFrame with the rows "model" and "baseline", and each measure on the test rows."""
        return as_frame(self._scores, ["model", "baseline"], "print(analysis)")

    def read(self, new: Any, **options: Any) -> NewRows:
        """Read new rows once, with the options of `predict`, and print any notes on them.

        `predict`, `predict_columns` and `save` take the result in their place, with no options.
        """
        rows = self._open(new, None, **options)
        read_like(self.table, *rows)  # so that a fault is raised where its remedy belongs
        if rows.cells.notes and not isinstance(new, Table):
            show("\n".join(rows.cells.notes))
        return rows

    def predict(self, new: Any, *, model: Any = None, **options: Any) -> Any:
        """Predict the rows of a file, frame or mapping, read by the rules of the training table.

        Its encoding, decimal marks, units, spellings and replacements all carry over. Where the
        new rows differ, give ``decimal``, ``replace``, ``encoding``, ``sheet``, ``drop_rows`` or
        ``keep_rows``, as for `check`.
        ``analysis.table`` stands for the rows that were analysed, and those that lack the target.

        ``model`` may be a fit of `formulas.fit` to ``analysis.table.data``, to predict in place of
        the report's. Then only the formula's columns are needed, and a row that it cannot take, for
        a gap or an unknown level, is kept with no prediction. If the left side is, say,
        ``log(price)``, the new column is "predicted log(price)".

        Returns
        -------
        DataFrame
            The features as they were read and the other columns as they came, with "predicted",
            "P(class)" for each class, and "warning". That is empty unless a row has a gap, an
            unknown category, or a value beyond the training range by more than half of that range.
        """
        columns = self.predict_columns(new, model=model, **options)
        return as_frame(columns, row_labels(new), "analysis.predict_columns(new_rows)")

    def predict_columns(self, new: Any, *, model: Any = None, **options: Any) -> Columns:
        """What `predict` gives, as a dict of arrays like that of `read`. It needs no pandas."""
        cells, features, _ = self._read(new, model, **options)
        columns = self._with_predictions(cells.columns | features, features, model)
        return Columns(columns, features.rows)

    def save(self, new: Any, path: str | Path, *, model: Any = None, **options: Any) -> None:
        """Write the new rows as they came, with the columns that `predict` adds.

        The .csv or .tsv file has the separator, decimal mark and encoding of ``new``; from a
        workbook or a frame, those of "CSV UTF-8". An apostrophe goes before any text that a
        spreadsheet would take for a formula. The options are those of `predict`.
        """
        cells, features, mark = self._read(new, model, **options)
        if Path(path).resolve() in (cells.path, self.table.sheet.path):
            raise ValueError(tr("That would overwrite your data. Give another path."))
        dialect = cells.dialect or Dialect("\t" if Path(path).suffix == ".tsv" else ",")
        write(Path(path), self._with_predictions(cells.columns, features, model), dialect, mark)

    def _read(self, new: Any, model: Any, **options: Any) -> tuple[Sheet, Columns, str]:
        rows = self._open(new, model, **options)
        return rows.cells, *read_like(self._for(model), *rows)

    def _open(self, new: Any, model: Any, **options: Any) -> NewRows:
        if isinstance(new, NewRows) and options:
            raise ValueError(tr("These rows have been read. Give the options to analysis.read."))
        options["encoding"] = options.get("encoding") or self._encoding
        return new if isinstance(new, NewRows) else open_new_rows(self._for(model), new, **options)

    def _for(self, model: Any) -> Table:
        """The table with those features that this model needs."""
        if model is None:
            return self.table
        if not (isinstance(model, lb.Fit) and isinstance(model.names, Terms)):
            raise ValueError(tr("model= takes a fit of formulas.fit to analysis.table.data."))
        every = self.table.columns
        if self.table.name in model.names.sources():
            fault = tr("The formula has {name!r} on its right, but that is analyze's target=.")
            raise ValueError(fault.format(name=self.table.name))
        used = {name: every[name] for name in model.names.sources() or every}
        return replace(self.table, columns=Columns(used, every.rows))

    def _with_predictions(
        self, given: dict[str, Cells], features: Columns, model: Any
    ) -> dict[str, Cells]:
        if model is None:
            usable = np.ones(len(features.rows), bool)
            added = predictions(self.model, self.encode(features))
        else:
            usable = model.names.can_code(features)
            added = by_formula(model, features, self.table.name, usable)
        added["warning"] = warnings(features, self.table.columns, self.encode, usable)
        return {name + " (given)" * (name in added): c for name, c in given.items()} | added

    def __repr__(self) -> str:
        lams, lam = self.validation.lams, self.validation.best_lam
        method = repr(self.model).partition(tr(", ") + "λ = ")[0]
        choice = tr("{method}; cross-validation chose λ = {lam} for standardised columns.")
        lines = [self._split, choice.format(method=method, lam=rounded(lam, 3))]
        if lam == lams.min():
            lines.append(tr("That is the smallest λ tried: these data need little or no penalty."))
        if lam == lams.max():
            lines.append(tr("That is the largest λ tried: the features seem to be of little use."))
        if self._leaks:
            leak = tr(
                "The target can be worked out exactly from {names}: a likely leak.\n"
                "Add to leave_out whatever will not be known when you come to predict."
            )
            lines.append(leak.format(names=", ".join(self._leaks)))
        words = {"accuracy": tr("accuracy"), "log loss": tr("log loss")}
        header = ["", *(words.get(name, name) for name in self._scores)]
        shown = ([rounded(value, 4) for value in pair] for pair in self._scores.values())
        rows = zip([tr("model"), tr("baseline")], *shown, strict=True)
        scores = format_table(tr("On the test rows"), header, rows)
        return "\n\n".join([repr(self.table), "\n".join(lines), scores])


def analyze(
    raw: Any,
    target: str,
    *,
    leave_out: Iterable[str] = (),
    positive: Any = None,
    groups: str | None = None,
    time: str | None = None,
    **options: Any,
) -> Analysis:
    """Check a table, hold out test rows, choose λ, score the model, and print a report.

    The model is ridge for a number, logistic regression for two classes and softmax regression
    for more. A quarter of the rows are held out. Rows that are copies of each other stay on one
    side of that split and of every fold.

    Parameters
    ----------
    raw, target, leave_out
        As for `check`.
    positive : label, optional
        Of two classes, the one whose log odds the weights describe, as for `logistic`.
    groups : str, optional
        A column, such as a patient's number, whose rows must stay together. It is no feature.
    time : str, optional
        A column of dates or numbers. The latest rows are held out, and every fold is predicted
        from earlier rows. It is no feature.
    options
        The others of `check`: ``categories``, ``numbers``, ``decimal``, ``replace``,
        ``drop_rows``, ``keep_rows``, ``encoding`` and ``sheet``.

    Returns
    -------
    Analysis
    """
    keys = listed(name for name in (groups, time) if name is not None)
    if len(keys) > 1 or tidy(target) in keys:
        raise ValueError(tr("Give groups or time, but not both, and let it not be the target."))
    is_long = isinstance(raw, str | Path) and Path(raw).stat().st_size > LONG_FILE
    with progress(at_once=is_long) as say:
        say(tr("Checking the table"))
        table = check(raw, target, leave_out=[*listed(leave_out), *keys], **options)
        train, test, folds, dependence, how = hold_out(
            table, groups and tidy(groups), time and tidy(time)
        )

        y, fit, encode = table.y, choose_fit(table, positive), encoder(table.columns.take(train))
        X = encode(table.columns)
        say(tr("Choosing λ"))
        validation = validate(fit, X[train], y[train], folds, largest_factor(encode))
        scores = score(validation.model, X[test], y[test], y[train])
        tested = {
            k: replace(getattr(validation, k), names=encode.names)
            for k in ("model", "one_se_model")
        }

        say(tr("Fitting to all the rows"))
        encode = encoder(table.columns)
        lam = validation.best_lam * (len(y) / len(train) if table.kind == "number" else 1)
        model = replace(
            refit(fit, encode(table.columns), y, lam, largest_factor(encode)), names=encode.names
        )
        analysis = Analysis(
            table, train, test, folds, dependence, replace(validation, **tested), encode, model,
            scores, leaks(table), options.get("encoding", "utf-8"), how,
        )  # fmt: skip
    show(repr(analysis))
    return analysis
