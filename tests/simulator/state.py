"""The wave's registers and memory, and the rules whose breach the hardware would not report."""
import re
from functools import cache

from simulator.numbers import from_float, low

LANES = 64
SPECIAL = {"vcc": (106, 2), "vcc_lo": (106, 1), "vcc_hi": (107, 1),
           "exec": (126, 2), "exec_lo": (126, 1), "exec_hi": (127, 1)}


class Fault(AssertionError):
    pass


@cache
def register(operand):
    """("s" or "v", first number, count), or None for a number."""
    if operand in SPECIAL:
        return ("s", *SPECIAL[operand])
    if found := re.fullmatch(r"([sv])(?:(\d+)|\[(\d+):(\d+)\])", operand):
        first = int(found[2] or found[3])
        return found[1], first, int(found[4] or first) - first + 1
    return None


class Memory:
    """Only the bytes that a test has put there exist."""

    def __init__(self, start, contents):
        self.start, self.bytes = start, bytearray(contents)

    def span(self, address, size):
        offset = low(address, 64) - self.start
        if not 0 <= offset <= len(self.bytes) - size:
            raise Fault(f"access to {address:#x}, outside the memory")
        return slice(offset, offset + size)

    def load(self, address, size):
        return int.from_bytes(self.bytes[self.span(address, size)], "little")

    def store(self, address, size, value):
        self.bytes[self.span(address, size)] = low(value, 8 * size).to_bytes(size, "little")


class State:
    """Registers start with noise. Vector registers exist once they are touched."""

    def __init__(self, random, lanes, memory):
        self.random, self.memory = random, memory
        self.scalars = [random.getrandbits(32) for _ in range(128)]
        self.vectors = {}
        self.scc = random.getrandbits(1)
        self.written = set()
        # For each access in flight, the oldest first: the registers that it will write.
        self.in_flight = {"vmcnt": [], "lgkmcnt": []}
        self.write("exec", sum(1 << lane for lane in lanes))

    @property
    def lanes(self):
        mask = self.scalars[126] | self.scalars[127] << 32
        return [lane for lane in range(LANES) if mask >> lane & 1]

    def vector(self, number):
        if number not in self.vectors:
            noise = self.random.getrandbits(32)
            self.vectors[number] = [low(noise * (2 * lane + 1), 32) for lane in range(LANES)]
        return self.vectors[number]

    def require_arrived(self, operand):
        file, first, count = register(operand)
        for counter, accesses in self.in_flight.items():
            if any((file, first + i) in access for access in accesses for i in range(count)):
                raise Fault(f"{operand} is used before s_waitcnt {counter} has seen it arrive")

    def read(self, operand, lane=None, bits=32):
        """`bits` is the width of a number's slot, which decides what an inline float is."""
        if not register(operand):
            return from_float(float(operand), bits) if "." in operand else low(int(operand, 0), bits)
        file, first, count = register(operand)
        words = (self.scalars[first:first + count] if file == "s" else
                 [self.vector(first + i)[lane] for i in range(count)])
        return sum(word << 32 * i for i, word in enumerate(words))

    def write(self, operand, value, lane=None):
        file, first, count = register(operand)
        for i in range(count):
            self.written.add((file, first + i))
            if file == "s":
                self.scalars[first + i] = low(value >> 32 * i, 32)
            else:
                self.vector(first + i)[lane] = low(value >> 32 * i, 32)
