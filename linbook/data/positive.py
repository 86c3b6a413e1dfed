"""Which class counts as positive. The logistic fit and every metric ask here, so they agree."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from linbook.arrays import Mask, Vector
from linbook.data.classes import list_classes

_YES, _NO = {"yes", "true"}, {"no", "false"}
_ONE, _LESS = {"1", "1.0"}, {"0", "0.0", "-1", "-1.0"}


class ScoresOf(np.ndarray):
    """Scores or probabilities that know which class they are for, and so tell the metrics.

    Indexing keeps that knowledge. Arithmetic drops it, since 1 − p is for the other class.
    """

    positive: Any = None

    def __getitem__(self, key: Any) -> Any:
        part = np.asarray(self)[key]
        return scores_of(self.positive, part) if isinstance(part, np.ndarray) else part

    def __array_wrap__(self, array: Any, *_context: Any, **_options: Any) -> Any:
        return np.asarray(array)[()]

    def __repr__(self) -> str:
        return repr(np.asarray(self))


def scores_of(positive: Any, scores: Vector) -> Vector:
    """Mark these scores as those of this class."""
    marked = scores.view(ScoresOf)
    marked.positive = positive
    return marked


def positive_position(y: Any, classes: NDArray[Any], positive: Any = None) -> int | None:
    """The place among the classes of the positive one, as named or as is evident; otherwise None.

    Evident are the top of an ordered categorical, yes or True in any case, and 1 beside 0 or −1.
    A batch of one class may lack the positive one, whose place is then given as 1.
    """
    listed = classes.tolist()
    if positive is not None:
        if positive in listed:
            return listed.index(positive)
        if len(listed) == 1 and spelling(positive) != spelling(listed[0]):
            return 1
        raise ValueError(f"positive={positive!r} is not among the labels {list_classes(classes)}.")
    if len(listed) > 2:
        return None
    if getattr(getattr(y, "dtype", None), "ordered", False):
        order = [c for c in y.dtype.categories if c in listed or len(y.dtype.categories) == 2]
        if len(order) == 2:
            return listed.index(order[1]) if order[1] in listed else 1
    words = [spelling(label) for label in listed]
    tops = [k for k, word in enumerate(words) if word in _YES]
    if set(words) <= _ONE | _LESS:
        tops = [k for k, word in enumerate(words) if word in _ONE]
    if len(tops) == 1:
        return tops[0]
    return 1 if len(words) == 1 and words[0] in _NO | _LESS else None


def require_positive(y: Any, classes: NDArray[Any], positive: Any) -> int:
    """As `positive_position`, but ask if it is not evident."""
    position = positive_position(y, classes, positive)
    if position is None:
        raise ValueError(
            f"The labels are {list_classes(classes)}. Say which one counts as positive, "
            f"as in positive={classes.tolist()[0]!r}."
        )
    return position


def scored_rows(
    y: Any, classes: NDArray[Any], codes: NDArray[Any], scores: Any, positive: Any, fix: str
) -> Mask:
    """Mark the rows of the class that one score a row is for.

    A logistic fit's scores know it. For others, where it is not evident, the custom is the class
    that sorts last. That is followed unless the scores speak against it.
    """
    if (known := getattr(scores, "positive", None)) in classes.tolist() or len(classes) == 1:
        if None not in (known, positive) and known != positive:
            raise ValueError(
                f"These scores are for the class {known!r}. Leave positive= out, or fit with "
                f"positive={positive!r}."
            )
        positive = known if positive is None else positive
    position = positive_position(y, classes, positive)
    if position is None:
        values = np.asarray(scores, dtype=float).ravel()
        if len(classes) != 2 or values[codes == 1].mean() < values[codes == 0].mean():
            raise ValueError(
                f"The labels are {list_classes(classes)}, and it is not evident which class "
                f"these scores or probabilities are for. {fix}"
            )
        position = 1
    return codes == position


def spelling(label: Any) -> str:
    """A label without its case and stray spaces."""
    return str(label).strip().casefold()
