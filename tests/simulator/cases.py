"""The functions that run on the simulator and on the host, and their inputs."""
import itertools
import math
import re
from dataclasses import dataclass

from simulator.numbers import from_float, low

POINTER = "ptr addrspace(1)"
FLOATS = {"half": 16, "float": 32, "double": 64}
INTEGERS = ["i8", "i16", "i32", "i64"]


def bits_of(type_):
    return 64 if type_ == POINTER else FLOATS.get(type_) or int(type_[1:])


@dataclass
class Parameter:
    type: str
    is_uniform: bool = False
    choices: list[int] | None = None  # for a pointer, offsets in the memory

    def draw(self, random):
        if self.choices:
            return random.choice(self.choices)
        bits = bits_of(self.type)
        if self.type in FLOATS:
            special = [0.0, -0.0, 1.0, -2.5, math.inf, math.nan]
            return from_float(random.choice(special + [random.uniform(-900, 900)] * 8), bits)
        edges = [0, 1, -1, 1 << bits - 1, (1 << bits - 1) - 1, 0xffffffff, 1 << 32]
        return low(random.choice(edges + [random.getrandbits(bits)] * 5), bits)


@dataclass
class Case:
    """The parameters are %a, %b, ... and the body defines %r."""
    name: str
    result: str
    parameters: list[Parameter]
    body: str

    def ir(self):
        parameters = ", ".join(f"{p.type}{' inreg' * p.is_uniform} %{name}"
                               for p, name in zip(self.parameters, "abcdefgh"))
        ending = "ret void" if self.result == "void" else f"ret {self.result} %r"
        return f"define {self.result} @{self.name}({parameters}) {{\nentry:\n{self.body}\n{ending}\n}}\n"


def module(chosen):
    """The cases' IR, with a declaration of each intrinsic that they call."""
    ir = "".join(case.ir() for case in chosen)
    calls = re.findall(r"call (\S+ @llvm.*)", ir)
    return ir + "".join(sorted({"declare " + re.sub(r" (%\w+|\d+|false)(?=[,)])", "", call) + "\n"
                                for call in calls}))


def mixes(name, result, types, body, choices=None):
    """One case for each mix of uniform and divergent parameters."""
    for uniform in itertools.product([False, True], repeat=len(types)):
        suffix = "".join("s" if flag else "v" for flag in uniform)
        parameters = [Parameter(type_, flag, (choices or {}).get(position))
                      for position, (type_, flag) in enumerate(zip(types, uniform))]
        yield Case(f"{name}_{suffix}", result, parameters, body)


def integer_cases():
    for t in INTEGERS:
        for op in ["add", "sub", "mul", "and", "or", "xor"]:
            yield from mixes(f"{op}_{t}", t, [t, t], f"%r = {op} {t} %a, %b")
        for op in ["shl", "lshr", "ashr"]:
            yield from mixes(f"{op}_{t}", t, [t, t], f"%r = {op} {t} %a, %b",
                             {1: list(range(bits_of(t)))})
        for op in ["smin", "umax"]:
            yield from mixes(f"{op}_{t}", t, [t, t], f"%r = call {t} @llvm.{op}.{t}({t} %a, {t} %b)")
    for t, op in itertools.product(["i32", "i64"], ["add", "mul", "and", "xor"]):
        for number in [7, -16, 65, 0x3f800000, -0x12345678] + [0x123456789] * (t == "i64"):
            yield from mixes(f"{op}_{t}_{low(number, 64):x}", t, [t], f"%r = {op} {t} %a, {number}")
    for op in ["add", "mul", "xor"]:
        yield from mixes(f"{op}_i128", "i64", ["i128", "i128"],
                         f"%x = {op} i128 %a, %b\n%y = lshr i128 %x, 50\n%r = trunc i128 %y to i64")
    for op in ["ctpop", "bitreverse"]:
        yield from mixes(f"{op}_i32", "i32", ["i32"], f"%r = call i32 @llvm.{op}.i32(i32 %a)")
    for narrow, wide in itertools.combinations(["i1", *INTEGERS], 2):
        for op in ["zext", "sext"]:
            yield from mixes(f"{op}_{narrow}_{wide}", wide, [narrow], f"%r = {op} {narrow} %a to {wide}")
        yield from mixes(f"trunc_{wide}_{narrow}", narrow, [wide], f"%r = trunc {wide} %a to {narrow}")


def float_cases():
    for t in FLOATS:
        for op in ["fadd", "fsub", "fmul"]:
            yield from mixes(f"{op}_{t}", t, [t, t], f"%r = {op} {t} %a, %b")
        yield from mixes(f"scale_{t}", t, [t], f"%x = fmul {t} %a, 4.0\n%r = fadd {t} %x, 1.5")
        if t != "half":
            yield from mixes(f"fma_{t}", t, [t, t, t],
                             f"%r = call {t} @llvm.fma.f{FLOATS[t]}({t} %a, {t} %b, {t} %c)")
            for op in ["floor", "ceil", "trunc"]:
                yield from mixes(f"{op}_{t}", t, [t], f"%r = call {t} @llvm.{op}.f{FLOATS[t]}({t} %a)")
        yield from mixes(f"fneg_{t}", t, [t], f"%r = fneg {t} %a")
    for narrow, wide in [("half", "float"), ("float", "double")]:
        yield from mixes(f"fpext_{narrow}", wide, [narrow], f"%r = fpext {narrow} %a to {wide}")
        yield from mixes(f"fptrunc_{wide}", narrow, [wide], f"%r = fptrunc {wide} %a to {narrow}")
    for t, sign in itertools.product(["float", "double"], "su"):
        numbers = [0.0, 0.9, 7.5, 2e9] + ([-7.5, -2e9] if sign == "s" else [4e9])
        yield from mixes(f"{sign}itofp_{t}", t, ["i32"], f"%r = {sign}itofp i32 %a to {t}")
        yield from mixes(f"fpto{sign}i_{t}", "i32", [t], f"%r = fpto{sign}i {t} %a to i32",
                         {0: [from_float(number, FLOATS[t]) for number in numbers]})


def long_cases():
    """llc makes these of reciprocals and other instructions that the simulator lacks."""
    for t, op in itertools.product(["i16", "i32", "i64"], ["udiv", "sdiv", "urem", "srem"]):
        divisors = [low(number, bits_of(t)) for number in [1, 3, 10, -7, 0x7654, -0x1234]]
        yield from mixes(f"{op}_{t}", t, [t, t], f"%r = {op} {t} %a, %b", {1: divisors})
    for t, sign in itertools.product(["float", "double"], "su"):
        # The last is rounded wrongly by way of a double.
        integers = [0, 5, 2**64 - 5, 2**63, 2**53 + 1, 2**32 + 1, 2**62 + 2**38 + 1]
        floats = [0.9, 7.5, 5e9, 9e18] + ([-7.5, -5e9, -9e18] if sign == "s" else [1.8e19])
        yield from mixes(f"{sign}itofp_i64_{t}", t, ["i64"], f"%r = {sign}itofp i64 %a to {t}",
                         {0: integers})
        yield from mixes(f"fpto{sign}i_{t}_i64", "i64", [t], f"%r = fpto{sign}i {t} %a to i64",
                         {0: [from_float(number, FLOATS[t]) for number in floats]})


def condition_cases():
    integer = "eq ne slt sle sgt sge ult ule ugt uge".split()
    floating = "oeq one olt ole ogt oge ord uno ueq une ult ule ugt uge".split()
    for op, types, conditions in [("icmp", ["i16", "i32", "i64"], integer),
                                  ("fcmp", list(FLOATS), floating)]:
        for t, condition in itertools.product(types, conditions):
            yield from mixes(f"{op}_{condition}_{t}", "i1", [t, t], f"%r = {op} {condition} {t} %a, %b")
    for t in ["i1", "i32", "i64", "double"]:
        yield from mixes(f"select_{t}", t, ["i1", t, t], f"%r = select i1 %a, {t} %b, {t} %c")
    for op in ["and", "or", "xor"]:
        yield from mixes(f"{op}_conditions", "i32", ["i32", "float", "i32"], f"""
            %x = icmp slt i32 %a, 5
            %y = fcmp ogt float %b, 0.0
            %z = {op} i1 %x, %y
            %r = select i1 %z, i32 %c, i32 1000""")


def branch_cases():
    for t, compare in [("i32", "icmp slt"), ("i64", "icmp ult"), ("float", "fcmp olt")]:
        yield Case(f"branch_{t}", "i32", [Parameter(t, True), Parameter(t, True), Parameter("i32")], f"""
              %less = {compare} {t} %a, %b
              br i1 %less, label %then, label %join
            then:
              %square = mul i32 %c, %c
              br label %join
            join:
              %r = phi i32 [ %square, %then ], [ 3, %entry ]""")
    for t, is_uniform in itertools.product(["i32", "i64"], [False, True]):
        yield Case(f"loop_{t}_{'vs'[is_uniform]}", t,
                   [Parameter(t, True, [1, 2, 9]), Parameter(t, is_uniform)], f"""
              br label %loop
            loop:
              %i = phi {t} [ 0, %entry ], [ %next, %loop ]
              %x = phi {t} [ %b, %entry ], [ %y, %loop ]
              %y = phi {t} [ 1, %entry ], [ %sum, %loop ]
              %odd = phi i1 [ false, %entry ], [ %flipped, %loop ]
              %sum = add {t} %x, %y
              %negative = icmp slt {t} %sum, 0
              %flipped = xor i1 %odd, %negative
              %next = add {t} %i, 1
              %more = icmp ult {t} %next, %a
              br i1 %more, label %loop, label %done
            done:
              %r = select i1 %flipped, {t} %sum, {t} %x""")
    for t, test in [("i8", "trunc i8 %x to i1"), ("i64", "icmp slt i64 %x, 0")]:
        yield Case(f"branch_on_loaded_{t}", "i32", [Parameter(POINTER, True, [8, 64]), Parameter("i32")], f"""
              %x = load {t}, {POINTER} %a
              %taken = {test}
              br i1 %taken, label %then, label %join
            then:
              store i32 5, {POINTER} %a
              br label %join
            join:
              %r = phi i32 [ %b, %then ], [ 3, %entry ]""")
    yield Case("choose", "i32", [Parameter("i32", True, list(range(8))), Parameter("i32")], """
          switch i32 %a, label %done [ i32 1, label %one  i32 2, label %two  i32 3, label %one
                                       i32 4, label %two  i32 5, label %five i32 6, label %one ]
        one:
          br label %done
        two:
          br label %done
        five:
          br label %done
        done:
          %r = phi i32 [ %b, %entry ], [ 11, %one ], [ %a, %two ], [ 55, %five ]""")


def memory_cases():
    places = {0: list(range(16, 200, 8))}
    for t in [*INTEGERS, "float", "double"]:
        yield from mixes(f"load_{t}", t, [POINTER], f"""
            %p = getelementptr i8, {POINTER} %a, i64 -8
            %r = load {t}, {POINTER} %p""", places)
        yield from mixes(f"store_{t}", "void", [POINTER, t], f"""
            %p = getelementptr i8, {POINTER} %a, i64 24
            store {t} %b, {POINTER} %p""", places)
    for t, op in itertools.product(["i8", "i16"], ["zext", "sext"]):
        yield from mixes(f"{op}_load_{t}", "i32", [POINTER],
                         f"%x = load {t}, {POINTER} %a\n%r = {op} {t} %x to i32", places)
    yield from mixes("vector_sum", "i32", [POINTER], f"""
        %x = load <4 x i32>, {POINTER} %a, align 4
        %y = mul <4 x i32> %x, <i32 1, i32 3, i32 5, i32 7>
        %r = call i32 @llvm.vector.reduce.add.v4i32(<4 x i32> %y)""", places)
    yield from mixes("load_through_load", "i32", [POINTER], f"""
        %x = load i64, {POINTER} %a
        %index = and i64 %x, 7
        %p = getelementptr i32, {POINTER} %a, i64 %index
        %r = load i32, {POINTER} %p""", places)


def block_cases():
    """%c is the length, which the test counts up itself."""
    def case(name, second, call):
        return Case(name, "void", [Parameter(POINTER, True, [40, 41, 48]), second,
                                   Parameter("i32", True)], f"call void {call}, i1 false)")

    apart = Parameter(POINTER, True, [128, 131])
    overlapping = Parameter(POINTER, True, [21, 39, 40, 43, 64])
    for label, length in [("unknown", "%c"), ("7", "7"), ("70", "70")]:
        pointers = f"p1.p1.i32({POINTER} %a, {POINTER} %b, i32 {length}"
        yield case(f"memcpy_{label}", apart, f"@llvm.memcpy.{pointers}")
        yield case(f"memmove_{label}", overlapping, f"@llvm.memmove.{pointers}")
        yield case(f"memset_{label}", Parameter("i8", True),
                   f"@llvm.memset.p1.i32({POINTER} %a, i8 %b, i32 {length}")


def arithmetic_cases():
    return [*integer_cases(), *float_cases(), *condition_cases(), *branch_cases(), *memory_cases()]
