"""From a spreadsheet to predictions: `analyze` in one call, or `check` and `encoder` by hand.

This part of linbook needs pandas, so `import linbook` leaves it out.
"""

from linbook.tables.analysis import Analysis, analyze
from linbook.tables.checking import Table, check
from linbook.tables.encoding import Encoder, encoder

__all__ = ["Analysis", "Encoder", "Table", "analyze", "check", "encoder"]
