"""The margins of a classifier, as a linear map A of its weights.

A margin is a row's own score less another class's. They are kept as an n × K array, with a 0 for
the row's own class. The weights are those that matter: a p × (K − 1) matrix v.
"""

from itertools import permutations

import numpy as np

from linbook.arrays import Matrix
from linbook.theory.losses import Objective

NULL_SHARE = 1e-13  # of the largest eigenvalue


class Margins:
    """A for a logistic or softmax objective, with v and the mistakes u at its weights."""

    def __init__(self, here: Objective) -> None:
        loss, self.X = here.loss, here.X
        self.basis, self.is_own, self.u = loss.directions(), loss.Y == 1, np.abs(loss.slopes)
        self.v = here.W @ self.basis
        if loss.Y.shape[1] == 1:  # logistic regression has the scores 0 and t
            self.basis = np.array([[0.0], [1.0]])
            self.is_own = np.hstack([~self.is_own, self.is_own])
        self.u = self.u * ~self.is_own  # the probability of each wrong class

    def times(self, v: Matrix) -> Matrix:
        """Av."""
        scores = self.X @ (v @ self.basis.T)
        return scores[self.is_own][:, None] - scores

    def transposed_times(self, u: Matrix) -> Matrix:
        """Aᵀu."""
        return self.X.T @ (self.is_own * u.sum(axis=1, keepdims=True) - u) @ self.basis

    def inverse_gram(self, u: Matrix) -> Matrix:
        """The pseudoinverse of Aᵀ diag(u) A, for raveled v. A itself would be K² times X."""
        (K, q), p = self.basis.shape, self.X.shape[1]
        blocks = np.zeros((K, K, p, p))
        for own, other in permutations(range(K), 2):
            rows = np.flatnonzero(self.is_own[:, own] & (u[:, other] > 0))
            blocks[own, other] = (self.X[rows].T * u[rows, other]) @ self.X[rows]
        maps = self.basis[:, None] - self.basis
        gram = np.tensordot(blocks, maps[..., None] * maps[..., None, :], axes=([0, 1], [0, 1]))
        square = gram.swapaxes(1, 2).reshape(p * q, p * q)
        return np.asarray(np.linalg.pinv(square, NULL_SHARE, hermitian=True), dtype=float)

    def matrix(self, X: Matrix) -> Matrix:
        """A itself, in terms of other features X that span the same scores."""
        row, other = np.nonzero(~self.is_own)
        maps = self.basis[self.is_own.argmax(axis=1)[row]] - self.basis[other]
        return np.einsum("ij,ik->ijk", X[row], maps).reshape(len(row), -1)
