"""From a spreadsheet to predictions: `analyze` in one call, or `read`, `check` and `encoder`.

No value is dropped or changed on a guess: what the cells do not settle is refused, with the remedy.
It needs NumPy, python-calamine for a workbook, and pandas only where a frame is asked for.
"""

from linbook.tables.analysis import Analysis, analyze
from linbook.tables.checking import check, read
from linbook.tables.encoding import Encoder, encoder
from linbook.tables.table import Table

__all__ = ["Analysis", "Encoder", "Table", "analyze", "check", "encoder", "read"]
