"""Stops the program on the line that a check reports."""

from __future__ import annotations

import gdb

from . import frames, selection, work_items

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


def select_waiting_item() -> None:
    """A barrier that some items never reach is found when the last of them has left the kernel."""
    running = work_items.running()
    if running is None or next(frames.kernel_frames(), None) is not None:
        return
    for number in range(running.group_size()):
        if (item := running.peer(number)) is not None and item is not running:
            selection.select(item)
            gdb.write(f"Showing work-item {number}, which is waiting.\n")
            return


def on_stop(event: gdb.StopEvent) -> None:
    if any(isinstance(hit, ReportBreakpoint) for hit in getattr(event, "breakpoints", [])):
        gdb.write("\nStopped at a report of syclemu.\n")
        select_waiting_item()
        frames.select_users_frame()


def install() -> None:
    StopOnReport()
    gdb.events.new_objfile.connect(on_new_objfile)
    gdb.events.stop.connect(on_stop)
