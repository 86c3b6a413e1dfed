"""Least squares on a set of columns that changes one column at a time.

With the chosen columns factored as QR, the weights solve Rw = Qᵀy. Factoring k columns of
length m afresh costs about mk² operations; repairing the factors costs about mk. A column
joins by a Gram–Schmidt step: its part outside the span of Q becomes Q's next column. A column
leaves by reflections that make R triangular again.

A Cholesky factor of the Gram matrix could be updated too, but it holds squared distances, so
it would mistake columns that agree to eight digits for copies.
"""

import numpy as np

from linbook.arrays import Indices, Matrix, Vector
from linbook.data.design import norm

CLEARLY_APART = 1e-3  # a column at this angle to the others is never taken for dependent
BLOCK = 32  # columns handled by one call of NumPy, which has no routines for triangular matrices


class UpdatedQR:
    """The fit of y on some independent columns of X, at first none."""

    def __init__(self, X: Matrix, y: Vector) -> None:
        self._X, self._y = X, y
        room = min(X.shape)
        self._Q = np.zeros((len(X), room), order="F")
        self._R = np.zeros((room, room), order="F")
        self._coordinates = np.zeros(room)  # Qᵀy
        self._columns = np.zeros(room, dtype=np.intp)
        self.size = 0
        self.residual = y

    @property
    def columns(self) -> Indices:
        """The chosen columns, in the order they joined; valid until the next change."""
        return self._columns[: self.size]

    def weights(self) -> Vector:
        """The least-squares weights of the chosen columns."""
        return self._back_substitute(self._coordinates[: self.size])

    def add(self, j: int, sign: float, column_noise: Vector, target_noise: float) -> bool:
        """Add column j if its weight would have this sign beyond doubt; say whether it did.

        The noises bound the length of the rounding error in each column and in y.
        """
        k = self.size
        if k == len(self._columns):
            return False
        Q, outside = self._Q[:, :k], self._X[:, j].copy()
        length, inside = norm(outside), outside @ Q
        outside -= Q @ inside
        # One pass leaves rounding errors along Q, large beside a short remainder; two do not.
        correction = outside @ Q
        outside -= Q @ correction
        inside += correction
        distance = norm(outside)

        if distance <= CLEARLY_APART * length:
            # The nearest combination of the chosen columns carries their rounding errors too.
            inherited = np.abs(self._back_substitute(inside)) @ column_noise[self.columns]
            if distance <= column_noise[j] + inherited:
                return False
        direction = outside / distance
        coordinate = direction @ self.residual
        if sign * coordinate <= target_noise:
            return False

        self._Q[:, k], self._R[:k, k], self._R[k, k] = direction, inside, distance
        self._columns[k], self._coordinates[k] = j, coordinate
        self.residual = self.residual - coordinate * direction
        self.size += 1
        return True

    def remove(self, position: int) -> None:
        """Remove the column at this position of ``columns``."""
        k = self.size = self.size - 1
        self._columns[position:k] = self._columns[position + 1 : k + 1]
        Q, R = self._Q, self._R
        R[:, position:k] = R[:, position + 1 : k + 1]
        for start in range(position, k, BLOCK):
            end = min(start + BLOCK, k)
            rows = slice(start, end + 1)
            turn = np.linalg.qr(R[rows, start:end], mode="complete").Q
            R[rows, start:k] = np.triu(turn.T @ R[rows, start:k])
            Q[:, rows] = Q[:, rows] @ turn
        self._coordinates[:k] = self._y @ Q[:, :k]
        self.residual = self._y - Q[:, :k] @ self._coordinates[:k]

    def _back_substitute(self, b: Vector) -> Vector:
        """Solve Rw = b, from the last rows up."""
        w, R = b.copy(), self._R[: len(b), : len(b)]
        for start in reversed(range(0, len(b), BLOCK)):
            rows = slice(start, start + BLOCK)
            w[rows] = np.linalg.solve(R[rows, rows], w[rows])
            w[:start] -= R[:start, rows] @ w[rows]
        return w
