#!/usr/bin/env python3
"""Hold `tdgen --gen-c=encodings` on LLVM 18's targets against llvm-mc 18's opcodes, on seeded random words.

usage: compare_decoders.py TDGEN LLVM_MC_18 LLVM_SRC [WORDS [MACHINE...]]
"""
import collections
import os
import random
import re
import subprocess
import sys
import tempfile
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

from compare_tables import HERE, description, first_group, run

SEED = 1
INVALID = "-"


@dataclass(frozen=True)
class Machine:
    target: str
    triple: str
    processor: str
    features: str = ""
    namespaces: tuple[str, ...] = ("",)  # in the order in which LLVM's disassembler tries them
    byte_order: str = "little"
    size_of: Callable[[int], int] = lambda first_byte: 4


def riscv_size(first_byte: int) -> int:
    return 4 if first_byte & 3 == 3 else 2


RISCV_FEATURES = "m,a,f,d,c,v,zicsr,zifencei,zba,zbb,zbc,zbs,zfh,zfa,zicond,zcb,zk,zvbb,h"
MACHINES = {
    "AArch64": Machine("AArch64", "aarch64", "generic", "all", ("", "Fallback")),
    "RV64": Machine("RISCV", "riscv64", "generic-rv64", RISCV_FEATURES, size_of=riscv_size),
    "RV32": Machine("RISCV", "riscv32", "generic-rv32", RISCV_FEATURES, ("", "RISCV32Only_"), size_of=riscv_size),
    "ARM": Machine("ARM", "armv8a", "cortex-a57", "",
                   ("ARM", "VFP", "VFPV8", "NEONData", "NEONLoadStore", "NEONDup", "v8NEON", "v8Crypto", "CoProc")),
    "LoongArch": Machine("LoongArch", "loongarch64", "la464"),
    "Mips": Machine("Mips", "mips", "mips32r2", "", ("Mips",), "big"),
    "PowerPC": Machine("PowerPC", "powerpc64", "pwr10", byte_order="big"),
    "Sparc": Machine("Sparc", "sparcv9", "niagara4", "", ("SparcV9", "Sparc"), "big"),
    "SystemZ": Machine("SystemZ", "s390x", "z16", byte_order="big",
                       size_of=lambda first_byte: (2, 4, 4, 6)[first_byte >> 6]),
}


def random_words(machine: Machine, count: int) -> list[bytes]:
    generator = random.Random(SEED)
    drawn = (generator.randbytes(8) for _ in range(count))
    return [word[:machine.size_of(word[0])] for word in drawn]


def our_opcodes(tdgen: str, source: Path, machine: Machine, words: list[bytes]) -> list[str]:
    with tempfile.TemporaryDirectory() as folder:
        tables, program = Path(folder, "tables.c"), Path(folder, "decode")
        run(tdgen, "--gen-c=encodings", f"--byte-order={machine.byte_order}",
            *description(source, machine.target), "-o", tables)
        symbol = first_group(r"extern const TdbTarget (\w+)", tables.read_text())
        run(os.environ.get("CC", "cc"), "-std=c11", "-Wall", "-Wextra", "-Werror", f"-DTARGET={symbol}",
            "-I", HERE.parents[1] / "backend/include", HERE / "decode_words.c", tables, "-o", program)
        done = subprocess.run([program, f"{machine.processor},{machine.features}", *machine.namespaces], check=True,
                              input="".join(f"{word.hex()}\n" for word in words), stdout=subprocess.PIPE, text=True)
    return [line.split()[0] for line in done.stdout.splitlines()]


def their_opcodes(llvm_mc: str, machine: Machine, words: list[bytes]) -> list[str]:
    """Brackets keep a word that is refused from running into the next."""
    lines = "".join(f"[{' '.join(hex(byte) for byte in word)}]\n" for word in words)
    features = ",".join(f"+{name}" for name in machine.features.split(",") if name)
    done = subprocess.run([llvm_mc, "--disassemble", "-show-inst", f"-triple={machine.triple}",
                           f"-mcpu={machine.processor}", f"-mattr={features}"],
                          input=lines, capture_output=True, text=True, errors="replace")
    refused = {int(line) - 1 for line in re.findall(r"^<stdin>:(\d+):\d+: warning: invalid", done.stderr, re.M)}
    names = re.findall(r"<MCInst #\d+ (\w+)", done.stdout)
    if done.returncode < 0 or len(names) + len(refused) != len(words):
        sys.exit(f"llvm-mc gave {len(names) + len(refused)} answers to {len(words)} words:\n{done.stderr[-2000:]}")
    in_order = iter(names)
    return [INVALID if index in refused else next(in_order) for index in range(len(words))]


def cause(ours: str, theirs: str) -> str:
    return "only ours" if theirs == INVALID else "only llvm-mc's" if ours == INVALID else "another opcode"


def report(name: str, words: list[bytes], ours: list[str], theirs: list[str]) -> None:
    answers = list(zip(words, ours, theirs, strict=True))
    decoded = sum(their != INVALID for their in theirs)
    alike = sum(our == their for _, our, their in answers)
    decoded_alike = sum(our == their != INVALID for _, our, their in answers)
    print(f"{name}: llvm-mc decodes {decoded} of {len(words)} words as {len(set(theirs) - {INVALID})} opcodes; "
          f"{decoded_alike / decoded:.2%} of those agree, and {alike / len(words):.2%} of all")
    differing = collections.defaultdict(list)
    for word, our, their in answers:
        if our != their:
            differing[our, their].append(word)
    for kind in sorted({cause(*pair) for pair in differing}):
        pairs = sorted((pair for pair in differing if cause(*pair) == kind), key=lambda pair: -len(differing[pair]))
        print(f"  {kind}: {sum(len(differing[pair]) for pair in pairs)}")
        for pair in pairs[:8]:
            print(f"    {len(differing[pair]):6} {pair[0]} for {pair[1]}, as in {differing[pair][0].hex(' ')}")


def main() -> None:
    if len(sys.argv) < 4:
        sys.exit(__doc__)
    tdgen, llvm_mc, source, *rest = sys.argv[1:]
    for name in rest[1:] or MACHINES:
        machine = MACHINES[name]
        words = random_words(machine, int(rest[0]) if rest else 200_000)
        report(name, words, our_opcodes(tdgen, Path(source), machine, words), their_opcodes(llvm_mc, machine, words))


if __name__ == "__main__":
    main()
