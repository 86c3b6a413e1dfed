"""The kernels that nbval is given are as new as those that Jupyter starts."""

import sys
from contextlib import contextmanager

import pytest

from tests.support.forked_kernel import ForkedKernel

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="nbval starts its own kernels")


@contextmanager
def kernel_in(folder):
    def run(code):
        messages = []
        reply = kernel.kc.execute_interactive(code, output_hook=messages.append, timeout=60)
        assert reply["content"]["status"] == "ok", reply["content"]
        return [kind for message in messages for kind in message["content"].get("data", ())]

    kernel = ForkedKernel("python3", str(folder))
    try:
        yield run
    finally:
        kernel.stop()


def test_a_notebook_sees_nothing_of_the_one_before(tmp_path):
    with kernel_in(tmp_path) as run:
        run("import linbook, numpy; numpy.set_printoptions(precision=1); left = 1")
    with kernel_in(tmp_path) as run:
        run("import sys; assert 'left' not in dir() and 'linbook' not in sys.modules")
        run("import numpy; assert numpy.get_printoptions()['precision'] == 8")
        run(f"import os; assert os.path.samefile('.', {str(tmp_path)!r})")


def test_pyplot_draws_in_the_notebook(tmp_path):
    with kernel_in(tmp_path) as run:
        assert "image/png" in run("import matplotlib.pyplot as plt; plt.plot([1, 2]);")
