"""What the playground starts from: its weights, data sets, controls and messages."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

import linbook as lb
from linbook.interactive.controls import Choice, Slider, log_stops
from linbook.language import tr

Array = NDArray[np.float64]

REACH = 4  # the plane shows −REACH ≤ x₁, x₂ ≤ REACH
START = np.array([[0.3, 0.3, 0], [0.3, -0.3, 0], [-0.3, 0, 0]])  # (w₁, w₂, b) for each class
OPENING = "overlapping"
PER_CLASS = 20


def presets() -> dict[str, Array]:
    """The ready-made data sets. A row is (x₁, x₂, class), with classes counted from 0."""
    rng = np.random.default_rng(3)
    y = np.repeat([0, 1, 2], PER_CLASS)
    # The clusters lie where START is wrong, so that the boundaries have far to go.
    centres = np.array([[-1.0, 0.9], [1.2, 0.7], [0.1, -1.1]])[y]
    noise = rng.normal(size=(len(y), 2))
    noise /= np.maximum(1, np.linalg.norm(noise, axis=1, keepdims=True) / 2.2)
    angles = 2 * np.pi * (np.arange(len(y)) + y / 2) / PER_CLASS
    circles = np.array([0.7, 1.9, 3.1])[y, None] * np.column_stack([np.cos(angles), np.sin(angles)])
    places = {
        "apart": 1.7 * centres + 0.5 * noise,
        "overlapping": 1.1 * centres + 0.95 * noise,
        "rings": circles + 0.13 * noise,
    }
    filled = {name: np.column_stack([X.round(2), y]) for name, X in places.items()}
    return filled | {"empty": np.empty((0, 3))}


@dataclass(frozen=True)
class Opening:
    """The first frame's points, and how the starting weights fare on them."""

    points: Array
    loss: float
    correct: int


def opening() -> Opening:
    points = presets()[OPENING]
    X, y = np.column_stack([points[:, :2], np.ones(len(points))]), points[:, 2].astype(int)
    correct = int(np.sum(np.argmax(X @ START.T, axis=1) == y))
    return Opening(points, lb.softmax_loss(START.T, X, y), correct)


def preset_choice() -> Choice:
    options = {
        "apart": tr("apart"),
        "overlapping": tr("overlapping"),
        "rings": tr("rings"),
        "empty": tr("empty"),
    }
    return Choice("preset", tr("Data"), options, OPENING)


def sliders() -> list[Slider]:
    return [
        Slider("rate", tr("learning rate γ"), log_stops(0.01, 100), start=0.1),
        Slider("lam", tr("penalty λ"), [0, *log_stops(0.001, 1)], start=0),
    ]


def words() -> dict[str, str]:
    """The text that the script shows or speaks. It fills in the braces itself."""
    return {
        "start": tr("Start"),
        "pause": tr("Pause"),
        "loss": tr("loss"),
        "penalised": tr("loss + penalty"),
        "share": tr("{correct} of {total}"),
        "progress": tr("Step {step}: {measure} {loss}, {correct} of {total} points correct."),
        "point": tr("Class {k} at ({x1}, {x2})"),
        "place": tr("At ({x1}, {x2})"),
        "reading": tr("{where}: probabilities {p1}, {p2} and {p3}."),
        "added": tr("Added: {where}."),
        "removed": tr("Removed: {where}."),
        "missed": tr("There is no point here."),
        "empty": tr("There are no points yet. Choose a class and click in the plane."),
        "oneClass": tr("With one class only, the loss has no minimiser. Add another class."),
        "overshot": tr("A step raised the loss: the learning rate is too large."),
        "diverged": tr("Stopped: the weights are diverging. Lower γ or λ, and reset."),
    }
