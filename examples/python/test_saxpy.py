"""Tests a SYCL kernel from Python:

    syclemu-c++ --check -shared -fPIC saxpy.cc -o libsaxpy.so
    pytest test_saxpy.py

If --check finds a bug in the kernel, it prints a report, and pytest exits with status 1.
"""

import ctypes
import multiprocessing
from pathlib import Path

import pytest

library = ctypes.CDLL(str(Path(__file__).with_name("libsaxpy.so").absolute()))
library.saxpy.restype = None


def saxpy(a: float, x: list[float], y: list[float]) -> list[float]:
    floats = ctypes.c_float * len(x)
    result = floats(*y)
    library.saxpy(ctypes.c_float(a), floats(*x), result, ctypes.c_size_t(len(x)))
    return list(result)


@pytest.mark.parametrize("count", [1, 33, 5000])
def test_matches_a_plain_loop(count: int) -> None:
    x = [float(i) for i in range(count)]
    y = [float(i % 7) for i in range(count)]
    assert saxpy(0.5, x, y) == [0.5 * x[i] + y[i] for i in range(count)]


def test_works_in_forked_workers() -> None:
    assert saxpy(1, [1], [1]) == [2]
    with multiprocessing.get_context("fork").Pool(2) as pool:
        assert pool.starmap(saxpy, [(2, [1], [1]), (3, [2], [1])]) == [[3], [7]]
