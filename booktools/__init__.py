"""Sphinx glue and authoring commands. `python -m booktools --help` lists the commands."""

import sys

# nbformat imports jsonschema, which imports this if it can: over a second spent on building a
# parser of web addresses, which no notebook needs. None makes it count as missing.
sys.modules.setdefault("rfc3987_syntax", None)  # type: ignore[arg-type]
