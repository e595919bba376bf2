"""gdb support for kernels on the emulator. Importing this package installs it."""

import os

import gdb

from . import commands, frames, printers, reports, selection

commands.install()
frames.install()
printers.install()
reports.install()
selection.install()

# Otherwise other groups reach breakpoints, on other threads, while one item is being stepped.
if not os.environ.get("SYCLEMU_THREADS"):
    gdb.execute("set environment SYCLEMU_THREADS=1")
