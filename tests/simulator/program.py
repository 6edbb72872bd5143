"""Assembles a file and reads the disassembly, so that what runs is what was encoded."""
import re
from dataclasses import dataclass

from harness import tools

MODIFIER = re.compile(r"\b(\w+):(\S+)|\b(\w+cnt)\((\d+)\)")


@dataclass
class Instruction:
    text: str
    name: str
    operands: list[str]
    modifiers: dict[str, str]
    size: int


@dataclass
class Program:
    entries: dict[str, int]
    code: dict[int, Instruction]


def parse(text, size):
    name, _, rest = text.partition(" ")
    modifiers = {a or c: b or d for a, b, c, d in MODIFIER.findall(re.sub(r"\[\d+:\d+\]", "", rest))}
    rest = re.sub(r"(^| )(\w+:\S+|\w+cnt\(\d+\))", "", rest)
    operands = [operand.strip() for operand in rest.split(",") if operand.strip()]
    return Instruction(text, re.sub(r"_(e32|e64|sdwa)$", "", name), operands, modifiers, size)


def assemble(source):
    objects = source.with_suffix(".o")
    tools.must("llvm-mc-22", "-triple=amdgcn-amd-amdhsa", "-mcpu=gfx900", "-filetype=obj", source,
               "-o", objects)
    program = Program({}, {})
    for line in tools.must("llvm-objdump-22", "-d", objects).splitlines():
        if label := re.match(r"([0-9a-f]+) <(.+)>:", line):
            program.entries[label[2]] = int(label[1], 16)
        elif row := re.match(r"\s+(\S.*?)\s*// ([0-9A-F]+):((?: [0-9A-F]{8})+)", line):
            program.code[int(row[2], 16)] = parse(row[1], 4 * len(row[3].split()))
    return program
