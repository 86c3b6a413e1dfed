"""What a fit allows one to claim: tests, intervals and diagnostics (Chapter 3)."""
