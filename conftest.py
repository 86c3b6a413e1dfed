import os

# The tests run in parallel on small matrices, where BLAS threads only get in each other's way.
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
os.environ["LINBOOK_PATIENCE"] = "inf"  # no progress in the outputs that nbval compares
