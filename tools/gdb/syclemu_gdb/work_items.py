"""Reads the state that runtime/intrinsics/host/state.h declares."""

from __future__ import annotations

import gdb

ASK_THE_LOOP = 2**64 - 1


def recorded(position: list[int]) -> list[int]:
    if position[-1] == ASK_THE_LOOP:
        raise gdb.GdbError("The ids of this item are optimised out: use -O0.")
    return position


class WorkItem:
    """Ids are in SYCL's order of dimensions, which is the reverse of the emulator's axes."""

    def __init__(self, pointer: gdb.Value) -> None:
        self.address = int(pointer)
        self.state = pointer.dereference()
        self.group = self.state["group"].dereference()

    def _by_dimension(self, by_axis: list[int]) -> list[int]:
        return by_axis[: int(self.group["dimensions"])][::-1]

    def _of_group(self, field: str) -> list[int]:
        return self._by_dimension([int(self.group[field][axis]) % 2**64 for axis in range(3)])

    def local_id(self) -> list[int]:
        return recorded(self._by_dimension([int(self.state[axis]) % 2**64 for axis in "xyz"]))

    def local_range(self) -> list[int]:
        return self._of_group("size")

    def group_id(self) -> list[int]:
        # In a kernel without work-groups, each item is a group whose origin is its position.
        return self._of_group("id") if self.group_size() > 1 else self._position_without_offset()

    def _position_without_offset(self) -> list[int]:
        return [at - offset for at, offset in zip(self.global_id(), self._of_group("offset"))]

    def global_id(self) -> list[int]:
        origin = recorded(self._of_group("origin"))
        return [first + local for first, local in zip(origin, self.local_id())]

    def linear_local_id(self) -> int:
        linear = 0
        for index, size in zip(self.local_id(), self.local_range()):
            linear = linear * size + index
        return linear

    def group_size(self) -> int:
        return int(self.group["item_count"])

    def peer(self, linear_local_id: int) -> WorkItem | None:
        """Another item of the group, if it has started and not ended."""
        if linear_local_id == self.linear_local_id():
            return self
        items = self.group["items"]
        return WorkItem(items[linear_local_id]) if items and items[linear_local_id] else None


def is_library(objfile: gdb.Objfile) -> bool:
    return bool(objfile.filename.endswith("/libsyclemu.so"))


def running() -> WorkItem | None:
    """The item that the selected thread is running."""
    if gdb.selected_thread() is None or not any(map(is_library, gdb.objfiles())):
        return None
    described = gdb.lookup_global_symbol("syclemu::debugger::described_item")
    if described is None:
        raise gdb.GdbError("libsyclemu.so has been stripped. In Bazel, build with -c dbg.")
    address = gdb.parse_and_eval("(void*) 'syclemu::intrinsics::host::current_item'")
    pointer = address.cast(described.type.pointer())
    return WorkItem(pointer) if pointer else None


def format_id(coordinates: list[int]) -> str:
    return "(" + ", ".join(map(str, coordinates)) + ")"
