"""Shows a suspended work-item's stack in place of the running one's.

An unwinder presents the registers that the item saved as those of the innermost frame's caller.
Nothing in the program is written, so it cannot be resumed in the wrong item.
"""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass

import gdb
import gdb.unwinder

from . import work_items
from .work_items import WorkItem

# Where Boost.Context's jump_fcontext saves them on x86-64, in words from the fcontext_t.
SAVED_REGISTERS = {"r12": 2, "r13": 3, "r14": 4, "r15": 5, "rbx": 6, "rbp": 7, "rip": 8}
CONTEXT_WORDS = 9
STEPPING_COMMANDS = ["advance", "finish", "next", "nexti", "return", "step", "stepi", "until"]


@dataclass
class FrameId:
    sp: gdb.Value
    pc: gdb.Value


@dataclass
class Splice:
    item: WorkItem
    innermost: tuple[int, int]  # The pc and sp of the frame that the item's stack is shown under.
    frame_id: FrameId
    registers: dict[str, gdb.Value]


class Splicer(gdb.unwinder.Unwinder):
    def __init__(self) -> None:
        super().__init__("syclemu")
        self.splice: Splice | None = None
        self.in_call = False

    def __call__(self, frame: gdb.PendingFrame) -> gdb.UnwindInfo | None:
        if self.splice is None or position_of(frame) != self.splice.innermost:
            return None
        info = frame.create_unwind_info(self.splice.frame_id)
        for name, value in self.splice.registers.items():
            info.add_saved_register(name, value)
        return info


splicer = Splicer()


def position_of(frame: gdb.Frame | gdb.PendingFrame) -> tuple[int, int]:
    return int(frame.read_register("rip")), int(frame.read_register("rsp"))


def is_covered(frame: gdb.Frame) -> bool:
    """Whether the frame is the running item's, left on top of a selected item's stack."""
    return splicer.splice is not None and position_of(frame) == splicer.splice.innermost


def selected() -> WorkItem | None:
    """The item whose stack is shown."""
    if splicer.splice is not None and is_covered(gdb.newest_frame()):
        return splicer.splice.item
    return work_items.running()


def show(splice: Splice | None) -> None:
    if splice is not splicer.splice:
        splicer.splice = splice
        gdb.invalidate_cached_frames()


def select(item: WorkItem) -> None:
    running = work_items.running()
    if running is not None and item.address == running.address:
        return show(None)
    frame = gdb.newest_frame()
    context = item.state["context"].cast(gdb.lookup_type("long").pointer())
    registers = {name: context[word] for name, word in SAVED_REGISTERS.items()}
    registers["rsp"] = context + CONTEXT_WORDS
    for value in registers.values():
        value.fetch_lazy()
    frame_id = FrameId(context, frame.read_register("rip"))
    show(Splice(item, position_of(frame), frame_id, registers))


@contextmanager
def restoring() -> Iterator[None]:
    """Goes back to the selected item and frame afterwards."""
    splice, level = splicer.splice, gdb.selected_frame().level()
    try:
        yield
    finally:
        show(splice)
        gdb.execute(f"select-frame level {level}")


def on_resume(_: gdb.Event) -> None:
    if not splicer.in_call:
        splicer.splice = None


def on_call(event: gdb.Event) -> None:
    splicer.in_call = isinstance(event, gdb.InferiorCallPreEvent)


def install() -> None:
    gdb.unwinder.register_unwinder(None, splicer)
    gdb.events.cont.connect(on_resume)
    gdb.events.exited.connect(on_resume)
    gdb.events.inferior_call.connect(on_call)
    # These read the stack before they resume, so they must see the real one.
    for command in STEPPING_COMMANDS:
        gdb.execute(f"define hook-{command}\npython import {__name__} as s; s.show(None)\nend")
