"""What only the tests and the benchmarks use."""
