"""The exercises of Section 2.5."""

import numpy as np
from numpy.typing import NDArray

import linbook as lb
from linbook.arrays import Matrix
from linbook.exercises.answers import Asking, Question, ask
from linbook.exercises.checking import Exercise
from linbook.exercises.forbidding import LOOP, NUMPY_ALONE
from linbook.language import tr

Codes = NDArray[np.int_]


def _mean_loss(Z: Matrix, y: Codes) -> float:
    return lb.softmax_loss(Z, np.eye(len(Z)), y)


def _loss_of(P: Matrix, y: Codes) -> float:
    return float(-np.log(P[np.arange(len(P)), y]).mean())


def _loss_after_shift(Z: Matrix, y: Codes, shift: float) -> float:
    return float(np.mean(shift + np.log(np.exp(Z - shift).sum(axis=1)) - Z[np.arange(len(Z)), y]))


def _hessian_times(W: Matrix, V: Matrix, X: Matrix) -> Matrix:
    hessian = lb.softmax_hessian(W, X, np.zeros(len(X)))  # the labels do not enter
    return (hessian @ V.ravel()).reshape(V.shape)


def _diagonal_times(W: Matrix, V: Matrix, X: Matrix) -> Matrix:
    P = lb.softmax(X @ W)
    return X.T @ (P * (1 - P) * (X @ V)) / len(X)


def exercises() -> dict[str, Exercise]:
    rng = np.random.default_rng(25)
    scores = [
        (np.array([[2.0, 1, 0], [0, 3, 1]]), np.array([0, 2])),
        (rng.normal(size=(5, 4)).round(1), np.array([3, 0, 1, 1, 2])),
        (np.array([[1000.0, 999, 998]]), np.array([1])),
        (np.array([[1000.0, 999], [1, 2]]), np.array([0, 0])),
        (np.array([[0.0, -1000, 1]]), np.array([1])),
        (np.array([[1000.0, -1000], [-1000, -999]]), np.array([0, 0])),
    ]
    directions = [
        tuple(rng.normal(size=shape).round(1) for shape in [(d, K), (d, K), (n, d)])
        for n, d, K in [(2, 1, 3), (6, 3, 3), (4, 5, 2)]
    ]
    return {
        "loss_from_scores": Exercise(
            _mean_loss,
            scores,
            {
                tr("That is the sum of the losses. Take their mean."): (
                    lambda Z, y: len(Z) * _mean_loss(Z, y)
                ),
                tr("An exponential overflowed. Subtract the largest score first."): (
                    lambda Z, y: _loss_after_shift(Z, y, 0)
                ),
                tr("One shift cannot serve all rows. Subtract the largest score of each row."): (
                    lambda Z, y: _loss_after_shift(Z, y, Z.max())
                ),
                tr("A probability was rounded to 0. Use log Σ exp(zⱼ) − z_y, not −log p_y."): (
                    lambda Z, y: _loss_of(lb.softmax(Z), y)
                ),
                tr("The exponentials overflowed. Shift each row, and form no probabilities."): (
                    lambda Z, y: _loss_of(np.exp(Z) / np.exp(Z).sum(axis=1, keepdims=True), y)
                ),
            },
            forbidden=NUMPY_ALONE,
        ),
        "softmax_hessian_times": Exercise(
            _hessian_times,
            directions,
            {
                tr("That keeps only the diagonal of diag(p) − ppᵀ. The classes interact."): (
                    _diagonal_times
                ),
                tr("L is a mean over the observations: divide by n."): (
                    lambda W, V, X: len(X) * _hessian_times(W, V, X)
                ),
            },
            forbidden=["linbook.softmax_hessian", LOOP],
        ),
    }


def _one_observation() -> list[Question]:
    X, y, z = [[1, 2]], [1], np.log([1, 2, 5])
    W, p = np.array([z, [0, 0, 0]]), lb.softmax(z)
    zero = tr("Exponentiate every score, also the one that is 0.")
    counted = tr("The classes are counted from 1 here.")
    sign = tr("The gradient has p − y, not y − p.")
    times = tr("Multiply by the entry of x.")
    return [
        ask("p1", "p₁", p[0], mistakes={zero: 0}),
        ask("p2", "p₂", p[1], mistakes={zero: 2 / 7}),
        ask("p3", "p₃", p[2], mistakes={zero: 5 / 7}),
        ask("loss", tr("loss"), lb.softmax_loss(W, X, y), 2, mistakes={counted: -np.log(p[2])}),
        *(
            ask(
                f"gradient_{i}",
                tr("gradient for w₂, entry {i}").format(i=i),
                entry,
                mistakes={sign: -entry} | ({times: entry / 2} if i == 2 else {}),
            )
            for i, entry in enumerate(lb.softmax_gradient(W, X, y)[:, 1], start=1)
        ),
    ]


def questions() -> dict[str, Asking]:
    return {"2.5.1": _one_observation}
