"""How good a fit is on new rows: metrics, splits and cross-validation."""
