"""The work-item commands and the id functions."""

from __future__ import annotations

from collections.abc import Callable
from itertools import groupby

import gdb

from . import frames, selection, work_items
from .work_items import WorkItem, format_id


def require_running() -> WorkItem:
    if (item := work_items.running()) is None:
        raise gdb.GdbError("This thread is not in a kernel.")
    return item


def write_across_group(describe: Callable[[WorkItem], str | None], absent: str | None) -> None:
    """Describes each item while it is selected. Neighbours that are alike share a line."""
    running = require_running()
    shown = (selection.selected() or running).linear_local_id()
    rows = []
    with selection.restoring():
        for number in range(running.group_size()):
            if (item := running.peer(number)) is not None:
                selection.select(item)
            rows.append((number, absent if item is None else describe(item)))
    for (text, is_shown), alike in groupby(rows, lambda row: (row[1], row[0] == shown)):
        numbers = [number for number, _ in alike]
        span = f"{numbers[0]}-{numbers[-1]}" if len(numbers) > 1 else str(numbers[0])
        if text is not None:
            gdb.write(f"{'*' if is_shown else ' '} {span:<9} {text}\n")


class InfoWorkItems(gdb.Command):
    """List the items of the current work-group by linear local id, and where each waits.
    Usage: info work-items"""

    def invoke(self, argument: str, from_tty: bool) -> None:
        running = require_running()

        def describe(item: WorkItem) -> str:
            state = "running" if item.address == running.address else "waiting"
            if (frame := next(frames.kernel_frames(), None)) is None:
                return f"{state} in syclemu"
            line = frame.find_sal()
            return f"{state} at {line.symtab.filename}:{line.line}"

        group, size = format_id(running.group_id()), format_id(running.local_range())
        gdb.write(f"Work-group {group} of size {size}\n")
        write_across_group(describe, absent="not started, or ended")


class SelectWorkItem(gdb.Command):
    """Show the stack and variables of another item of the current work-group.
    Usage: work-item [N]
    N is a linear local id. Without it, this names the selected item.
    Stepping and continuing always go on from the running item."""

    def invoke(self, argument: str, from_tty: bool) -> None:
        running = require_running()
        item = selection.selected() or running
        if argument:
            number, size = int(evaluate(argument)), running.group_size()
            if not 0 <= number < size:
                raise gdb.GdbError(f"No work-item {number}: this group has 0 to {size - 1}.")
            if (peer := running.peer(number)) is None:
                raise gdb.GdbError(f"Work-item {number} has not started, or has ended.")
            selection.select(item := peer)
        gdb.write(
            f"Work-item {item.linear_local_id()}: local id {format_id(item.local_id())}, "
            f"global id {format_id(item.global_id())}\n"
        )
        if argument:
            frames.select_users_frame()


class PrintGroup(gdb.Command):
    """Print an expression in each item of the work-group that has started and not ended.
    Usage: print-group EXPRESSION
    It is evaluated in the innermost of the item's own frames in which it has a meaning."""

    def invoke(self, argument: str, from_tty: bool) -> None:
        if not argument:
            raise gdb.GdbError("Usage: print-group EXPRESSION")

        def describe(_: WorkItem) -> str | None:
            problem = None
            for frame in frames.kernel_frames():
                frame.select()
                try:
                    return str(gdb.parse_and_eval(argument))
                except gdb.error as error:
                    problem = f"<{error}>"
            return problem

        write_across_group(describe, absent=None)


def evaluate(expression: str) -> gdb.Value:
    try:
        return gdb.parse_and_eval(expression)
    except gdb.error as error:
        raise gdb.GdbError(str(error)) from None


class IdFunction(gdb.Function):
    """An id of the selected work-item in dimension D, or -1 outside a kernel.
    Usage: $global_id(D), $local_id(D), $group_id(D)"""

    def __init__(self, read: Callable[[WorkItem], list[int]]) -> None:
        super().__init__(read.__name__)
        self.read = read

    def invoke(self, dimension: gdb.Value) -> int:
        if (item := selection.selected()) is None:
            return -1
        coordinates = self.read(item)
        if not 0 <= int(dimension) < len(coordinates):
            raise gdb.GdbError(f"No dimension {dimension}: this kernel has {len(coordinates)}.")
        return coordinates[int(dimension)]


def install() -> None:
    InfoWorkItems("info work-items", gdb.COMMAND_STATUS)
    SelectWorkItem("work-item", gdb.COMMAND_STACK)
    PrintGroup("print-group", gdb.COMMAND_DATA, gdb.COMPLETE_EXPRESSION)
    for read in (WorkItem.global_id, WorkItem.local_id, WorkItem.group_id):
        IdFunction(read)
