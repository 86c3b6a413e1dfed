"""Say a model in one line, as in ``"log(price) ~ area * town"``. This part needs patsy."""

from linbook.formulas.fitting import design, fit

__all__ = ["design", "fit"]
