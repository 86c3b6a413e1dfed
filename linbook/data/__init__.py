"""A caller's X, y and labels: read once into float64, checked, and centred."""
