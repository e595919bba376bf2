"""Tells the user's frames from syclemu's, for `step`, backtraces and the work-item commands."""

from __future__ import annotations

import re
from collections.abc import Iterator

import gdb
from gdb.FrameDecorator import FrameDecorator

from . import selection, work_items

OUR_FUNCTIONS = "^(sycl|syclcompat|syclemu|hwy)::"
# Lambdas and inlined functions may have no qualified name.
OUR_FILES = re.compile(r"(^|/)((runtime|simd)/include/sycl|runtime/intrinsics/|simd/lanes/)")
FIBER_BASE = "syclemu::emulator::Worker::FiberMain"
EMULATOR_ENTRIES = (FIBER_BASE, "syclemu::emulator::Worker::Run")


def is_users(frame: gdb.Frame) -> bool:
    symtab = frame.find_sal().symtab
    if symtab is None or work_items.is_library(symtab.objfile):
        return False
    return not re.match(OUR_FUNCTIONS, frame.name() or "") and not OUR_FILES.search(symtab.filename)


def kernel_frames() -> Iterator[gdb.Frame]:
    """The user's frames of the selected item, or of the host outside a kernel, innermost first."""
    frame = gdb.newest_frame()
    while frame is not None and not (frame.name() or "").startswith(EMULATOR_ENTRIES):
        if not selection.is_covered(frame) and is_users(frame):
            yield frame
        frame = frame.older()


def select_users_frame() -> None:
    if (frame := next(kernel_frames(), None)) is not None:
        frame.select()
        gdb.execute("frame")


class BacktraceFilter:
    """Ends a backtrace at a fiber's base, and starts it at the selected item."""

    name = "syclemu"
    priority = 100
    enabled = True

    def filter(self, frames: Iterator[FrameDecorator]) -> Iterator[FrameDecorator]:
        for decorator in frames:
            frame = decorator.inferior_frame()
            if not selection.is_covered(frame):
                yield decorator
            if (frame.name() or "").startswith(FIBER_BASE):
                return


def install() -> None:
    gdb.frame_filters[BacktraceFilter.name] = BacktraceFilter()
    gdb.execute(f"skip -rfunction {OUR_FUNCTIONS}", to_string=True)
