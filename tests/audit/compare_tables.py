#!/usr/bin/env python3
"""Compare `tdgen --gen-c=registers,instrs` on LLVM 18's targets with what llvm-tblgen 18 writes.

usage: compare_tables.py TDGEN LLVM_TBLGEN_18 LLVM_SRC [TARGET...]
"""
import collections
import os
import re
import subprocess
import sys
import tempfile
from pathlib import Path

HERE = Path(__file__).resolve().parent
CONTROL_FLAGS = ["Barrier", "Branch", "Call", "Return", "Terminator"]

Arguments = list[str | Path]
# By kind and name, such as "reads ADDXri".
Facts = dict[str, list[str]]


def run(*command: str | Path) -> subprocess.CompletedProcess[str]:
    return subprocess.run(command, check=True, capture_output=True, text=True)


def first_group(pattern: str, text: str, flags: int = 0) -> str:
    found = re.search(pattern, text, flags)
    if not found:
        sys.exit(f"nothing in the tables matches {pattern}")
    return found[1]


def description(source: Path, target: str) -> Arguments:
    folder = source / "lib/Target" / target
    top = folder / ("PPC.td" if target == "PowerPC" else f"{target}.td")
    return ["-I", source / "include", "-I", folder, "-I", folder.parent, top]


def our_facts(tdgen: str, arguments: Arguments) -> Facts:
    with tempfile.TemporaryDirectory() as folder:
        tables, program = Path(folder, "tables.c"), Path(folder, "dump")
        run(tdgen, "--gen-c=registers,instrs", *arguments, "-o", tables)
        symbol = first_group(r"extern const TdbTarget (\w+)", tables.read_text())
        run(os.environ.get("CC", "cc"), "-std=c11", "-Wall", "-Wextra", "-Werror",
            f"-DTARGET={symbol}", "-I", HERE.parents[1] / "backend/include",
            HERE / "dump_tables.c", tables, "-o", program)
        lines = (line.split("\t") for line in run(program).stdout.splitlines())
        facts = {key: value.split() for key, value in lines}
    return facts | {key.replace("order", "members", 1): sorted(value)
                    for key, value in facts.items() if key.startswith("order ")}


def register_facts(tblgen: str, arguments: Arguments) -> Facts:
    done = run(tblgen, "--gen-register-info", "--register-info-debug", *arguments)
    facts, registers = {}, []
    for kind, name, body in re.findall(r"^(\w+) (\S+):\n((?:\t.*\n)*)", done.stderr, re.M):
        if kind == "RegisterClass":
            facts[f"members {name}"] = sorted(first_group(r"\tRegs:(.*)", body).split())
            facts[f"order {name}"] = []
        elif kind == "Register":
            registers.append(name)
            facts[f"parts {name}"] = [f"{i}={r}" for i, r in re.findall(r"SubReg (\S+) = (\S+)", body)]
    for name, members in re.findall(r"Register Class...\n  const MCPhysReg (\w+)\[\] = \{(.*?)\}", done.stdout, re.S):
        facts[f"order {name}"] = re.findall(r"(\w+),", members)
    encodings = first_group(r"RegEncodingTable\[\] = \{(.*?)\}", done.stdout, re.S)
    for name, encoding in zip(registers, re.findall(r"\d+", encodings)[1:]):
        facts[f"encoding {name}"] = [encoding]
    return facts


def operand_text(entry: str) -> str:
    reg_class = re.match(r"\w+::(\w+)RegClassID", entry)
    tie = re.search(r"MCOI_TIED_TO\((\d+)\)", entry)
    return ((reg_class[1] if reg_class else "-") + (f"={tie[1]}" if tie else "") +
            ("!" if "EARLY_CLOBBER" in entry else ""))


def instruction_facts(tblgen: str, arguments: Arguments) -> Facts:
    text = run(tblgen, "--gen-instr-info", *arguments).stdout
    operands, implicit = [], []
    for row in re.findall(r"^    /\* \d+ \*/(.*)", text.split("InstrNameData")[0], re.M):
        if "{" in row:
            operands += [operand_text(entry) for entry in re.findall(r"\{ (.*?) \}", row)]
        else:
            implicit += re.findall(r"(\w+),", row)
    facts = {}
    for row, name in re.findall(r"^    \{ (.*) \},  // Inst #\d+ = (\S+)", text, re.M):
        _, count, results, size, _, reads, writes, first, first_operand, flags = row.split(",\t")
        first, first_operand = int(first.split("+")[1]), int(first_operand)
        middle = first + int(reads)
        facts[f"shape {name}"] = [count, results, size]
        facts[f"operands {name}"] = operands[first_operand:first_operand + int(count)]
        facts[f"reads {name}"] = implicit[first:middle]
        facts[f"writes {name}"] = implicit[middle:middle + int(writes)]
        facts[f"control {name}"] = [flag for flag in CONTROL_FLAGS if f"MCID::{flag})" in flags]
    return facts


def same_parts(ours: list[str], theirs: list[str]) -> bool:
    """LLVM invents an index for a part that no declared one names; the tables give it none."""
    registers = [sorted({part.split("=")[1] for part in parts}) for parts in (ours, theirs)]
    return registers[0] == registers[1] and all(part in theirs or part[0] == "=" for part in ours)


def compare(tdgen: str, tblgen: str, source: Path, target: str) -> bool:
    """LLVM's inferred classes and its target-independent instructions have no row in the tables."""
    arguments = description(source, target)
    ours = our_facts(tdgen, arguments)
    theirs = register_facts(tblgen, arguments) | instruction_facts(tblgen, arguments)
    keys = list(ours) + [key for key in theirs if key.startswith("parts ") and key not in ours]
    differing = [key for key in keys if key not in ours or key not in theirs or not (
        same_parts(ours[key], theirs[key]) if key.startswith("parts ") else ours[key] == theirs[key])]
    counts = collections.Counter(key.split()[0] for key in ours)
    print(f"{target:12} {counts['parts']:5} registers {counts['members']:4} classes "
          f"{counts['shape']:6} instructions {len(differing):5} differences", flush=True)
    for key in differing[:5]:
        print(f"  {key}\n    tdgen:       {ours.get(key)}\n    llvm-tblgen: {theirs.get(key)}")
    return not differing


def main() -> None:
    if len(sys.argv) < 4:
        sys.exit(__doc__)
    tdgen, tblgen, source = sys.argv[1], sys.argv[2], Path(sys.argv[3])
    targets = sys.argv[4:] or sorted(p.name for p in (source / "lib/Target").iterdir() if p.is_dir())
    sys.exit(not all([compare(tdgen, tblgen, source, target) for target in targets]))


if __name__ == "__main__":
    main()
