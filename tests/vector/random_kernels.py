"""Writes programs of random SYCL kernels that have no races and no undefined behaviour.

Each kernel prints a hash of all that it wrote, which must not depend on the executor.
"""

import enum
import random
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace

INPUTS = 1 << 16  # The length of each input. random_kernels.hpp has the same.
SLOTS = 4  # How many elements of each output a work-item has.


class Together(enum.IntEnum):
    """Who is certain to run a statement together."""

    ITEM = 0
    SUB_GROUP = 1
    GROUP = 2


@dataclass(frozen=True)
class Context:
    """What a statement may do."""

    together: Together
    depth: int = 0
    counters: tuple[str, ...] = ()  # Of the loops around it. Each is below 8.
    may_break: bool = False
    may_return: bool = False

    def inside(self, together: Together) -> "Context":
        return replace(self, together=min(self.together, together), depth=self.depth + 1)


class KernelWriter:
    """Writes the body of one kernel."""

    def __init__(self, rng: random.Random, group_size: int) -> None:
        """A `group_size` of zero stands for a kernel without work-groups."""
        self.rng = rng
        self.group_size = group_size
        self.loops = 0

    def pick(self, *choices: str | Callable[[], str]) -> str:
        choice = self.rng.choice(choices)
        return choice if isinstance(choice, str) else choice()

    def number(self, low: int, high: int) -> int:
        return self.rng.randint(low, high)

    def common(self, together: Together, at: Context) -> str:
        """An unsigned value that those work-items agree on."""
        if together == Together.ITEM:
            return self.unsigned(at, 1)
        choices = ["n", "group", "words[group]", f"{self.number(0, 9)}u"]
        if together == Together.SUB_GROUP:
            choices += ["sub_group", "words[sub_group + group]"]
        return f"({self.pick(*choices)} + {self.pick(*choices)})"

    def index(self, at: Context, depth: int) -> str:
        """An index into an input, in one of the forms that programs use."""
        counter = self.pick("0", *at.counters)
        some = self.number(1, 40)
        return self.pick(
            "gid",
            f"gid + {some}",
            f"int(gid) + int(n) * int({counter})",
            f"unsigned(gid) + n * {counter}",
            f"gid * {self.number(2, 9)} + {self.number(0, 1)}",
            f"{INPUTS - 1} - gid",
            "gid % n",
            "int(gid) / int(n)",
            f"unsigned(gid + {some}) % {self.pick('64', '100', '7')}",
            f"(unsigned(gid) - {some}u) & {INPUTS - 1}",
            f"(unsigned(gid) + wrap) - size_t(wrap) & {INPUTS - 1}",
            f"uint8_t(gid + {some})",
            f"gid >> {self.number(1, 7)}",
            f"sycl::min(int(gid), int(n) + {some})",
            f"sycl::max(int(gid) - {some}, 0)",
            f"y * n + x + {counter}",
            "x * n + y",
            f"y + {counter}",
            "(x < n ? x : y)",
            counter,
            lambda: f"{self.unsigned(at, depth - 1)} % {INPUTS}",
        )

    def unsigned(self, at: Context, depth: int = 2) -> str:
        leaves = ["u0", "u1", "u2", "unsigned(gid)", "x", "y", "n", f"{self.number(0, 99)}u"]
        if depth <= 0:
            return self.pick(*leaves, *at.counters)

        def sub() -> str:
            return self.unsigned(at, depth - 1)

        return self.pick(
            lambda: self.unsigned(at, 0),
            lambda: f"({sub()} {self.pick('+', '-', '*', '^', '&', '|')} {sub()})",
            lambda: f"({sub()} {self.pick('+', '^')} {sub()})",
            lambda: f"({sub()} {self.pick('<<', '>>')} ({sub()} & 31))",
            lambda: f"({sub()} {self.pick('/', '%')} ({sub()} % 1000 + 1))",
            lambda: f"unsigned(int({sub()}) {self.pick('/', '%')} int({sub()} % 77 + 1))",
            lambda: f"unsigned(w {self.pick('/', '%', '>>')} ({sub()} % 50 + 1))",
            lambda: f"({self.condition(at, depth - 1)} ? {sub()} : {sub()})",
            lambda: f"words[{self.index(at, depth)}]",
            lambda: f"words[{self.index(at, depth)}]",
            lambda: f"unsigned({self.pick('bytes', 'shorts')}[{self.index(at, depth)}])",
            lambda: f"mine[{sub()} % 6]",
            lambda: f"mine[{self.pick('1', 'n', *at.counters)} % 6]",
            lambda: f"unsigned(reinterpret_cast<const uint8_t*>(mine)[{sub()} % 24])",
            lambda: f"sycl::{self.pick('popcount', 'clz')}({sub()})",
            lambda: f"sycl::{self.pick('mul_hi', 'min', 'add_sat')}({sub()}, {sub()})",
            lambda: f"ToUnsigned({self.real(at, depth - 1)})",
        )

    def real(self, at: Context, depth: int = 2) -> str:
        if depth <= 0:
            return self.pick("f0", "f1", "float(d)", f"{self.number(-30, 30)}.25f")

        def sub() -> str:
            return self.real(at, depth - 1)

        return self.pick(
            lambda: self.real(at, 0),
            lambda: f"({sub()} {self.pick('+', '-', '*', '/')} {sub()})",
            lambda: f"({sub()} * {sub()} + {sub()})",
            lambda: f"sycl::{self.pick('exp', 'sin', 'tanh', 'log', 'floor', 'sqrt')}({sub()})",
            lambda: f"{self.pick('sycl::pow', 'std::fmod', 'sycl::fmin')}({sub()}, {sub()})",
            lambda: f"floats[{self.index(at, depth)}]",
            lambda: f"sycl::dot(quads[({self.index(at, depth)}) % {INPUTS // 4}], quads[gid])",
            lambda: f"float({self.pick('sycl::half', 'sycl::ext::oneapi::bfloat16')}({sub()}))",
            lambda: f"float({self.unsigned(at, depth - 1)} % 1000)",
        )

    def condition(self, at: Context, depth: int = 1) -> str:
        return self.pick(
            lambda: f"({self.unsigned(at, depth)} % {self.number(2, 40)} < {self.number(1, 3)})",
            lambda: f"({self.pick('x', 'gid', 'y')} {self.pick('<', '>=', '==')} n / 2)",
            lambda: "({} {} {})".format(
                self.pick("gid - 3", "int(gid) - 20", "unsigned(gid) + wrap", "long(gid) - n"),
                self.pick("<", "<=", ">", ">=", "!="),
                self.pick("int(n)", "int(n) - 30", "n"),
            ),
            lambda: f"({self.real(at, depth)} < {self.real(at, 0)})",
            lambda: (
                f"({self.condition(at, 0)} {self.pick('&&', '||')} {self.condition(at, 0)})"
                if depth > 0
                else "(u0 < u1)"
            ),
        )

    def shared_condition(self, together: Together, at: Context) -> str:
        if together == Together.ITEM:
            return self.condition(at)
        return f"({self.common(together, at)} % 3 != 0)"

    def assignment(self, at: Context) -> str:
        target = self.pick("u0", "u1", "u2")
        slot = self.pick(str(self.number(0, SLOTS - 1)), *(f"{k} % {SLOTS}" for k in at.counters))
        own = f"gid * {SLOTS} + {slot}"
        return self.pick(
            lambda: f"{target} {self.pick('=', '+=', '^=')} {self.unsigned(at)};",
            lambda: f"{target} += {self.unsigned(at)};",
            lambda: f"{self.pick('f0', 'f1')} = Tame({self.real(at)});",
            lambda: f"d = d * 0.5 + {self.pick('sycl::cos(d)', 'sycl::exp(-d * d)', 'f0')};",
            lambda: f"w = w * {self.pick('3', '0x9e3779b97f4a7c15')} + {self.unsigned(at, 1)};",
            lambda: f"mine[{self.unsigned(at, 1)} % 6] += {self.unsigned(at, 1)};",
            lambda: f"out_words[{own}] += {self.unsigned(at, 1)};",
            lambda: f"out_bytes[({slot}) * items + gid] ^= uint8_t({self.unsigned(at, 1)});",
            lambda: f"out_quads[gid] = quads[gid] * Tame({self.real(at, 1)});",
            lambda: f"Counter(totals[{self.unsigned(at, 0)} % 4]) += {self.unsigned(at, 1)};",
            lambda: f"Counter(totals[4]) += {self.unsigned(at, 1)};",
            lambda: f"Counter(totals[5]).fetch_max({self.unsigned(at, 1)});",
            # These would trap or fault in the lanes that skip them.
            lambda: f"if (unsigned k = {self.unsigned(at, 1)} % 3) {target} += u0 / k;",
            lambda: f"if (size_t k = wild[gid]; k < {INPUTS}) {target} += words[k];",
            lambda: f"if (gid >= 3) {target} += words[unsigned(gid) - 3];",
        )

    def collective(self, at: Context) -> str:
        whole = at.together == Together.GROUP and self.rng.random() < 0.6
        who = "item.get_group()" if whole else "item.get_sub_group()"
        size = f"unsigned({who}.get_local_linear_range())"
        value = self.unsigned(at, 1)
        source = f"{self.common(Together.GROUP, at)} % {size}"
        choices = [
            f"u0 += sycl::reduce_over_group({who}, {value}, sycl::plus<>());",
            f"f0 = Tame(sycl::reduce_over_group({who}, f0, sycl::plus<>()));",
            f"d = sycl::reduce_over_group({who}, d, sycl::maximum<>()) * 0.5 - f1;",
            f"u1 += sycl::inclusive_scan_over_group({who}, {value}, sycl::plus<>());",
            f"f1 = Tame(sycl::exclusive_scan_over_group({who}, f1, 2.f, sycl::plus<>()));",
            f"u0 += sycl::reduce_over_group({who}, f1, Blend()) > 9;",
            f"u2 += sycl::any_of_group({who}, {self.condition(at)});",
            f"w += sycl::group_broadcast({who}, w, {source});",
        ]
        if whole:
            count = self.group_size
            barrier = f"sycl::group_barrier({who});"
            place = self.pick("lid", f"{count - 1} - lid", f"(lid + n) % {count}")
            other = self.pick(f"{self.unsigned(at, 1)} % {count}", f"(lid + 1) % {count}", "0")
            exchange = f"tile[{place}] = {value}; {barrier} u0 += tile[{other}]; {barrier}"
            return self.pick(*choices, barrier, *[exchange] * 5)
        return self.pick(
            *choices,
            f"u2 += sycl::select_from_group({who}, {value}, {self.unsigned(at, 1)} % {size});",
            f"if (auto v = sycl::shift_group_left({who}, w, 3); lane + 3 < {size}) w ^= v;",
            f"if (auto v = sycl::permute_group_by_xor({who}, f0, 5); (lane ^ 5) < {size}) f1 = v;",
        )

    def branch(self, at: Context) -> str:
        together = self.some_together(at)
        inner = at.inside(together)
        if self.rng.random() < 0.15:
            in_case = replace(inner, may_break=False)
            cases = "".join(
                f"case {case}: {self.block(in_case)} {self.pick('break;', '')}" for case in range(3)
            )
            return f"switch ({self.common(together, at)} % 4) {{ {cases} }}"
        otherwise = self.pick("", lambda: f" else {self.block(inner)}")
        return f"if {self.shared_condition(together, at)} {self.block(inner)}{otherwise}"

    def loop(self, at: Context) -> str:
        self.loops += 1
        counter = f"k{self.loops}"
        together = self.some_together(at)
        turns = self.pick(f"{self.number(2, 5)}u", f"{self.common(together, at)} % 6")
        inner = replace(
            at.inside(together),
            counters=(*at.counters, counter),
            may_break=together == Together.ITEM,
        )
        return (
            f"for (unsigned {counter} = 0, end = {turns}; {counter} < end; ++{counter}) "
            + self.block(inner)
        )

    def some_together(self, at: Context) -> Together:
        return Together(self.number(Together.ITEM, at.together))

    def statement(self, at: Context) -> str:
        kinds: list[Callable[[Context], str]] = [self.assignment] * 4
        if at.depth < 3:
            kinds += [self.branch, self.loop] * (2 if at.depth == 0 else 1)
        if at.together > Together.ITEM:
            kinds += [self.collective] * 3
        jumps = ["break", "continue"] * at.may_break + ["return"] * at.may_return
        if jumps:
            kinds.append(lambda at: f"if {self.condition(at)} {self.pick(*jumps)};")
        return self.rng.choice(kinds)(at)

    def block(self, at: Context) -> str:
        return "{\n" + "\n".join(self.statement(at) for _ in range(self.number(1, 3))) + "\n}"

    def body(self) -> str:
        # A work-item may leave only once nobody can wait for it.
        last = Context(Together.ITEM, may_return=True)
        first = Context(Together.GROUP) if self.group_size != 0 else last
        return "\n".join([self.block(first), "SAVE();", self.block(last), "SAVE();"])


def braces(sizes: Sequence[int]) -> str:
    return "{" + ", ".join(map(str, sizes)) + "}"


def kernel(seed: int) -> str:
    """A function `KernelSEED` that runs one kernel."""
    rng = random.Random(seed)
    dimensions = rng.choice([1, 1, 2, 2, 3])
    choices = {1: [1, 7, 32, 48, 64, 100, 256], 2: [1, 2, 3, 4, 8, 12, 16], 3: [1, 2, 4, 5]}
    local = [rng.choice(choices[dimensions]) for _ in range(dimensions)]
    size = [length * rng.randint(1, 3) for length in local]
    start = f"void Kernel{seed}(Bench& bench) {{\n  bench.Run({seed}, {rng.randint(1, 90)}, "
    if rng.random() < 0.3:
        body = KernelWriter(rng, 0).body()
        return f"{start}RANGE({dimensions}, ({braces(size)}))\n{body}\nEND);\n}}\n"
    items = 1
    for length in local:
        items *= length
    shape = f"{dimensions}, ({braces(size)}), ({braces(local)}), {rng.choice([16, 32])}"
    return f"{start}ND_RANGE({shape})\n{KernelWriter(rng, items).body()}\nEND);\n}}\n"


def program(seeds: Sequence[int]) -> str:
    calls = "".join(f"  Kernel{seed}(bench);\n" for seed in seeds)
    kernels = "".join(map(kernel, seeds))
    includes = '#include <sycl/sycl.hpp>\n#include "random_kernels.hpp"\n'
    return f"{includes}{kernels}int main() {{\n  Bench bench;\n{calls}}}\n"
