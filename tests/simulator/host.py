"""The cases as the host runs them, which is the reference."""
import ctypes

from harness import tools
from simulator.cases import POINTER, bits_of, module
from simulator.numbers import low

SLOT_BYTES = 16


def wrapper(case):
    """Takes the arguments from slots in memory, and leaves the result in the first."""
    lines = [f"define void @call_{case.name}(ptr %slots) {{"]
    for i, parameter in enumerate(case.parameters):
        lines += [f"%p{i} = getelementptr i8, ptr %slots, i64 {i * SLOT_BYTES}",
                  f"%v{i} = load {parameter.type}, ptr %p{i}, align 1"]
    call = f"call {case.result} @{case.name}(" + ", ".join(
        f"{parameter.type} %v{i}" for i, parameter in enumerate(case.parameters)) + ")"
    lines += [call] if case.result == "void" else [
        f"%r = {call}", f"store {case.result} %r, ptr %slots, align 1"]
    return "\n".join([*lines, "ret void", "}", ""])


class Host:
    def __init__(self, cases, folder):
        ir = module(cases) + "".join(map(wrapper, cases))
        for on_gpu, on_host in [(POINTER, "ptr"), (" inreg", ""), (".p1", ".p0")]:
            ir = ir.replace(on_gpu, on_host)
        (folder / "host.ll").write_text(ir)
        tools.must("clang-22", "-w", "-shared", "-fPIC", folder / "host.ll", "-lm", "-o", folder / "host.so")
        self.library = ctypes.CDLL(str(folder / "host.so"))

    def call(self, case, arguments, memory):
        """`memory` is a bytearray, and a pointer's argument is an offset in it."""
        start = ctypes.addressof(ctypes.c_char.from_buffer(memory))
        slots = ctypes.create_string_buffer(b"".join(
            (value + start * (parameter.type == POINTER)).to_bytes(SLOT_BYTES, "little")
            for parameter, value in zip(case.parameters, arguments)))
        self.library[f"call_{case.name}"](slots)
        if case.result == "void":
            return None
        return low(int.from_bytes(slots.raw[:SLOT_BYTES], "little"), bits_of(case.result))
