"""The code of "Your own data", run as a reader would run it: with other files swapped in."""

import re

import numpy as np
import pandas as pd
import pytest

from booktools.notebooks import BOOK, cells, read

CODE = [cell.source for cell in cells(read(BOOK / "en" / "your-own-data.ipynb"), "code")]


def run(arguments=None, new_rows=None, until=None):
    """Make the reader's two edits, run the cells up to the one holding `until`, give the names."""
    names = {}
    for source in CODE:
        if arguments:
            source = re.sub(
                r"tables\.analyze\(.*\)", lambda _: f"tables.analyze({arguments})", source
            )
            source = re.sub(r"(?s)(?<=new_rows = ).*\n\)", lambda _: new_rows, source)
        exec(source, names)
        if until and until in source:
            break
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
    names = run(f"{str(first)!r}, {target!r}, {options}", repr(str(second)))
    assert names["predictions"]["predicted"].tolist() == expected
    assert names["validation"].errors == pytest.approx(names["analysis"].validation.errors)


def test_the_remarks_on_penguins_are_true():
    names = run(until="validation = ")
    penguins, validation = pd.read_csv(names["penguins_csv"]), names["validation"]
    level = validation.lams < 26
    assert np.ptp(validation.mean[level]) < validation.standard_error[level].min()
    path = names["lb"].ridge_path(names["Z_train"], names["y_train"], validation.lams[level])
    steps = pd.DataFrame(np.diff(path.coefs, axis=0), columns=names["Z_train"].columns)
    assert steps["species=Gentoo"].max() < 0 < steps["island=Biscoe"].min()
    depth = path.coefs[:, steps.columns.get_loc("bill_depth_mm")]
    assert depth[-1] / depth[0] == pytest.approx(1 / 3, abs=0.02)
    assert set(penguins.query("species == 'Gentoo'")["island"]) == {"Biscoe"}
    for _, birds in penguins.groupby("species"):
        assert birds["bill_depth_mm"].corr(birds["body_mass_g"]) > 0.5
