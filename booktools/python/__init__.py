"""What runs inside the reader's browser: the Python kernel, its worker, and the editor."""
