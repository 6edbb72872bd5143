"""IR functions that each apply one operation at one type, and are defined for every input."""
import random
import re
from dataclasses import dataclass
from typing import Iterator

FLOATS = {"half": 16, "float": 32, "double": 64, "fp128": 128}
INTEGER_CONDITIONS = "eq ne sgt sge slt sle ugt uge ult ule".split()
FLOAT_CONDITIONS = "oeq ogt oge olt ole one ord ueq ugt uge ult ule une uno".split()


@dataclass(frozen=True)
class Type:
    element: str
    lanes: int = 0

    def __str__(self) -> str:
        return f"<{self.lanes} x {self.element}>" if self.lanes else self.element

    @property
    def is_float(self) -> bool:
        return self.element in FLOATS

    @property
    def bits(self) -> int:
        return FLOATS.get(self.element) or int(self.element[1:])

    @property
    def total_bits(self) -> int:
        return self.bits * (self.lanes or 1)

    @property
    def suffix(self) -> str:
        """As an intrinsic's name spells it."""
        return (f"v{self.lanes}" if self.lanes else "") + "if"[self.is_float] + str(self.bits)

    def of(self, element: str) -> "Type":
        return Type(element, self.lanes)

    def constant(self, value: int | str) -> str:
        if isinstance(value, int):
            value = (value + (1 << self.bits - 1)) % (1 << self.bits) - (1 << self.bits - 1)
        return f"splat ({self.element} {value})" if self.lanes else str(value)


@dataclass
class Case:
    """`body` computes %r, of type `result`, from %a, %b and %c. %p points to scratch bytes."""
    name: str
    input: Type
    result: Type
    body: str


def call(result: Type | str, name: str, *arguments: str) -> str:
    return f"call {result} @llvm.{name}({', '.join(arguments)})"


def edge_constant(t: Type, rng: random.Random) -> int:
    power = 1 << rng.randrange(t.bits)
    return rng.choice([power, -power, power - 1, power + 1, rng.randrange(-20, 20),
                       rng.randrange(1, 1000), rng.getrandbits(t.bits)]) % (1 << t.bits)


def integer_arithmetic(t: Type, b: str, tag: str) -> Iterator[Case]:
    """With `b`, a name or a constant, as the second operand."""
    flag, both = t.of("i1"), [f"{t} %a", f"{t} {b}"]
    for op in "add sub mul and or xor".split():
        yield Case(op + tag, t, t, f"%r = {op} {t} %a, {b}")
    for cc in INTEGER_CONDITIONS:
        yield Case(cc + tag, t, flag, f"%r = icmp {cc} {t} %a, {b}")
    for op in "smin smax umin umax sadd.sat uadd.sat ssub.sat usub.sat".split():
        yield Case(op + tag, t, t, "%r = " + call(t, f"{op}.{t.suffix}", *both))
    for op in "sadd uadd ssub usub smul umul".split():
        pair = f"{{{t}, {flag}}}"
        yield Case(f"{op}o{tag}", t, t,
                   f"%o = {call(pair, f'{op}.with.overflow.{t.suffix}', *both)}\n"
                   f"%v = extractvalue {pair} %o, 0\n%f = extractvalue {pair} %o, 1\n"
                   f"%n = xor {t} %v, {t.constant(-1)}\n%r = select {flag} %f, {t} %n, {t} %v")
    if t.bits > 128 and t.bits.bit_count() > 1 and b == "%b":
        return  # llc cannot compile these funnel shifts.
    for op in ("fshl", "fshr"):
        yield Case(op + tag, t, t, "%r = " + call(t, f"{op}.{t.suffix}", f"{t} %a", f"{t} %c", both[1]))
        yield Case(f"{op}.rotate{tag}", t, t, "%r = " + call(t, f"{op}.{t.suffix}", f"{t} %a", *both))


def shifts(t: Type, amount: str, setup: str, tag: str) -> Iterator[Case]:
    for op in ("shl", "lshr", "ashr"):
        yield Case(op + tag, t, t, f"{setup}%r = {op} {t} %a, {amount}")
    for op in ("sshl.sat", "ushl.sat"):
        yield Case(op + tag, t, t,
                   setup + "%r = " + call(t, f"{op}.{t.suffix}", f"{t} %a", f"{t} {amount}"))


def divisions(t: Type, rng: random.Random) -> Iterator[Case]:
    for op in ("udiv", "urem", "sdiv", "srem"):
        if t.bits < 3:
            continue
        yield Case(op, t, t, f"%s = add {t} %b, {t.constant(1)}\n"
                             f"%z = icmp ult {t} %s, {t.constant(2)}\n"
                             f"%d = select {t.of('i1')} %z, {t} {t.constant(3)}, {t} %b\n"
                             f"%r = {op} {t} %a, %d")
        for divisor in {7, *(edge_constant(t, rng) for _ in range(4))}:
            if 0 < divisor < (1 << t.bits) - 1:
                yield Case(f"{op}.{divisor}", t, t, f"%r = {op} {t} %a, {t.constant(divisor)}")


def integer_cases(t: Type, rng: random.Random) -> Iterator[Case]:
    flag = t.of("i1")
    yield from integer_arithmetic(t, "%b", "")
    constant = edge_constant(t, rng)
    yield from integer_arithmetic(t, t.constant(constant), f".{constant}")
    limit = call(t, f"umin.{t.suffix}", f"{t} %m", f"{t} {t.constant(t.bits - 1)}")
    mask = t.constant((1 << (t.bits - 1).bit_length()) - 1)
    yield from shifts(t, "%n", f"%m = and {t} %b, {mask}\n%n = {limit}\n", "")
    for amount in {rng.randrange(t.bits), t.bits // 2}:
        yield from shifts(t, t.constant(amount), "", f".{amount}")
    yield from divisions(t, rng)
    for op in ["ctpop", "bitreverse"] + ["bswap"] * (t.bits % 16 == 0):
        yield Case(op, t, t, "%r = " + call(t, f"{op}.{t.suffix}", f"{t} %a"))
    for op in ("abs", "ctlz", "cttz"):
        yield Case(op, t, t, "%r = " + call(t, f"{op}.{t.suffix}", f"{t} %a", "i1 false"))
    for op in ("ctlz", "cttz"):
        yield Case(f"{op}.nonzero", t, t,
                   f"%n = {call(t, f'{op}.{t.suffix}', f'{t} %a', 'i1 true')}\n"
                   f"%z = icmp eq {t} %a, zeroinitializer\n%r = select {flag} %z, {t} %b, {t} %n")
    for op in ("scmp", "ucmp"):
        order = t.of(rng.choice(["i2", "i8", "i32"]))
        yield Case(op, t, order,
                   "%r = " + call(order, f"{op}.{order.suffix}.{t.suffix}", f"{t} %a", f"{t} %b"))
    for bits in {t.bits + 1, 2 * t.bits, rng.choice([8, 16, 32, 64, 100, 128, 256])}:
        other = t.of(f"i{bits}")
        for op in ["zext", "sext"] if bits > t.bits else ["trunc"] * (bits < t.bits):
            if other.total_bits <= 1024:
                yield Case(f"{op}.{bits}", t, other, f"%s = add {t} %a, %b\n%r = {op} {t} %s to {other}")
    yield from common_cases(t, f"xor {t} %x, %c")


def common_cases(t: Type, step: str) -> Iterator[Case]:
    """`step` computes a value from %x."""
    yield Case("memory", t, t, f"store volatile {t} %a, ptr %p, align 1\n"
                               f"%r = load volatile {t}, ptr %p, align 1")
    yield Case("phi", t, t,
               f"br label %loop\nloop:\n%r = phi {t} [%a, %entry], [%y, %loop]\n"
               f"%x = phi {t} [%b, %entry], [%r, %loop]\n%i = phi i3 [0, %entry], [%j, %loop]\n"
               f"%y = {step}\n%j = add i3 %i, 3\n%more = icmp ne i3 %j, 1\n"
               "br i1 %more, label %loop, label %done\ndone:")
    if not t.lanes:
        return
    element = Type(t.element)
    index = f"%raw = load i8, ptr %p\n%i = urem i8 %raw, {t.lanes}\n"
    yield Case("extract", t, element, f"{index}%r = extractelement {t} %a, i8 %i")
    yield Case("insert", t, t, f"{index}%e = extractelement {t} %b, i32 {t.lanes - 1}\n"
                               f"%r = insertelement {t} %a, {element} %e, i8 %i")
    if t.total_bits % 16 == 0:
        halves = Type("i16", t.total_bits // 16)
        yield Case("bitcast", t, halves, f"%s = bitcast {t} %a to {halves}\n"
                                         f"%r = add {halves} %s, {halves.constant(1)}")


def float_cases(t: Type, rng: random.Random) -> Iterator[Case]:
    flag, operands = t.of("i1"), [f"{t} %a", f"{t} %b", f"{t} %c"]
    for op in "fadd fsub fmul fdiv frem".split():
        yield Case(op, t, t, f"%r = {op} {t} %a, %b")
    yield Case("fneg", t, t, f"%r = fneg {t} %a")
    for cc in FLOAT_CONDITIONS:
        yield Case(cc, t, flag, f"%r = fcmp {cc} {t} %a, %b")
        yield Case(f"select.{cc}", t, t,
                   f"%f = fcmp {cc} {t} %a, zeroinitializer\n%r = select {flag} %f, {t} %b, {t} %c")
    counts = dict.fromkeys("sqrt fabs floor ceil trunc round roundeven rint nearbyint".split(), 1)
    counts |= {"copysign": 2} | ({"minimum": 2, "maximum": 2} if t.bits < 128 else {})
    for op, count in (counts | ({"fma": 3} if t.bits > 16 else {})).items():
        yield Case(op, t, t, "%r = " + call(t, f"{op}.{t.suffix}", *operands[:count]))
    for op in ("minnum", "maxnum"):
        # Which zero they give is open, and so is what a signalling NaN does.
        yield Case(op, t, t, f"%x = fadd {t} %a, zeroinitializer\n%y = fadd {t} %b, zeroinitializer\n"
                             "%r = " + call(t, f"{op}.{t.suffix}", f"{t} %x", f"{t} %y"))
    for mask in {1, 2, 3, 504, 516, *(rng.randrange(1024) for _ in range(6))}:
        yield Case(f"class.{mask}", t, flag,
                   "%r = " + call(flag, f"is.fpclass.{t.suffix}", f"{t} %a", f"i32 {mask}"))
    for name, bits in FLOATS.items():
        if bits != t.bits:
            op = "fpext" if bits > t.bits else "fptrunc"
            yield Case(f"{op}.{name}", t, t.of(name), f"%r = {op} {t} %a to {t.of(name)}")
    for bits in (1, 7, 16, 32, 48, 64, 100, 128):
        n = t.of(f"i{bits}")
        for sign in "su":
            saturated = call(n, f"fpto{sign}i.sat.{n.suffix}.{t.suffix}", f"{t} %a")
            yield Case(f"from.{sign}{bits}", n, t, f"%r = {sign}itofp {n} %a to {t}")
            yield Case(f"saturate.{sign}{bits}", t, n, f"%r = {saturated}")
            if bits > 1:
                limit = n.constant((1 << bits - (sign == "s")) - 1)
                yield Case(f"to.{sign}{bits}", t, n,
                           f"%s = {saturated}\n%v = fpto{sign}i {t} %a to {n}\n%m = xor {n} %s, {limit}\n"
                           f"%e = add {n} %m, {n.constant(1)}\n%end = icmp ule {n} %e, {n.constant(1)}\n"
                           f"%nan = fcmp uno {t} %a, %a\n%bad = or {flag} %end, %nan\n"
                           f"%r = select {flag} %bad, {n} zeroinitializer, {n} %v")
    yield from common_cases(t, f"fneg {t} %x")


def memory_cases(rng: random.Random) -> Iterator[Case]:
    for t in map(Type, ("i8", "i16", "i32", "i64")):
        place = f"%q = getelementptr {t}, ptr %p, i32 {rng.randrange(4)}\n"
        for op in "xchg add sub and nand or xor min max umin umax".split():
            yield Case(f"atomic.{op}", t, t, f"{place}%r = atomicrmw {op} ptr %q, {t} %a seq_cst")
        yield Case("cmpxchg", t, t,
                   f"{place}store atomic {t} %a, ptr %q seq_cst, align {t.bits // 8}\n"
                   f"%o = cmpxchg ptr %q, {t} %b, {t} %c acq_rel acquire\n"
                   f"%v = extractvalue {{{t}, i1}} %o, 0\n%f = extractvalue {{{t}, i1}} %o, 1\n"
                   f"%l = load atomic {t}, ptr %q acquire, align {t.bits // 8}\n"
                   f"%r = select i1 %f, {t} %l, {t} %v")
    byte = Type("i8")
    for size in ["%n", *map(str, sorted({0, 1, 3, 7, 16, *rng.sample(range(128), 8)}))]:
        for op, offset, source in (("memcpy.p0.p0", 128, "ptr %p"), ("memmove.p0.p0", 3, "ptr %p"),
                                   ("memmove.p0.p0", 0, "ptr %near"), ("memset.p0", 1, "i8 %a")):
            yield Case(f"{op}.{offset}.{size.strip('%')}", byte, byte,
                       f"%q = getelementptr i8, ptr %p, i32 {offset}\n"
                       "%near = getelementptr i8, ptr %p, i32 5\n"
                       "%r = lshr i8 %b, 1\n%n = zext i8 %r to i64\n"
                       + call("void", f"{op}.i64", "ptr %q", source, f"i64 {size}", "i1 false"))


def function_of(case: Case, index: int) -> str:
    """The driver's buffers are wider than any type, and it hashes all of `out` and `p`."""
    t, result = case.input, case.result
    lines = [f"define internal void @case{index}(ptr %out, ptr %in, ptr %p) {{", "entry:"]
    for position, name in enumerate("abc"):
        raw = f"i{-(-t.total_bits // 64) * 64 + 64}"
        lines += [f"%{name}.at = getelementptr i8, ptr %in, i32 {256 * position}",
                  f"%{name}.raw = load {raw}, ptr %{name}.at, align 8",
                  f"%{name}.bits = trunc {raw} %{name}.raw to i{t.total_bits}",
                  f"%{name} = bitcast i{t.total_bits} %{name}.bits to {t}"]
    lines.append(case.body)
    value = "%r"
    if result.is_float:  # The sign and payload of a NaN are open.
        lines += [f"%r.nan = fcmp uno {result} %r, %r",
                  f"%r.plain = select {result.of('i1')} %r.nan, {result} zeroinitializer, {result} %r"]
        value = "%r.plain"
    stored = f"i{-(-result.total_bits // 64) * 64 + 64}"
    return "\n".join(lines + [f"%r.bits = bitcast {result} {value} to i{result.total_bits}",
                              f"%r.raw = zext i{result.total_bits} %r.bits to {stored}",
                              f"store {stored} %r.raw, ptr %out, align 8", "ret void", "}\n"])


def module_of(cases: list[Case]) -> str:
    """With the table that operations_driver.c walks."""
    row = "{ptr, i32, i32, i32}"
    rows = [f"{row} {{ptr @case{index}, i32 {case.input.bits}, i32 {case.input.lanes or 1}, "
            f"i32 {int(case.input.is_float)}}}" for index, case in enumerate(cases)]
    calls = re.findall(r"call (.+) (@llvm[^(]+)\((.*)\)", "\n".join(case.body for case in cases))
    declarations = {name: f"declare {result} {name}("
                          + ", ".join(re.findall(r"(?:^|, )(<.*?>|\w+)", re.sub(r" <i.*?>", "", arguments))) + ")"
                    for result, name, arguments in calls}
    return "\n".join([*declarations.values(), *(function_of(case, index) for index, case in enumerate(cases)),
                      f"@case_count = constant i32 {len(cases)}",
                      f"@cases = constant [{len(cases)} x {row}] [{', '.join(rows)}]\n"])
