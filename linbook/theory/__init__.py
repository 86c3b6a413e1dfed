"""The book's formulas as they are printed: losses, thresholds and descent."""
