"""The scalar arithmetic instructions."""
import operator
import re

from simulator.numbers import bit_field, leading_zeros, low, reverse, signed, trailing_zeros

RELATIONS = {"eq": operator.eq, "lg": operator.ne, "ne": operator.ne, "lt": operator.lt,
             "le": operator.le, "gt": operator.gt, "ge": operator.ge}

# Each takes the width and its inputs. These set SCC where the result is not zero.
TESTING = {
    "and": lambda n, a, b: a & b,
    "or": lambda n, a, b: a | b,
    "xor": lambda n, a, b: a ^ b,
    "andn2": lambda n, a, b: a & ~b,
    "orn2": lambda n, a, b: a | ~b,
    "xnor": lambda n, a, b: ~(a ^ b),
    "not": lambda n, a: ~a,
    "abs": lambda n, a: abs(a),
    "lshl": lambda n, a, b: a << b % n,
    "lshr": lambda n, a, b: a >> b % n,
    "ashr": lambda n, a, b: a >> b % n,
    "bcnt1_i32": lambda n, a: a.bit_count(),
}
# These leave SCC alone.
PLAIN = {
    "mov": lambda n, a: a,
    "movk": lambda n, a: signed(a, 16),
    "mul": lambda n, a, b: a * b,
    "mul_hi": lambda n, a, b: a * b >> 32,
    "brev": lambda n, a: reverse(a, n),
    "sext_i32": lambda n, a: a,
    "flbit_i32": lambda n, a: leading_zeros(a, n),
    "ff1_i32": lambda n, a: trailing_zeros(a),
}
SUMS = {
    "add": lambda scc, a, b: a + b,
    "addc": lambda scc, a, b: a + b + scc,
    "sub": lambda scc, a, b: a - b,
    "subb": lambda scc, a, b: a - b - scc,
}


def execute(state, instruction):
    """False if the instruction is none of these."""
    found = re.fullmatch(r"s_(\w+)_([biu])(\d+)", instruction.name)
    if not found:
        return False
    name, kind, bits = found[1], found[2], int(found[3])
    typed = signed if kind == "i" else low
    target = instruction.operands[0]
    first, *inputs = [typed(state.read(operand, bits=bits), bits) for operand in instruction.operands]

    if name in ("addk", "mulk") or name.startswith("cmpk"):
        name, inputs = name.replace("k", "", 1), [typed(inputs[0], 16)]
        inputs = inputs if name.startswith("cmp") else [first, *inputs]
    if name.startswith("cmp_"):
        state.scc = int(RELATIONS[name[4:]](first, *inputs))
    elif name in ("bitcmp0", "bitcmp1"):
        state.scc = int(first >> inputs[0] % bits & 1 == int(name[-1]))
    elif name in ("bitset0", "bitset1"):
        bit = 1 << inputs[0] % bits
        state.write(target, first | bit if name == "bitset1" else first & ~bit)
    elif name == "cselect":
        state.write(target, inputs[0] if state.scc else inputs[1])
    elif name in ("min", "max"):
        state.scc = int(inputs[0] < inputs[1] if name == "min" else inputs[0] > inputs[1])
        state.write(target, inputs[0] if state.scc else inputs[1])
    elif name == "bfe":
        offset, width = inputs[1] % bits, inputs[1] >> 16 & 0x7f
        result = typed(inputs[0] >> offset, width) if bits == 64 else bit_field(
            inputs[0], offset, width, kind == "i")
        state.scc = int(result != 0)
        state.write(target, result)
    elif name in SUMS:
        result = SUMS[name](state.scc, *inputs)
        state.scc = int(result != typed(result, bits))
        state.write(target, result)
    elif name in TESTING:
        result = low(TESTING[name](bits, *inputs), bits)
        state.scc = int(result != 0)
        state.write(target, result)
    elif name in PLAIN:
        state.write(target, PLAIN[name](bits, *inputs))
    else:
        return False
    return True
