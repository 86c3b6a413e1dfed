"""The lasso's path from a well-conditioned Gram matrix, one exchange of variables a knot.

The correlations are c = Xᵀy − XᵀXw. Of each pair (wⱼ, cⱼ) one is known: wⱼ = 0 for an inactive
column, cⱼ = λ sign wⱼ for an active one. A *tableau* has a row for each column of X, which gives
the unknown of its pair in terms of the known ones. Written as wⱼ and cⱼ − λ sign wⱼ, those are
all zero, so only the tableau's last two entries count: the unknown is zⱼ + λuⱼ, a straight line.

The next knot is the largest λ at which a weight's line reaches 0 or a correlation's reaches ±λ.
There the pair swaps roles: solve row j for the other variable and put the result into the other
rows, as in the simplex method.

This is quick, but it presumes that knots are well apart and that nothing vanishes by coincidence.
Where that fails it gives up, and `homotopy` takes over.
"""

import numpy as np

from linbook.arrays import Matrix, Vector

MARGIN = 1e-11  # relative to the sizes of y and the column, anything smaller may be a true zero


def pivot_path(
    gram: Matrix, correlations: Vector, target_length: float, stop: float
) -> tuple[Vector, Matrix] | None:
    """The knots from λ_max to the first at or below ``stop``, and the weights at each; or None."""
    d = len(gram)
    tableau = np.zeros((d, d + 2))
    tableau[:, :d], tableau[:, d] = -gram, correlations
    line = tableau[:, d:].T
    z, u = line
    lengths = np.sqrt(gram.diagonal())
    margins = (MARGIN * target_length * lengths).tolist()
    signs, inactive = np.zeros(d), np.ones(d)
    lam, lams, lines, supports = np.inf, [], [], []

    with np.errstate(divide="ignore", invalid="ignore"):
        while True:
            # As λ falls to 0 a line ends at zⱼ, so only the bound on that side can be met.
            sides = np.sign(z)
            meetings = z / (sides * inactive - u)
            meetings[sides == signs] = 0
            j = int(meetings.argmax())
            previous, lam = lam, meetings.item(j)
            if lam != 0 and not margins[j] < lam < previous - margins[j]:
                return None
            old_sign = signs.item(j)
            if lam != 0:
                signs[j] = 0  # whether it joins or leaves, its weight is zero at this knot
            lams.append(lam)
            lines.append(line.copy())
            supports.append(signs.copy())
            if lam <= stop:
                break

            new_sign = 0.0 if old_sign else sides.item(j)
            signs[j], inactive[j] = new_sign, 1 - abs(new_sign)
            u[j] -= new_sign
            old_column = tableau[:, j]
            pivot, column = old_column[j], old_column.copy()
            row = tableau[j] / -pivot
            row[j] = 1 / pivot
            old_column.fill(0)
            tableau += np.dot(column[:, None], row[None, :])
            tableau[j] = row
            if old_sign:
                u[j] += old_sign

    knots, support = np.array(lams), np.array(supports)
    ends, slopes = np.array(lines).swapaxes(0, 1)
    weights = np.where(support, ends + knots[:, None] * slopes, 0.0)
    clear = weights * support * lengths > MARGIN * target_length
    return (knots, weights) if np.count_nonzero(clear) == np.count_nonzero(support) else None
