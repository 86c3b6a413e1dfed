"""The two ways in which a fit to valid data can fail."""


class SeparationError(ValueError):
    """The classes are separated, so the unpenalised loss has no minimiser."""


class ConvergenceError(RuntimeError):
    """A solver could not meet its optimality conditions, or rounding would decide its answer."""
