"""Pretty-printers for the types of SYCL and ESIMD."""

from __future__ import annotations

import re
import struct
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from math import prod

import gdb
import gdb.printing
import gdb.types

from . import selection
from .work_items import format_id

ESIMD = "sycl::ext::intel::esimd::"


@dataclass
class Text:
    text: str

    def to_string(self) -> str:
        return self.text


@dataclass
class Elements:
    """A titled list. gdb reads only as many elements as `set print elements` allows."""

    title: str
    count: int
    element: Callable[[int], gdb.Value]

    def to_string(self) -> str:
        return self.title

    def display_hint(self) -> str:
        return "array"

    def children(self) -> Iterator[tuple[str, gdb.Value]]:
        return ((f"[{i}]", as_number(self.element(i))) for i in range(self.count))


def as_number(value: gdb.Value) -> gdb.Value:
    """Kernels' 8-bit integers are not characters."""
    kind = value.type.strip_typedefs()
    is_byte = kind.code == gdb.TYPE_CODE_INT and kind.sizeof == 1
    return value.cast(gdb.lookup_type("int")) if is_byte else value


def short_name(kind: gdb.Type) -> str:
    return re.sub(r"sycl::(\w+::)*", "", str(kind.strip_typedefs().unqualified()))


def small_float(decode: Callable[[int], float], digits: int) -> Callable[[gdb.Value], Text]:
    """`digits` are enough to tell any two values of the type apart."""
    return lambda value: Text(f"{decode(int(value['bits_'])):.{digits}g}")


def half_from_bits(bits: int) -> float:
    return float(struct.unpack("<e", struct.pack("<H", bits))[0])


def float_from_bits(bits: int) -> float:
    return float(struct.unpack("<f", struct.pack("<I", bits))[0])


def coordinates(value: gdb.Value) -> list[int]:
    values = value["values_"]
    return [int(values[d]) for d in range(values.type.range()[1] + 1)]


def print_fields(**fields: str) -> Callable[[gdb.Value], Text]:
    def printer(value: gdb.Value) -> Text:
        parts = [f"{label} {format_id(coordinates(value[name]))}" for label, name in fields.items()]
        return Text("{" + ", ".join(parts) + "}")

    return printer


def print_nd_item(_: gdb.Value) -> Text:
    if (item := selection.selected()) is None:
        return Text("<outside a kernel>")
    ids = {"global": item.global_id(), "local": item.local_id(), "group": item.group_id()}
    return Text("{" + ", ".join(f"{label} {format_id(id)}" for label, id in ids.items()) + "}")


def print_array(value: gdb.Value) -> Elements:
    # A vec of three stores four.
    count = int(value.type.strip_typedefs().template_argument(1))
    return Elements(short_name(value.type), count, lambda i: value["data_"][i])


def print_simd(value: gdb.Value) -> Elements:
    lanes = value["data_"]["lane"]
    title = re.sub(r"^simd_mask_impl<.*, ", "simd_mask<", short_name(value.type))
    return Elements(title, lanes.type.range()[1] + 1, lambda i: lanes[i])


class Placement:
    """Where a view's bytes lie in its vector, as Placement in esimd/detail/region.hpp has it."""

    def __init__(self, value: gdb.Value) -> None:
        name = str(value.type.strip_typedefs())
        shape = re.search(r"region_base<(\w+), (.*?), (\d+), (\d+), (\d+), (\d+)>", name)
        assert shape is not None
        self.is_2d = shape[1] == "true"
        self.element = gdb.lookup_type(shape[2])
        self.height, self.stride_y, self.width, self.stride_x = map(int, shape.groups()[2:])
        self.y, self.x = int(value["y"]), int(value["x"])
        self.bytes = self.height * self.width * int(self.element.sizeof)

        whole = re.match(r"[\w:]+::WholeVector<(\d+)", str(value["parent"].type.strip_typedefs()))
        self.parent = None if whole else Placement(value["parent"])
        parent_bytes = int(whole[1]) if whole else self.parent.bytes if self.parent else 0
        is_dense = all(n == 1 or stride == 1 for n, stride in self._axes())
        self.covers_parent = is_dense and self.bytes == parent_bytes

    def _axes(self) -> list[tuple[int, int]]:
        return [(self.height, self.stride_y), (self.width, self.stride_x)]

    def locate(self, byte: int) -> int:
        if not self.covers_parent:
            index, within = divmod(byte, self.element.sizeof)
            row = self.y + index // self.width * self.stride_y
            column = self.x + index % self.width * self.stride_x
            pitch = self.parent.width if self.is_2d and self.parent else 0
            byte = (row * pitch + column) * self.element.sizeof + within
        return self.parent.locate(byte) if self.parent else byte


def print_view(value: gdb.Value) -> Elements | Text:
    placement = Placement(value["placement_"])
    lanes = value["base_"].referenced_value()["data_"]["lane"]
    viewed = bytes(gdb.selected_inferior().read_memory(lanes.address, lanes.type.sizeof))
    size = placement.element.sizeof
    if placement.locate(placement.bytes - 1) >= len(viewed):
        return Text("<a simd_view that reaches past the end of its vector>")

    def element(index: int) -> gdb.Value:
        data = bytes(viewed[placement.locate(index * size + byte)] for byte in range(size))
        return gdb.Value(data, placement.element)

    height, width = placement.height, placement.width
    if not placement.is_2d:
        return Elements(f"simd_view<{short_name(placement.element)}, {width}>", width, element)
    cells = [str(as_number(element(index))) for index in range(height * width)]
    cells = [cell.rjust(max(map(len, cells))) for cell in cells]
    rows = ["  {" + ", ".join(cells[y * width : (y + 1) * width]) + "}" for y in range(height)]
    title = f"simd_view<{short_name(placement.element)}, {height} x {width}>"
    return Text(title + " = {\n" + ",\n".join(rows) + "\n}")


def print_accessor(value: gdb.Value) -> Elements | Text:
    """Shows the elements in the accessor's range, the last dimension fastest."""
    binding, shape = value["impl_"]["binding"], value["impl_"]["shape"]
    size = coordinates(shape["size"])
    title = f"{short_name(value.type).partition('<')[0]} of range {format_id(size)}"
    if gdb.types.has_field(shape.type, "whole"):
        data, whole, offset = binding["data"], coordinates(shape["whole"]), shape["offset"]
        origin = coordinates(offset)
    elif (item := selection.selected()) is not None:
        data, whole, origin = item.group["local_memory"] + binding["offset"], size, [0] * len(size)
    else:
        return Text(title)
    if not data:
        return Text(title + ", not bound")
    if any(origin):
        title += f" at offset {format_id(origin)}"
    first = data.cast(value.type.strip_typedefs().template_argument(0).pointer())

    def element(index: int) -> gdb.Value:
        position = 0
        for d in range(len(size)):
            position = position * whole[d] + origin[d] + index // prod(size[d + 1 :]) % size[d]
        return first[position]

    return Elements(title, prod(size), element)


PRINTERS: dict[str, Callable[[gdb.Value], Elements | Text]] = {
    "sycl::detail::half_impl::half$": small_float(half_from_bits, 5),
    "sycl::ext::oneapi::bfloat16$": small_float(lambda bits: float_from_bits(bits << 16), 4),
    "sycl::ext::intel::experimental::esimd::tfloat32$": small_float(float_from_bits, 5),
    "sycl::(id|range)<.*>$": lambda value: Text(format_id(coordinates(value))),
    "sycl::item<.*>$": print_fields(id="id_", range="range_"),
    "sycl::nd_range<.*>$": print_fields(**{"global": "global_", "local": "local_"}),
    "sycl::nd_item<.*>$": print_nd_item,
    "sycl::(vec|marray)<.*>$": print_array,
    "sycl::(host_|local_)?accessor<.*>$": print_accessor,
    ESIMD + "(simd|detail::simd_mask_impl)<.*>$": print_simd,
    ESIMD + "simd_view<.*>$": print_view,
}


class Collection(gdb.printing.RegexpCollectionPrettyPrinter):
    def __call__(self, value: gdb.Value) -> Elements | Text | None:
        """A reference is left to gdb, which comes back with what it refers to."""
        is_object = value.type.strip_typedefs().code == gdb.TYPE_CODE_STRUCT
        return super().__call__(value) if is_object and not value.is_optimized_out else None


def install() -> None:
    collection = Collection("syclemu")
    for pattern, printer in PRINTERS.items():
        collection.add_printer(pattern.rpartition("::")[2], "^" + pattern, printer)
    gdb.printing.register_pretty_printer(None, collection)
