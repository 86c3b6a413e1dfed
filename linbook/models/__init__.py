"""The fits, each written like its theorem, and what they return."""
