import re

import numpy as np
import pandas as pd
import pytest

from linbook import tables

N = 24
Y = np.random.default_rng(0).integers(1000, 90000, N)


def frame(cells, name="x", **more):
    """A target, and a column that repeats `cells`."""
    return pd.DataFrame({name: (list(cells) * N)[:N], "y": Y, **more})


def read(cells, **options):
    return tables.check(frame(cells), "y", **options).features["x"].tolist()[: len(cells)]


@pytest.mark.parametrize(
    ("cells", "values"),
    [
        (["1,234.5", "2,000"], [1234.5, 2000]),
        (["1.234,5", "2.000"], [1234.5, 2000]),
        (["1.234.567", "1.234"], [1234567, 1234]),
        (["0.123", "1.234"], [0.123, 1.234]),
        (["1\u202f234,5", "1'000"], [1234.5, 1000]),
        (["12%", "7.5 %"], [12, 7.5]),
        (["-$5", "$-6", "$1,200.00"], [-5, -6, 1200]),
        (["１２円", "－３円"], [12, -3]),
        (["−1.5E+03", "+.5", "2e-2"], [-1500, 0.5, 0.02]),
        (["1", "NA", "?", "N/A", "#DIV/0!", " ", None], [1, *[np.nan] * 6]),
        ([1.5, "2.5"], [1.5, 2.5]),
        ([1.234, 950.0], [1.234, 950]),
        ([1.234, "2,5", "1.000"], [1.234, 2.5, 1000]),
        (["$317,154", "$99,000", 5000], [317154, 99000, 5000]),
        (["USD 5", "USD 6.5"], [5, 6.5]),
        (["EUR 5", "EUR 6,5"], [5, 6.5]),
        (range(1990, 1990 + N), range(1990, 1990 + N)),
        ([0, 1, 10, 100, 1000], [0, 1, 10, 100, 1000]),
        ([*range(1, 9), 24], [*range(1, 9), 24]),
        ([0, *range(900, 911)], [0, *range(900, 911)]),
    ],
)
def test_numbers_are_read_however_they_are_spelled(cells, values):
    np.testing.assert_array_equal(read(cells), values)


@pytest.mark.parametrize(("group", "mark"), [(",", "."), (".", ","), (" ", ","), ("", ".")])
@pytest.mark.parametrize("decimals", range(5))
def test_formatted_numbers_come_back_exactly(group, mark, decimals):
    values = (np.random.default_rng(decimals).normal(size=N) * np.logspace(0, 7, N)).round(decimals)
    cells = [f"{v:,.{decimals}f}".translate({44: group, 46: mark}) for v in values]
    assert read(cells) == values.tolist()


@pytest.mark.parametrize(
    ("cells", "message"),
    [
        (["1.234", "950"], "'1.234' (row 0), which is ambiguous"),
        (["950", "1,234"], "decimal={'x': '.'} if it means 1234"),
        (["1.5", "2,5"], "mixes decimal marks"),
        (["5.5 kg", "700 g"], "mixes units"),
        (["50%", 0.5], "mixes units"),
        (["50%", "0.5"], "mixes units"),
        ([*range(40, 63), "approx. 40"], "'approx. 40' (row 23)"),
        ([*"12321312" * 2, *"1231231", "3 or so"], "'3 or so' (row 23)"),
        ([*range(30, 41), "approx. 40"], "'approx. 40' (row 11)"),
        (["1", "2", "3", "unknown"], "'unknown' (row 3)"),
        (["3.5", "<5"], "'<5' (row 1)"),
        (["3", "inf"], "'inf' (row 1)"),
        (["3.5", "10²"], "mixes units"),
        ([f"({k}.50)" for k in range(N)], "not plain numbers"),
        (["2024-03-01", "2024-03-02"], "dates"),
        (["1.3.2024", "2.3.2024"], "dates"),
        (["2024年3月1日", "令和6年3月2日"], "dates"),
        (["20240301", "20240302"], "dates"),
        (["01.2018", "02.2018"], "dates"),
        (["Ulm", *[""] * 11, "Kiel", *[""] * 11], "merged cells"),
        (["1-Mar", "2-Mar"], "dates"),
        (list(pd.date_range("2024-03-01", periods=2)), "dates"),
        ([f"{k:05}" for k in range(0, 4000 * N, 4000)], "like names or IDs"),
        (["EU", "NA"], "if it is a category, pass replace={'x': {'NA': 'NA'}}"),
        ([*range(30, 40), 9998], "'9998' (row 10), far from"),
        ([*range(30, 40), 998, 999], "replace={'x': {'998': None, '999': None}}"),
        ([*range(1, 6), 77], "'77' (row 5), far from"),
        ([*range(0, 110, 10), -99], "'-99' (row 11), far from"),
        (range(101, 101 + N), "looks like an ID"),
        (list("abcdefghijklmnopqrstuvwx"), "24 different texts"),
        (["AA", "Aa", "aa"], "differ only in case"),
        (["20", "35", "-999"], "If it marks a gap"),
        (["20", "35", "-999", "999"], "If it marks a gap"),
        ([*range(30, 42), 888888], "'888888' (row 12), far from"),
        (["12.5", "-"], "if it means zero, pass replace={'x': {'-': 0}}"),
    ],
)
def test_a_doubtful_column_is_refused_with_the_cause(cells, message):
    with pytest.raises(ValueError, match=re.escape(message)):
        read(cells)


def test_the_callers_word_settles_a_doubt():
    assert read(["1.234", "950"], decimal=".") == [1.234, 950]
    assert read(["1.234", "950"], decimal=",") == [1234, 950]
    assert read(["AA", "Aa", "aa"], categories="x") == ["AA", "Aa", "aa"]
    assert read([1.0, 2.0, 3.0], categories=["x"]) == ["1", "2", "3"]
    assert read(["1.234", "950"], decimal={"x": ","}) == [1234, 950]
    assert read(["12.5 €", "-"], replace={"x": {"-": 0}}) == [12.5, 0]
    assert read(["12,25 €", "<30"], replace={"x": {"<30": 29.5}}) == [12.25, 29.5]
    assert read(range(N), numbers=["x"]) == list(range(N))
    assert read(["EU", "NA"], replace={"x": {"NA": "NA"}}) == ["EU", "NA"]
    assert np.isnan(read(["31.5", "40.0", "9998.0"], replace={"x": {9998: None}})[2])


def test_a_stated_decimal_mark_is_never_overruled():
    assert read([2635.56, "1.588"], decimal=",") == [2635.56, 1588]
    with pytest.raises(ValueError, match=r"'2\.5' \(row 0\), which cannot have the decimal mark"):
        read(["2.5", "1.588"], decimal=",")


def test_na_among_words_is_a_gap_if_the_numbers_have_it_too():
    raw = pd.concat([frame(["yes", "no", "NA"], age=["NA", *Y[1:] / 7])] * 2, ignore_index=True)
    table = tables.check(raw, "x")
    assert (table.kind, len(table.y)) == ("two classes", 32)
    assert "NA is read as a gap in x" in repr(table)


@pytest.mark.parametrize("tick", ["x", "✓", 1, True])
def test_ticks_and_blanks_are_two_levels(tick):
    features = tables.check(frame([tick, None, None]), "y").features
    assert tables.encoder(features, reference=True)(features).to_dict("list") == {
        f"x={tick}": [1, 0, 0] * 8
    }
    assert tables.check(frame([tick, ""]), "x").kind == "two classes"


def test_levels_that_are_numbers_sort_as_numbers():
    table = tables.check(frame([10, 2, 1]), "y", categories="x")
    assert tables.encoder(table.features).names == ("x=1", "x=2", "x=10")
    assert "1, 2, 10" in repr(table)


def test_every_category_is_listed_or_else_the_rarest():
    towns = [f"{a}{b}ton" for a in "ABCDEFGHIJ" for b in "aeiouyrl"]
    for count in 12, 80:
        raw = {"town": [*towns[:count] * 5, "Zzton"], "y": np.arange(5 * count + 1) / 7}
        assert "Zzton" in repr(tables.check(raw, "y"))


def test_read_takes_any_column_and_says_what_it_dropped(capsys):
    raw = frame(["2024-03-01", "2024-03-02"], ID=range(N), who=[f"P{k}" for k in range(N)])
    raw.loc[N] = ["2024-03-01", Y.sum(), np.nan, "Total"]
    data = tables.read(raw)
    assert capsys.readouterr().out == "Rows dropped as totals or averages: 1 (row 24).\n"
    assert list(data) == ["x", "y", "ID", "who"]
    assert data["y"].tolist() == Y.tolist()
    assert data["who"][3] == "P3"
    assert data.take(data["ID"] > 21).rows.tolist() == [22, 23]
    with pytest.raises(TypeError, match="leaveout"):
        tables.read(raw, leaveout="ID")


@pytest.mark.parametrize("other", ["0.5", "2,3"])
def test_another_column_does_not_decide_the_decimal_mark(other):
    with pytest.raises(ValueError, match=r"'x' has '1\.234' .* ambiguous"):
        tables.check(frame(["1.234"], z=other), "y")


def test_a_replacement_touches_its_own_column_alone():
    raw = frame([20, 35, 41, 999], price=np.arange(N) * 37 % 11 * 100 + 899)
    features = tables.check(raw, "y", replace={"x": {999: None}}).features
    assert features["x"].isna().sum() == N / 4
    assert features["price"].tolist() == raw["price"].tolist()


def test_categories_are_tidied_but_real_ones_are_kept():
    assert read(["Male", " Male", "MALE.", "ｶﾅ", "カナ"]) == ["Male"] * 3 + ["カナ"] * 2
    for cells in (
        ["+", "-"],
        ["-", "EU"],
        ["SI1", "SI2", "VS1"],
        ["1. Single", "2. Married"],
        ["2seater", "suv", "compact"],
        ["0", "1", "2", "3+"],
        ["1st", "2nd", "3rd", "Crew"],
        ["01234", "20095", "80331"],
        ["None", "some"],
        ["total", "partial"],
        ["poor", "average", "good"],
    ):
        assert read(cells) == cells


def test_every_faulty_column_is_reported_at_once_unless_left_out():
    raw = frame(["a", "b"], day="2024-03-01", ID=Y[::-1])
    with pytest.raises(ValueError, match=r"'day' holds dates.*\n.*'ID' looks like an ID"):
        tables.check(raw, "y")
    assert list(tables.check(raw, "y", leave_out=["day", "ID"]).features) == ["x"]


@pytest.mark.parametrize(
    ("cells", "kind"),
    [
        (["0", "1", "1.0"], "two classes"),
        ([True, False], "two classes"),
        (list("abc"), "several classes"),
        ([0.5, 1.5, 2.5], "number"),
        (Y[::-1], "number"),
    ],
)
def test_the_kind_of_target(cells, kind):
    assert tables.check(frame(cells), "x").kind == kind


def test_many_consecutive_codes_are_not_taken_for_amounts():
    raw = pd.DataFrame({"prefecture": np.arange(470) % 47 + 1, "x": 0.5})
    with pytest.raises(ValueError, match="47 whole values"):
        tables.check(raw, "prefecture")


@pytest.mark.parametrize(
    ("raw", "target", "options", "message"),
    [
        (frame("ab", "COLOUR"), "color", {}, "Did you mean 'COLOUR'?"),
        (frame("ab"), "y", {"leave_out": ["z"]}, "No column is named 'z'"),
        (frame("ab"), "y", {"leave_out": ["y"]}, "is the target"),
        (frame("ab"), "y", {"leave_out": ["x"]}, "No column is left"),
        (frame("ab"), "y", {"numbers": ["x"], "categories": ["x"]}, "in both"),
        (frame("ab"), "y", {"numbers": ["x"]}, "has text, such as 'a'"),
        (frame("ab"), "y", {"decimal": ";"}, "decimal must be"),
        (frame("ab", "3.5"), "price", {}, "lacks a header"),
        (frame("ab", "Unnamed: 0"), "y", {}, "no heading"),
        (frame("ab", "y "), "y", {}, "2 columns are named 'y'"),
        (frame("ab").head(3), "y", {}, "Only 3 rows"),
        (frame("ab").head(0), "y", {}, "Only 0 rows"),
        (frame("a"), "x", {}, "the same in every row"),
        (frame(["cat", "dog"] * 11 + ["dgo"]), "x", {}, "{'dgo': 1}"),
        ([[1, 2]], "y", {}, "DataFrame"),
        (frame("ab"), "y", {"replace": {"z": {1: None}}}, "No column is named 'z'"),
    ],
)
def test_a_table_that_cannot_be_fitted_is_refused(raw, target, options, message):
    with pytest.raises(ValueError, match=re.escape(message)):
        tables.check(raw, target, **options)


def test_the_frame_is_not_changed_and_rows_keep_their_labels():
    raw = frame([" a", "b"]).drop(index=3)
    before = raw.copy()
    assert tables.check(raw, "y").target.index.equals(raw.index)
    assert raw.equals(before)


def test_the_encoder_applies_what_training_taught_it():
    train = pd.DataFrame({"x": [1, 2, 9, None], "c": ["a", "a", "b", None], "empty": np.nan})
    new = pd.DataFrame({"c": ["b", None, "z"], "x": [None, 100, 200], "empty": 5.0})
    encode = tables.encoder(train)
    assert encode(new).to_dict("list") == {
        "x": [2, 100, 200],
        "c=(gap)": [0, 1, 0.25],
        "c=a": [0, 0, 0.5],
        "c=b": [1, 0, 0.25],
    }
    assert encode.unseen(new) == {"c": ["z"]}
    with pytest.raises(ValueError, match="No column is named 'c'"):
        encode(new[["x"]])
    with pytest.raises(ValueError, match="now holds text"):
        encode(new.assign(x="1,5"))


def test_new_rows_may_be_spelled_as_in_the_original_file():
    raw = frame(["1", "2", ""], "地域（区）", plan=["２ＤＫ ", "1K"] * (N // 2))
    features = tables.check(raw, "y", categories=["地域（区）", "plan"]).features
    encode = tables.encoder(features)
    assert encode(raw).equals(encode(features))
    parsed = raw.assign(**{"地域（区）": [1.0, 2.0, np.nan] * (N // 3)})
    assert encode(parsed).equals(encode(features))
    assert encode.unseen(parsed) == {}


def test_the_summary_of_a_wide_table_shows_every_column():
    more = {f"column{j}": 0.5 for j in range(90)}
    summary = repr(tables.check(frame("ab", **more), "y"))
    assert re.findall(r"column\d+", summary) == list(more)


@pytest.mark.parametrize(("unit", "doubted"), [("", True), ("年", False)])
def test_whole_numbers_with_a_unit_are_not_suspected_of_being_codes(unit, doubted):
    table = tables.check(frame([f"{k}{unit}" for k in range(4)]), "y")
    assert any("codes" in note for note in table.notes) == doubted


def test_the_note_on_codes_is_dropped_where_it_would_name_most_columns():
    answers = {f"q{j}": (Y + j) % 5 for j in range(8)}
    assert tables.check(frame("ab", **answers), "y").notes == ()


def test_postcodes_are_named_and_a_sorted_target_is_no_id():
    raw = frame(Y[::-1] % 80000 + 10000).assign(y=np.sort(Y))
    assert "Read as amounts: x. If they are codes" in repr(tables.check(raw, "y"))


def test_too_many_categories_or_classes_are_refused():
    raw = pd.DataFrame({"x": [f"c{k % 3000}" for k in range(24000)], "y": np.arange(24000) / 7})
    with pytest.raises(ValueError, match=r"3000 of them in column 'x'; the limit is 2000"):
        tables.check(raw, "y", categories="x")
    with pytest.raises(ValueError, match="3000 classes; the limit is 100"):
        tables.check(raw, "x", categories="x")


EYES = pd.DataFrame({"eye": list("abbcc"), "floor": list("12222"), "age": [1.0, 2, 3, 4, 5]})


def test_the_reference_is_the_first_of_the_commonest_levels_unless_it_is_named():
    assert tables.encoder(EYES, reference=True).references == {"eye": "b", "floor": "2"}
    encode = tables.encoder(EYES, reference={"floor": 1})
    assert encode(EYES[:2]).to_dict("list") == {
        "age": [1, 2],
        "eye=a": [1, 0],
        "eye=c": [0, 0],
        "floor=2": [0, 1],
    }
    assert re.search(r"eye +2 +b\nfloor +1 +1", repr(encode))


@pytest.mark.parametrize(
    ("reference", "training", "new", "cause"),
    [
        (True, {}, {"eye": "z"}, "pass for the reference"),
        (True, {}, {"age": np.nan}, "'age' has gaps"),
        (True, {"eye": [None, *"bbcc"]}, {}, "'eye' has gaps"),
        ({"eye": "z"}, {}, {}, "not a category of 'eye'"),
        ({"age": 1}, {}, {}, "not a category of 'age'"),
        ("b", {}, {}, "must be True or like"),
    ],
)
def test_with_references_nothing_is_guessed(reference, training, new, cause):
    with pytest.raises(ValueError, match=cause):
        tables.encoder(EYES.assign(**training), reference)(EYES.assign(**new))
