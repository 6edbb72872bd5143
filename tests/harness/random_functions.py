"""Seeded functions that mix operations, sizes, memory and control, and are defined for every input.

Simplifications and patterns look at several instructions at once, which single operations miss.
"""
import random

from harness.operation_cases import INTEGER_CONDITIONS, Case, Type, call, edge_constant

SIZE_SETS = [[1, 8, 16, 32, 64], [1, 32, 64], [1, 8, 32], [1, 32, 64, 128], [1, 5, 13, 24, 48, 64, 70]]


class RandomFunction:
    def __init__(self, seed: int) -> None:
        self.rng = random.Random(seed)
        self.types = [Type(f"i{bits}") for bits in self.rng.choice(SIZE_SETS)]
        self.values = [(f"%{name}", Type("i64")) for name in "abc"]
        self.lines: list[str] = []
        self.block = "entry"

    def define(self, t: Type, text: str) -> str:
        name = f"%v{len(self.lines)}"
        self.lines.append(f"{name} = {text}")
        self.values.append((name, t))
        return name

    def resize(self, name: str, old: Type, new: Type) -> str:
        if old == new:
            return name
        op = "trunc" if new.bits < old.bits else self.rng.choice(["zext", "sext"])
        return self.define(new, f"{op} {old} {name} to {new}")

    def value(self, t: Type) -> str:
        """Mostly a recent one, so that chains form."""
        return self.resize(*self.rng.choice(self.values[-self.rng.choice([1, 1, 3, 6, 99]):]), t)

    def operand(self, t: Type) -> str:
        return t.constant(edge_constant(t, self.rng)) if self.rng.random() < 0.5 else self.value(t)

    def arithmetic(self, t: Type) -> None:
        op = self.rng.choice("add add sub mul and and or xor".split())
        left, right = self.rng.sample([self.value(t), self.operand(t)], 2)
        self.define(t, f"{op} {t} {left}, {right}")

    def shift(self, t: Type) -> None:
        shifted = self.value(t)
        amount = t.constant(self.rng.choice([self.rng.randrange(t.bits), t.bits // 2, t.bits - 1]))
        if self.rng.random() < 0.25:
            most = t.constant((1 << t.bits.bit_length() - 1) - 1)
            amount = self.define(t, f"and {t} {self.value(t)}, {most}")
        self.define(t, f"{self.rng.choice(['shl', 'lshr', 'ashr'])} {t} {shifted}, {amount}")

    def division(self, t: Type) -> None:
        divisor = edge_constant(t, self.rng)
        if 0 < divisor < (1 << t.bits) - 1:
            op = self.rng.choice(["udiv", "urem", "sdiv", "srem"])
            self.define(t, f"{op} {t} {self.value(t)}, {t.constant(divisor)}")

    def intrinsic(self, t: Type) -> None:
        name, count = self.rng.choice([("smin", 2), ("umax", 2), ("ctpop", 1), ("fshl", 3),
                                       ("fshr", 3), ("usub.sat", 2), ("sadd.sat", 2)])
        operands = [self.value(t), *(self.operand(t) for _ in range(count - 1))]
        self.define(t, call(t, f"{name}.{t.suffix}", *(f"{t} {operand}" for operand in operands)))

    def condition(self, depth: int = 2) -> str:
        flag, t = Type("i1"), self.rng.choice(self.types)
        if depth and self.rng.random() < 0.3:
            first, second = self.condition(depth - 1), self.condition(depth - 1)
            return self.define(flag, self.rng.choice([
                f"and i1 {first}, {second}", f"or i1 {first}, {second}", f"xor i1 {first}, true",
                f"select i1 {first}, i1 {second}, i1 {self.rng.choice(['true', 'false'])}",
                f"select i1 {first}, i1 {self.rng.choice(['true', 'false'])}, i1 {second}"]))
        right = "0" if self.rng.random() < 0.3 else self.operand(t)
        return self.define(flag, f"icmp {self.rng.choice(INTEGER_CONDITIONS)} {t} {self.value(t)}, {right}")

    def choice(self, t: Type) -> None:
        first, second = self.operand(t), self.operand(t)
        self.define(t, f"select i1 {self.condition()}, {t} {first}, {t} {second}")

    def access(self, t: Type) -> None:
        if t.bits % 8:
            return
        long, address = Type("i64"), f"%address{len(self.lines)}"
        index = str(self.rng.randrange(8))
        if self.rng.random() < 0.5:
            index = self.define(long, f"and i64 {self.value(long)}, 7")
            index = self.define(long, f"add i64 {index}, {self.rng.randrange(3)}")
        self.lines.append(f"{address} = getelementptr {t}, ptr %p, i64 {index}")
        if self.rng.random() < 0.7:
            self.define(t, f"load {t}, ptr {address}, align 1")
        if self.rng.random() < 0.5:
            self.arithmetic(t)
            self.lines.append(f"store {t} {self.values[-1][0]}, ptr {address}, align 1")

    def through_float(self, t: Type) -> None:
        if t.bits not in (32, 64):
            return
        real = "float" if t.bits == 32 else "double"
        name, made = f"%real{len(self.lines)}", self.rng.choice(["sitofp", "uitofp", "bitcast"])
        self.lines.append(f"{name} = {made} {t} {self.value(t)} to {real}")
        self.lines.append(f"{name}.size = {call(real, f'fabs.f{t.bits}', f'{real} {name}')}")
        self.define(Type("i1"), f"fcmp {self.rng.choice(['olt', 'uge', 'one'])} {real} {name}.size, 4.0")
        self.define(t, f"bitcast {real} {name}.size to {t}")

    def start_block(self, name: str) -> None:
        self.lines.append(f"{name}:")
        self.block = name

    def branch(self, depth: int) -> None:
        types = self.rng.choices(self.types, k=3)
        skipped = [self.operand(t) for t in types]
        condition, label = self.condition(), f"b{len(self.lines)}"
        head, count = self.block, len(self.values)
        first, second = self.rng.sample([label, f"{label}.end"], 2)
        self.lines.append(f"br i1 {condition}, label %{first}, label %{second}")
        self.start_block(label)
        self.steps(self.rng.randrange(5), depth - 1)
        taken, tail = [self.operand(t) for t in types], self.block
        self.lines.append(f"br label %{label}.end")
        del self.values[count:]
        self.start_block(f"{label}.end")
        for t, one, other in zip(types, skipped, taken):
            self.define(t, f"phi {t} [{one}, %{head}], [{other}, %{tail}]")

    def loop(self, depth: int) -> None:
        types = self.rng.choices(self.types, k=3)
        initial = [self.operand(t) for t in types]
        head, label = self.block, f"b{len(self.lines)}"
        self.lines.append(f"br label %{label}")
        self.start_block(label)
        first = len(self.lines)
        for t, value in zip(types, initial):
            self.define(t, f"phi {t} [{value}, %{head}]")
        self.lines.append(f"%{label}.i = phi i32 [0, %{head}]")
        self.steps(self.rng.randrange(2, 8), depth - 1)
        for position, value in enumerate([*map(self.value, types), f"%{label}.next"]):
            self.lines[first + position] += f", [{value}, %{self.block}]"
        self.lines += [f"%{label}.next = add i32 %{label}.i, 1",
                       f"%{label}.again = icmp ult i32 %{label}.next, 3",
                       f"br i1 %{label}.again, label %{label}, label %{label}.end"]
        self.start_block(f"{label}.end")

    def step(self, t: Type) -> None:
        kinds = [self.arithmetic, self.shift, self.division, self.intrinsic, self.choice, self.access,
                 self.through_float]
        self.rng.choices(kinds, [8, 5, 1, 1, 3, 3, 1])[0](t)

    def steps(self, count: int, depth: int) -> None:
        for _ in range(count):
            if depth and self.rng.random() < 0.12:
                self.rng.choice([self.branch, self.branch, self.loop])(depth)
            else:
                self.step(self.rng.choice(self.types))


def random_case(seed: int) -> Case:
    function, long = RandomFunction(seed), Type("i64")
    function.steps(25, depth=2)
    total = "%a"
    for name, t in function.values[-1:] + function.rng.sample(function.values, 8):
        turned = function.define(long, f"mul i64 {total}, 1000003")
        total = function.define(long, f"xor i64 {turned}, {function.resize(name, t, long)}")
    return Case(f"random.{seed}", long, long, "\n".join([*function.lines, f"%r = add i64 {total}, 1"]))
