"""Loads syclemu's support into gdb: `source` this file."""

import importlib
import os
import sys

sys.dont_write_bytecode = True  # An installation is not ours to write to.
sys.path.insert(0, os.path.dirname(os.path.abspath(__file__)))
importlib.import_module("syclemu_gdb")
