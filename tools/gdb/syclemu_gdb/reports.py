"""Stops the program on the line that a check reports."""

from __future__ import annotations

import gdb

from . import frames, work_items

HOOK = "syclemu_on_report"


class StopOnReport(gdb.Parameter):
    """When on, the program stops on the line that a check has just reported."""

    set_doc = "Set whether a report of syclemu's checks stops the program."
    show_doc = "Show whether a report of syclemu's checks stops the program."

    def __init__(self) -> None:
        super().__init__("stop-on-report", gdb.COMMAND_BREAKPOINTS, gdb.PARAM_BOOLEAN)
        self.value = True


class ReportBreakpoint(gdb.Breakpoint):
    def __init__(self) -> None:
        super().__init__(HOOK, internal=True)
        self.silent = True

    def stop(self) -> bool:
        return bool(gdb.parameter("stop-on-report"))


def on_new_objfile(event: gdb.NewObjFileEvent) -> None:
    if work_items.is_library(event.new_objfile):
        gdb.events.new_objfile.disconnect(on_new_objfile)
        ReportBreakpoint()


def on_stop(event: gdb.StopEvent) -> None:
    if any(isinstance(hit, ReportBreakpoint) for hit in getattr(event, "breakpoints", [])):
        gdb.write("\nStopped at a report of syclemu.\n")
        frames.select_users_frame()


def install() -> None:
    StopOnReport()
    gdb.events.new_objfile.connect(on_new_objfile)
    gdb.events.stop.connect(on_stop)
