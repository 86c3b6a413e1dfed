"""Workbooks, dates, leaks, saved predictions, and the public tables that packages ship."""

import csv
import os
import re
import subprocess
import sys
from importlib.resources import files
from pathlib import Path

import numpy as np
import openpyxl
import pandas as pd
import pytest
from sklearn.datasets import load_breast_cancer

import linbook as lb
from linbook import tables
from tests.library.test_analysis import flats, save


def workbook(path, edit=lambda sheet: None):
    """The flats, behind a hidden sheet of other prices."""
    book = openpyxl.Workbook()
    for sheet, factor in (book.active, 2), (book.create_sheet("Flats"), 1):
        sheet.append(["town", "area", "price"])
        for town, area, price in flats().itertuples(index=False):
            sheet.append([town, None if np.isnan(area) else area, factor * price])
    book.active.sheet_state, book.active = "hidden", 1
    edit(book["Flats"])
    book.save(path)
    return path


def test_the_first_visible_sheet_is_read_and_its_hidden_rows_are_counted(tmp_path):
    def hide(sheet):
        sheet.row_dimensions[5].hidden = sheet.row_dimensions[6].hidden = True

    table = tables.check(path := workbook(tmp_path / "a.xlsx", hide), "price")
    assert table.y.tolist() == flats()["price"].tolist()
    assert table.notes == ("Read from the sheet 'Flats'.", "Hidden rows, read like the others: 2.")
    assert tables.check(path, "price", sheet=0).y[0] == 2 * table.y[0]
    with pytest.raises(ValueError, match=r"no sheet 'flat'; there are \['Sheet', 'Flats'\]"):
        tables.check(path, "price", sheet="flat")


def test_merged_cells_have_their_ranges_value_but_a_footnote_is_no_row(tmp_path):
    def merge(sheet):
        sheet["A63"] = "Source: our survey"
        for cells in "B2:B5", "A10:A12", "A63:C63":
            sheet.merge_cells(cells)

    table = tables.check(workbook(tmp_path / "a.xlsx", merge), "price")
    assert table.columns["area"][:5].tolist() == flats()["area"][[0, 0, 0, 0, 4]].tolist()
    assert set(table.columns["town"][8:11]) == {flats()["town"][8]}
    assert len(table.y) == 60


def test_a_numeric_cell_does_not_tell_how_a_text_cell_is_spelt(tmp_path):
    def retype(sheet):
        sheet["C2"], sheet["C3"] = "1.588", 1200.5

    with pytest.raises(ValueError, match=r"'1\.588' \(row 2\), which is ambiguous"):
        tables.check(path := workbook(tmp_path / "a.xlsx", retype), "price")
    assert tables.check(path, "price", decimal=",").y[:2].tolist() == [1588, 1200.5]


DAYS = pd.Timestamp("1998-06-01") + pd.to_timedelta(np.arange(60) * 7 % 60 * 47, "D")
FORMS = ["%b %-d %Y", "%B %d, %Y", "%-d %B %Y", "%d-%b-%y", "%b-%y", "%b %Y", "%Y %b", "%Y/%m/%d"]
FORMS += ["%Y-%m", "%m/%Y", "%Y%m%d", "%Y年%-m月%-d日", "%Y年%m月", "%a, %d %b %Y", "%A, %b %d %Y"]
FORMS += ["%-m/%-d/%Y %I:%M %p", "%Y-%m-%dT%H:%M:%S+09:00", "%d.%m.%y", "%Y.%m.%d"]
FORMS = [form.replace("%-", "%") if os.name == "nt" else form for form in FORMS]


@pytest.mark.parametrize(
    "cells",
    [
        *(DAYS.strftime(form) for form in FORMS),
        DAYS,
        [f"平成{day.year - 1988}年{day.month}月{day.day}日" for day in DAYS],
        [f"{day.year}Q{day.quarter}" for day in DAYS],
    ],
    ids=lambda cells: str(cells[1]),
)
def test_time_is_offered_first_and_reads_the_dates_it_is_offered_for(cells):
    raw = flats().assign(day=cells)
    with pytest.raises(ValueError, match=r"dates.*time='day'.*leave_out.*score.*future\.$"):
        tables.analyze(raw, "price")
    analysis = tables.analyze(raw, "price", time="day")
    assert DAYS[analysis.train].max() < DAYS[analysis.test].min()


@pytest.mark.parametrize("cells", [["01/02/2024", "02/01/2024"], ["Jan 24", "Feb 13"]])
def test_dates_of_unclear_order_are_said_to_be_so(cells):
    with pytest.raises(ValueError, match="first write them like 2024-03-01"):
        tables.analyze(flats().assign(day=cells * 30), "price")


def test_features_that_give_the_target_away_are_named():
    raw, rng = flats(), np.random.default_rng(1)
    net = rng.uniform(100, 900, 60).round(2)
    for more, target, names in [
        ({"net": net, "tax": raw["price"] - net}, "price", "net, tax"),
        ({"log": np.log(raw["price"])}, "price", "log"),
        ({"dear": np.where(raw["price"] > 950, "yes", "no")}, "dear", "price"),
        ({"south": raw["town"] == "Ulm"}, "south", "town"),
    ]:
        assert f"exactly from {names}: a likely leak" in repr(
            tables.analyze(raw.assign(**more), target)
        )
    assert "leak" not in repr(tables.analyze(raw, "price"))


def test_one_copy_is_named_and_does_not_make_the_rows_dependent(tmp_path):
    text = pd.concat([flats(), flats()[3:4]]).to_csv(index=False)
    analysis = tables.analyze(save(tmp_path, text), "price")
    assert "1 (row 62; copied from row 5)" in repr(analysis)
    assert analysis.dependence is None


def test_large_numbers_print_with_all_their_digits():
    report = repr(tables.analyze(flats().assign(price=flats()["price"] * 100_000), "price"))
    assert "e+" not in report
    assert str(flats()["price"].max() * 100_000) in report


@pytest.fixture(scope="module")
def analysis():
    return tables.analyze(flats(), "price")


def test_ids_come_back_as_they_went_in(analysis, tmp_path):
    new = flats()[:2].assign(ID=[2**60 + 1, 7], code=["００７", " a  b"])
    assert analysis.predict(new)[["ID", "code"]].equals(new[["ID", "code"]])
    path = save(tmp_path, "ID,town,area\n007,Ulm,50\n1.10,Ulm,60\n")
    assert analysis.predict(path)["ID"].tolist() == ["007", "1.10"]


@pytest.mark.parametrize(
    ("separator", "mark", "encoding", "newline"),
    [(",", ".", "utf-8", "\n"), (";", ",", "cp1252", "\r\n"), ("\t", ".", "utf-16", "\r\n")],
)
def test_predictions_are_saved_in_the_dialect_of_the_new_rows(
    analysis, tmp_path, separator, mark, encoding, newline
):
    lines = [["Größe", "town", "area"], ["007", "Ulm", f"50{mark}50"], ["ü", "kiel", "70"]]
    new = save(tmp_path, "".join(separator.join(line) + newline for line in lines), encoding)
    analysis.save(new, out := tmp_path / "out.csv", encoding=encoding)
    saved = [line.split(separator) for line in out.read_bytes().decode(encoding).split(newline)]
    assert [line[:3] for line in saved[:3]] == lines
    assert [float(line[3].replace(mark, ".")) for line in saved[1:3]] == list(
        analysis.predict(new, encoding=encoding)["predicted"]
    )
    assert mark in saved[1][3]


def test_no_saved_text_can_become_a_formula(analysis, tmp_path):
    texts = ["=1+1", "@SUM(A:A)", "+cmd|x", "-2+3", " =1", "＝1", "-5.5", "-"]
    analysis.save({"town": texts, "area": [50] * 8, "=x": [-1.5] * 8}, out := tmp_path / "out.csv")
    header, *rows = csv.reader(out.read_text("utf-8-sig").splitlines())
    assert header[2] == "'=x"
    assert [row[0] for row in rows] == [*("'" + text for text in texts[:6]), "-5.5", "-"]
    assert {row[2] for row in rows} == {"-1.5"}
    assert all(row[4].startswith("unknown category: ") for row in rows)


def test_saving_overwrites_no_input_and_writes_no_false_workbook(analysis, tmp_path):
    new = save(tmp_path, "town,area\nUlm,50\n")
    for path, cause in (new, "overwrite"), (tmp_path / "out.xlsx", r"\.csv"):
        with pytest.raises(ValueError, match=cause):
            analysis.save(new, path)
    assert [path.read_text() for path in tmp_path.iterdir()] == ["town,area\nUlm,50\n"]
    flats().to_csv(first := tmp_path / "first.csv")
    with pytest.raises(ValueError, match="overwrite"):
        tables.analyze(first, "price").save({"town": "Ulm", "area": 70}, first)


@pytest.mark.parametrize("pipe", ["cp1252", "cp932"])
def test_a_workbook_becomes_saved_predictions_without_pandas(analysis, tmp_path, pipe):
    code = (
        "import sys; sys.modules.update(pandas=None, scipy=None)\n"
        "from linbook import tables\n"
        "print(tables.read(sys.argv[1]))\n"
        "tables.analyze(sys.argv[1], 'price').save(sys.argv[1], sys.argv[2])"
    )
    paths = workbook(tmp_path / "a.xlsx"), tmp_path / "out.csv"
    report = subprocess.check_output(
        [sys.executable, "-c", code, *paths],
        cwd=Path(lb.__file__).parents[1],
        env=os.environ | {"PYTHONIOENCODING": pipe},
    )
    assert b"On the test rows" in report
    expected = analysis.predict(flats())["predicted"]
    assert pd.read_csv(paths[1])["predicted"].tolist() == pytest.approx(expected.tolist())


def test_many_categories_get_the_errors_and_weights_of_cross_validate(capsys, monkeypatch):
    monkeypatch.setattr("linbook.evaluation.progress.PATIENCE", 0)
    rng = np.random.default_rng(0)
    shop, x = rng.integers(250, size=2100), rng.normal(1e6, 1, 2100)
    y = x + rng.normal(size=250)[shop] + rng.normal(size=2100)
    raw = {"day": rng.choice([*"MTW"], 2100), "shop": [f"s{k}" for k in shop], "x": x, "y": y}
    analysis = tables.analyze(raw | {"till": rng.choice([*"ab"], 2100), "tax": [7] * 2100}, "y")
    assert re.findall(r"(\d+)%", capsys.readouterr().err) == ["0", "20", "40", "60", "80"]
    rows, ours = analysis.table.features.iloc[analysis.train], analysis.validation
    X, y = tables.encoder(rows)(rows), y[analysis.train]
    theirs = lb.cross_validate(lb.ridge, X, y, ours.lams, standardize=True, folds=analysis.folds)
    assert ours.errors == pytest.approx(theirs.errors, rel=1e-6)
    assert ours.model.coef == pytest.approx(theirs.model.coef, abs=1e-6)
    assert ours.model.predict(X) == pytest.approx(theirs.model.predict(X), abs=1e-6)
    assert ours.model.names == theirs.model.names


PUBLIC = {
    **{"longley": "TOTEMP", "nile": "volume", "sunspots": "SUNACTIVITY", "engel": "foodexp"},
    **{"stackloss": "STACKLOSS", "grunfeld": "invest", "macrodata": "realgdp", "fair": "affairs"},
    **{"star98": "PR50M", "copper": "WORLDCONSUMPTION", "ccard": "AVGEXP", "randhie": "mdvis"},
    **{"cancer": "cancer", "elnino": "DEC", "strikes": "duration", "danish_data": "lrm"},
}


@pytest.mark.parametrize("name", PUBLIC)
def test_a_public_table_is_read_whole_and_without_a_question(name):
    path = next(Path(files("statsmodels.datasets") / name).glob("*.csv"))
    raw = pd.read_csv(path)
    leave_out = [column for column in raw if column in ("Obs", "period", "TIME")]
    for source in path, raw:
        table = tables.check(source, PUBLIC[name], leave_out=leave_out)
        assert table.y.tolist() == pytest.approx(raw[PUBLIC[name]].tolist())


def test_a_frames_floats_are_floats_and_its_index_may_hold_names():
    raw = load_breast_cancer(as_frame=True).frame.rename(index="case {}".format)
    assert tables.check(raw, "target").features.equals(raw.drop(columns="target"))


def _weather(rows):
    rng = np.random.default_rng(rows)
    wind = rng.uniform(1, 20, rows).round(1)
    sky = rng.choice(["clear", "grey"], rows)
    return pd.DataFrame({"wind": wind, "sky": sky, "ozone": 90 - 3 * wind + rng.normal(size=rows)})


@pytest.mark.parametrize("first", ["wind", "sky", "ozone"])
@pytest.mark.parametrize("foot", ["\nSource: a survey\n", ",,\nNotes,,\n\nIn May 1973,,\n,,\n"])
def test_notes_beneath_a_table_change_nothing_but_the_report(tmp_path, capsys, first, foot):
    text = (frame := _weather(40))[[first, *frame.columns.drop(first)]].to_csv(index=False)
    (clean := tmp_path / "clean.csv").write_text(text)
    (noted := tmp_path / "noted.csv").write_text(text + foot)
    np.testing.assert_equal(dict(tables.read(noted)), dict(tables.read(clean)))
    assert "a note beneath the table: row" in capsys.readouterr().out
    assert len(tables.read(noted, drop_rows=[43]).rows) == 40
    ours, theirs = (tables.analyze(file, "ozone").predict(file) for file in (noted, clean))
    pd.testing.assert_frame_equal(ours, theirs)


@pytest.mark.parametrize(
    ("foot", "options"),
    [("\n,grey,", {}), ("\n3.5,,", {}), (",fog,", {}), ("\n,fog,", {"keep_rows": [43]})],
)
def test_a_last_row_with_one_value_is_no_note(tmp_path, foot, options):
    (file := tmp_path / "air.csv").write_text(_weather(40).to_csv(index=False) + foot)
    assert len(tables.read(file, **options).rows) == 41


def test_new_rows_on_another_sheet_are_named_and_read_once(tmp_path, capsys):
    with pd.ExcelWriter(file := tmp_path / "air.xlsx") as book:
        _weather(40).to_excel(book, sheet_name="Data", index=False)
        (new := _weather(4).drop(columns="ozone")).to_excel(book, sheet_name="May", index=False)
    analysis = tables.analyze(file, "ozone")
    capsys.readouterr()
    analysis.read(file)
    assert "sheet= one of ['May']" in capsys.readouterr().out
    rows = analysis.read(file, sheet="May", drop_rows=[5])
    pd.testing.assert_frame_equal(analysis.predict(rows), analysis.predict(new[:3]))
    with pytest.raises(ValueError, match=r"analysis\.read"):
        analysis.predict(rows, sheet="Data")
