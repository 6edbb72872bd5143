"""Seeded functions that mix vectors of several shapes: shuffles, masks, casts, reductions and lanes."""
from harness.operation_cases import FLOAT_CONDITIONS, INTEGER_CONDITIONS, Case, Type, call, edge_constant
from harness.random_functions import RandomFunction

BYTES = Type("i8", 32)
LANE_COUNTS = [[4], [8], [16], [2, 4], [4, 8, 16], [8, 32], [1, 2, 3], [3, 4, 6, 12]]


def listed(t: Type, lanes: list[int | str]) -> str:
    return "<" + ", ".join(f"{t.element} {lane}" for lane in lanes) + ">"


class RandomVectorFunction(RandomFunction):
    def __init__(self, seed: int) -> None:
        super().__init__(seed)
        sizes = self.rng.choice([[1, 8, 16, 32, 64], [1, 8, 16], [1, 32], [32, 64], [8, 32], [1, 16, 32]])
        self.types = [Type(f"i{bits}", lanes) for lanes in self.rng.choice(LANE_COUNTS) for bits in sizes
                      if bits * lanes <= 1024]
        self.values = [(f"%{name}", BYTES) for name in "abc"]

    def order(self, count: int, limit: int) -> list[int]:
        """Mostly one of the shapes that machines have instructions for."""
        start, stride = self.rng.randrange(limit), self.rng.choice([0, 1, 1, -1, 2, 3])
        half, flip = max(limit // 2, 1), self.rng.randrange(4)
        lanes = self.rng.choice([
            [start + stride * i for i in range(count)], [stride * i for i in range(count)],
            [i ^ flip for i in range(count)], [i // 2 + i % 2 * half for i in range(count)],
            [i + half * self.rng.randrange(2) for i in range(count)],
            [self.rng.randrange(limit) for _ in range(count)]])
        return [lane % limit for lane in lanes]

    def shuffled(self, first: str, second: str, old: Type, lanes: list[int | str]) -> str:
        indices = Type("i32", len(lanes))
        return self.define(Type(old.element, len(lanes)),
                           f"shufflevector {old} {first}, {old} {second}, {indices} {listed(indices, lanes)}")

    def resize(self, name: str, old: Type, new: Type) -> str:
        if old == new:
            return name
        if old.total_bits % new.bits == 0 and min(old.bits, new.bits) > 1 and self.rng.random() < 0.4:
            cast = Type(new.element, old.total_bits // new.bits)
            name, old = self.define(cast, f"bitcast {old} {name} to {cast}"), cast
        if old.lanes != new.lanes:
            first = self.rng.choice([0, 0, old.lanes // 2])
            name = self.shuffled(name, "poison", old, [(first + i) % old.lanes for i in range(new.lanes)])
        return super().resize(name, new.of(old.element), new)

    def operand(self, t: Type) -> str:
        if self.rng.random() < 0.15:
            pool = [edge_constant(t, self.rng) for _ in range(self.rng.choice([2, 2, t.lanes]))]
            return listed(t, [Type(t.element).constant(pool[i % len(pool)]) for i in range(t.lanes)])
        return super().operand(t)

    def scalar(self, text: str) -> str:
        self.lines.append(f"%s{len(self.lines)} = {text}")
        return f"%s{len(self.lines) - 1}"

    def index(self, t: Type) -> str:
        if self.rng.random() < 0.8:
            return str(self.rng.randrange(t.lanes))
        byte = self.scalar(f"extractelement {BYTES} %b, i32 {self.rng.randrange(32)}")
        return self.scalar(f"urem i8 {byte}, {t.lanes}")

    def lane(self, t: Type) -> str:
        vector = self.value(t)
        if self.rng.random() < 0.7:
            return self.scalar(f"extractelement {t} {vector}, i8 {self.index(t)}")
        op = self.rng.choice("add add mul and or xor smin smax umin umax".split())
        return self.scalar(call(t.element, f"vector.reduce.{op}.{t.suffix}", f"{t} {vector}"))

    def computed_lane(self, t: Type) -> str:
        return self.scalar(f"xor {t.element} {self.lane(t)}, 1")

    def splat(self, t: Type, scalar: str) -> str:
        first = self.scalar(f"insertelement {t} poison, {t.element} {scalar}, i32 0")
        return self.shuffled(first, "poison", t, [0] * t.lanes)

    def spread(self, t: Type) -> None:
        scalar = self.rng.choice([self.lane, self.computed_lane])(t)
        if self.rng.random() < 0.5:
            self.splat(t, scalar)
            return
        shifted = self.value(t)
        amount = self.splat(t, self.scalar(f"and {t.element} {scalar}, {t.bits - 1}"))
        self.define(t, f"{self.rng.choice(['shl', 'lshr', 'ashr'])} {t} {shifted}, {amount}")

    def insertion(self, t: Type) -> None:
        fills = self.rng.random() < 0.3
        vector = "poison" if fills else self.operand(t)
        for index in map(str, range(t.lanes)) if fills else [self.index(t)]:
            lane = self.rng.choice([self.lane, self.computed_lane])(t)
            vector = self.scalar(f"insertelement {t} {vector}, {t.element} {lane}, i8 {index}")
        self.values.append((vector, t))

    def shuffle(self, t: Type) -> None:
        old = self.rng.choice([t, t, *(other for other in self.types if other.element == t.element)])
        first, second = self.value(old), self.rng.choice([self.operand(old), "zeroinitializer"])
        lanes: list[int | str] = [*self.order(t.lanes, old.lanes * self.rng.choice([1, 2]))]
        if self.rng.random() < 0.8:
            self.shuffled(first, second, old, lanes)
            return
        hole = self.rng.randrange(t.lanes)
        lanes[hole] = "poison"
        holed = self.shuffled(first, second, old, lanes)
        self.values.pop()
        self.define(t, f"insertelement {t} {holed}, {t.element} {self.computed_lane(t)}, i32 {hole}")

    def mask(self, t: Type) -> str:
        compared = self.rng.choice([other for other in self.types if other.lanes == t.lanes])
        left, right = self.value(compared), self.operand(compared)
        flags = t.of("i1")
        mask = self.define(flags, f"icmp {self.rng.choice(INTEGER_CONDITIONS)} {compared} {left}, {right}")
        if self.rng.random() < 0.3:
            mask = self.define(flags, f"{self.rng.choice(['and', 'or', 'xor'])} {flags} {mask}, {self.mask(t)}")
        return mask

    def condition(self, depth: int = 2) -> str:
        t = self.rng.choice(self.types)
        flags, mask = t.of("i1"), self.mask(t)
        if self.rng.random() < 0.5:
            op = self.rng.choice(["and", "or", "xor"])
            return self.scalar(call("i1", f"vector.reduce.{op}.{flags.suffix}", f"{flags} {mask}"))
        bits = self.scalar(f"bitcast {flags} {mask} to i{t.lanes}")
        return self.scalar(f"icmp ugt i{t.lanes} {bits}, {self.rng.getrandbits(t.lanes)}")

    def masked_choice(self, t: Type) -> None:
        first, second = self.operand(t), self.operand(t)
        self.define(t, f"select {t.of('i1')} {self.mask(t)}, {t} {first}, {t} {second}")

    def widened(self, t: Type) -> None:
        """Arithmetic on extended lanes, which has instructions of its own: products, averages, distances and clamps."""
        if not 8 <= t.bits <= 32:
            return
        wide = t.of(f"i{min(self.rng.choice([2, 4]) * t.bits, 64)}")
        extensions = self.rng.choice([["zext"], ["zext"], ["sext"], ["zext", "sext"]])

        def extended() -> str:
            return self.scalar(f"{self.rng.choice(extensions)} {t} {self.value(t)} to {wide}")

        def apply(op: str, left: str, right: str) -> str:
            if op == "abs":
                return self.define(wide, call(wide, f"abs.{wide.suffix}", f"{wide} {left}", "i1 false"))
            if op[1:] in ("min", "max"):
                return self.define(wide, call(wide, f"{op}.{wide.suffix}", f"{wide} {left}", f"{wide} {right}"))
            return self.define(wide, f"{op} {wide} {left}, {right}")

        half, most = 1 << t.bits - 1, (1 << t.bits) - 1
        # An operation with its second input: a number, or None for further extended lanes.
        steps: list[tuple[str, int | None]] = [
            *((op, other) for op in "add sub mul smin smax umin umax".split()
              for other in (None, self.rng.choice([1, 3, -1, half - 1, half, -half, most, most + 1]))),
            *((op, self.rng.choice([1, 2, t.bits - 1, t.bits])) for op in ("lshr", "ashr")), ("abs", 0)]
        idioms: list[list[tuple[str, int | None]]] = [
            [("add", None), ("lshr", 1)], [("add", 1), ("add", None), ("lshr", 1)], [("sub", None), ("abs", 0)],
            [("add", None), ("umin", most)], [("mul", None), ("lshr", t.bits)],
            [("add", None), ("smax", -half), ("smin", half - 1)], [("sub", None), ("smax", 0), ("smin", most)]]
        value = extended()
        for op, other in self.rng.choice(idioms) if self.rng.random() < 0.5 else self.rng.choices(steps, k=3):
            value = apply(op, value, extended() if other is None else wide.constant(other))
        self.define(t, f"trunc {wide} {value} to {t}")

    def access(self, t: Type) -> None:
        if t.bits == 1:
            return
        address = self.scalar(f"getelementptr i8, ptr %p, i64 {self.rng.randrange(64)}")
        if self.rng.random() < 0.6:
            self.define(t, f"load {t}, ptr {address}, align 1")
        else:
            self.lines.append(f"store {t} {self.operand(t)}, ptr {address}, align 1")

    def through_float(self, t: Type) -> None:
        if t.bits == 1:
            return
        real, other = (t.of(self.rng.choice(["float", "double"])) for _ in range(2))
        left, right = (self.scalar(f"{self.rng.choice(['sitofp', 'uitofp'])} {t} {self.value(t)} to {real}")
                       for _ in range(2))
        self.define(t.of("i1"), f"fcmp {self.rng.choice(FLOAT_CONDITIONS)} {real} {left}, {right}")
        value = self.scalar(f"{self.rng.choice(['fadd', 'fsub'])} {real} {left}, {right}")
        value = self.scalar(call(real, f"fabs.{real.suffix}", f"{real} {value}"))
        value = self.scalar(call(real, f"minnum.{real.suffix}", f"{real} {value}",
                                 f"{real} {real.constant('100.5')}"))
        if other != real:
            value = self.scalar(f"{'fpext' if other.bits > real.bits else 'fptrunc'} {real} {value} to {other}")
        self.define(t, f"{self.rng.choice(['fptosi', 'fptoui'])} {other} {value} to {t}")

    def step(self, t: Type) -> None:
        kinds = [super().step, self.shuffle, self.masked_choice, self.insertion, self.spread, self.widened]
        self.rng.choices(kinds, [10, 4, 3, 1, 1, 2])[0](t)


def random_vector_case(seed: int) -> Case:
    function = RandomVectorFunction(seed)
    function.steps(10, depth=1)
    total = "%a"
    for name, t in function.values[-2:] + function.rng.sample(function.values, 3):
        if t.bits == 1:
            name, t = function.scalar(f"sext {t} {name} to {t.of('i8')}"), t.of("i8")
        count = t.total_bits // 8
        name = function.scalar(f"bitcast {t} {name} to {Type('i8', count)}")
        for first in range(0, count, BYTES.lanes):
            lanes: list[int | str] = [min(first + i, count) for i in range(BYTES.lanes)]
            piece = function.shuffled(name, "zeroinitializer", Type("i8", count), lanes)
            total = function.scalar(f"add {BYTES} {total}, {piece}")
    return Case(f"vectors.{seed}", BYTES, BYTES, "\n".join([*function.lines, f"%r = xor {BYTES} {total}, %c"]))
