"""The code of "Your own data", run as a reader would run it: with other files swapped in."""

import re
import sys

import matplotlib.pyplot as plt
import numpy as np
import pandas as pd
import pytest
import statsmodels.formula.api as smf

from booktools.source.notebooks import BOOK, cells, read
from linbook import datasets, tables

CODE = [cell.source for cell in cells(read(BOOK / "en" / "your-own-data.ipynb"), "code")]
PENGUINS = pd.DataFrame(datasets.table("penguins")).replace("", np.nan)


@pytest.fixture(autouse=True)
def _leave_no_file_and_open_no_window(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(plt, "show", plt.close)


def run(table=None, arguments="'body_mass_g'", new_rows=None, drawing=True, separate=False):
    """Make the reader's edits, run the cells, and give their names."""
    names = {"own": table, "more": new_rows}
    for source in CODE:
        source = re.sub(r"(?s)(?<=tables\.analyze\().*(?=\))", f"source, {arguments}", source)
        if table is not None:
            source = re.sub(r"^source = .*", "source = own", source)
        if new_rows is not None:
            source = re.sub(r"^new_rows = .*", "new_rows = more", source)
        source = source.replace("are_separate = False", f"are_separate = {separate}")
        if drawing or not re.match(r"figures\.|diagnostic_plots|def coefficients", source):
            exec(source, names)
    return names


@pytest.mark.parametrize(
    ("target", "options", "expected"),
    [
        ("price", "", pytest.approx([800, 1200], abs=30)),
        ("size", "leave_out=['price']", ["small", "large"]),
        ("floor", "groups='price'", ["low", "top"]),
    ],
)
def test_a_first_and_a_second_export_go_through_every_cell(tmp_path, target, options, expected):
    rng = np.random.default_rng(0)
    area, town = rng.uniform(30, 120, 90).round(1), rng.choice(["Kiel", "Jena", "Ulm"], 90)
    flats = pd.DataFrame({"town": town, "area": area})
    flats["price"] = (12 * area + 200 * (town == "Ulm") + rng.normal(0, 20, 90)).round()
    if target != "price":
        labels = ["small", "large"] if target == "size" else ["low", "middle", "top"]
        flats[target] = pd.qcut(area + rng.normal(0, 3, 90), len(labels), labels)
    flats.to_csv(first := tmp_path / "first.csv", sep=";", decimal=",", index=False)
    (second := tmp_path / "second.csv").write_text("area;town\n50,0;ULM\n100;Kiel\n")
    names = run(first, f"{target!r}, {options}", second)
    assert names["predictions"]["predicted"].tolist() == expected
    assert pd.read_csv("predictions.csv", sep=";", decimal=",")["predicted"].tolist() == expected
    assert names["validation"].errors == pytest.approx(names["analysis"].validation.errors)
    assert (names["summary"] is None) == (target == "floor")


@pytest.mark.parametrize(
    ("arguments", "said"),
    [
        ("'price', groups='shop'", "not independent"),
        ("'price', time='shop'", "not independent"),
        ("'dear', leave_out=['shop']", "separate the classes"),
        ("'price', leave_out=['shop']", "town[T.Kiel]"),
    ],
)
def test_the_page_says_why_intervals_are_missing_or_doubtful(tmp_path, capsys, arguments, said):
    rng = np.random.default_rng(0)
    flats = pd.DataFrame({"price": rng.normal(900, 99, 60), "shop": np.arange(60) // 3})
    flats["dear"] = np.where(flats["price"] > 900, "yes", "no")
    flats["town"] = ["Hof", *rng.choice(["Kiel", "Ulm"], 59)]
    flats.to_csv(file := tmp_path / "flats.csv", index=False)
    names = run(file, arguments, drawing=False)
    assert said in capsys.readouterr().out
    assert (names["summary"] is not None) == ("town" in said)


def test_only_the_file_and_the_target_belong_to_the_penguins(tmp_path):
    """The last column begins with gaps, which must not pass for shifted columns."""
    flats = pd.DataFrame(np.random.default_rng(0).normal(size=(40, 3)), columns=["y", "a", "b"])
    flats.loc[:5, "b"] = np.nan
    flats.to_csv(file := tmp_path / "flats.csv", index=False)
    assert run(file, "'y'", drawing=False)["summary"].df == 34 - 3


def test_without_a_second_file_the_analysed_rows_are_saved_as_they_came(tmp_path):
    rows = [f"{k},5;{k * k % 17},25;flat {k}" for k in range(30)]
    (file := tmp_path / "flats.csv").write_text("\n".join(["x;y;ID", *rows, "see note;;"]))
    run(file, "'y', leave_out=['ID'], drop_rows=[32]", drawing=False)
    saved = (tmp_path / "predictions.csv").read_text().splitlines()[1:]
    assert [line.rsplit(";", 2)[0] for line in saved] == rows


@pytest.mark.parametrize("positive", ["female", "male"])
def test_every_fit_describes_the_class_that_the_reader_named(positive):
    names = run(PENGUINS, f"'sex', positive={positive!r}", drawing=False)
    assert [names[fit].classes[1] for fit in ("fitted", "model", "full")] == [positive] * 3


def test_a_frame_may_repeat_its_index():
    assert run(PENGUINS.set_axis(np.arange(344) % 172), drawing=False)["summary"].df == 323


def test_a_reader_can_declare_equal_rows_to_be_separate(tmp_path, capsys):
    rng = np.random.default_rng(0)
    opinions = rng.normal(size=(400, 1)) + rng.normal(0, 0.6, (400, 6))
    answers = np.array(["low", "mid", "high"])[np.digitize(opinions, [-0.5, 0.5])]
    survey = pd.DataFrame(answers, columns=list("abcdef"))
    survey["y"] = 1 * (opinions[:, 0] + rng.logistic(size=400) > 0)
    survey.to_csv(file := tmp_path / "survey.csv", index=False)
    assert run(file, "'y'", drawing=False)["summary"] is None
    assert "equal_rows_are_separate = True" in capsys.readouterr().out
    ours = run(file, "'y'", drawing=False, separate=True)["summary"]
    theirs = smf.logit("y ~ a + b + c + d + e + f", survey).fit(disp=False)
    assert ours.aic == pytest.approx(theirs.aic)


def test_without_pandas_each_frame_names_what_to_use_instead(monkeypatch):
    analysis, new_rows = tables.analyze(PENGUINS, "sex"), datasets.table("penguins")
    names = {"analysis": analysis, "table": analysis.table, "new_rows": new_rows}
    male = analysis.predict(PENGUINS)["P(male)"].to_numpy()
    monkeypatch.setitem(sys.modules, "pandas", None)
    assert analysis.predict_columns(new_rows)["P(male)"] == pytest.approx(male)
    for code in "analysis.predict(new_rows)", "analysis.scores", "table.features", "table.target":
        with pytest.raises(ImportError, match="needs pandas") as refusal:
            eval(code, names)
        eval(re.search("Use (.*) instead", str(refusal.value))[1], names)


def test_the_remarks_on_penguins_are_true():
    names = run(drawing=False)
    penguins, validation = PENGUINS, names["validation"]
    level = validation.lams < 26
    assert np.ptp(validation.mean[level]) < validation.standard_error[level].min()
    path = names["lb"].ridge_path(names["Z_train"], names["y_train"], validation.lams[level])
    steps = pd.DataFrame(np.diff(path.coefs, axis=0), columns=names["encode"].names)
    assert steps["species=Gentoo"].max() < 0 < steps["island=Biscoe"].min()
    depth = path.coefs[:, steps.columns.get_loc("bill_depth_mm")]
    assert depth[-1] / depth[0] == pytest.approx(1 / 3, abs=0.02)
    assert set(penguins.query("species == 'Gentoo'")["island"]) == {"Biscoe"}
    for _, birds in penguins.groupby("species"):
        assert birds["bill_depth_mm"].corr(birds["body_mass_g"]) > 0.5
    formula = "body_mass_g ~ " + " + ".join(names["table"].columns)
    theirs = smf.ols(formula, penguins).fit()
    means = penguins.groupby(["species", "sex"])["body_mass_g"].mean().unstack()
    gaps = means["male"] - means["female"]
    assert (gaps["Chinstrap"], gaps["Gentoo"]) == pytest.approx((410, 820), rel=0.02)
    new = theirs.get_prediction(penguins[:3]).conf_int(obs=True)
    assert np.c_[names["lower"], names["upper"]] == pytest.approx(new)


def test_the_first_formula_is_all_but_unpenalised_and_its_rows_survive_a_repeated_index():
    twice = pd.concat([PENGUINS, PENGUINS.assign(sex=PENGUINS["sex"].shift(2))])
    twice = twice[["sex", "bill_depth_mm", "species"]].astype({"bill_depth_mm": float})
    twice.iloc[0, 1] = np.nan
    names = {"analysis": tables.analyze(twice, "sex")}
    for source in CODE:
        if source.startswith(
            ("from functools", "table = analysis", "X, y = formulas.design(formula")
        ):
            exec(source, names)
    theirs = smf.logit("I((sex == 'male') * 1) ~ species + bill_depth_mm", twice.dropna()).fit(
        disp=0
    )
    assert names["fitted"].coef == pytest.approx(theirs.params.to_numpy()[1:], rel=0.01)
    assert len(names["y_hat"]) == theirs.nobs
