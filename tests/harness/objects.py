"""What an ELF object means to a linker, in a form in which two tools' objects can be compared."""
import json
import re
import struct
from collections import Counter
from pathlib import Path
from typing import Any

from harness import tools

SHF_ALLOC, SHF_EXECINSTR = 2, 4
SHT_NOBITS, SHT_GROUP = 8, 17
# Each assembler has its own choice among the instructions that do nothing.
PADDING = {"EM_X86_64": rb"\x66*(\x90|\x2e?\x0f\x1f(\0|\x40\0|\x44\0\0|\x80\0{4}|\x84\0{5}))",
           "EM_RISCV": rb"\x13\0\0\0|\x01\0"}

# For each offset and type, a symbol or a section and what is added to it.
Targets = dict[tuple[int, str], tuple[str, int]]


def read(path: Path) -> Any:
    listing = tools.must("llvm-readobj-22", "--elf-output-style=JSON", "-h", "-S", "-s", "-r", path)
    return json.loads(listing)[0]


def as_distances(section: str, targets: Targets) -> Targets:
    """RISC-V has two ways to say "a symbol less a label of this section". This gives the shorter."""
    for offset, kind in list(targets):
        base, base_offset = targets.get((offset, "R_RISCV_SUB32"), ("", 0))
        if kind == "R_RISCV_ADD32" and base == section:
            name, addend = targets.pop((offset, kind))
            del targets[offset, "R_RISCV_SUB32"]
            targets[offset, "R_RISCV_32_PCREL"] = (name, (addend + offset - base_offset) % 2**64)
    return targets


def meaning_of(path: Path) -> dict[str, object]:
    """The loaded sections but the unwind table, their relocations, and the symbols that are not private."""
    file, image = read(path), path.read_bytes()
    sections = [entry["Section"] for entry in file["Sections"]]
    symbols = [entry["Symbol"] for entry in file["Symbols"]]

    def contents(section: Any) -> bytes:
        start = section["Offset"]
        held = b"" if section["Type"]["Value"] == SHT_NOBITS else image[start:start + section["Size"]]
        padding = PADDING.get(file["ElfHeader"]["Machine"]["Name"])
        is_code = section["Flags"]["Value"] & SHF_EXECINSTR
        return re.sub(padding, lambda found: b"\x90" * len(found[0]), held) if padding and is_code else held

    groups = {member: symbols[section["Info"]]["Name"]["Name"] for section in sections
              if section["Type"]["Value"] == SHT_GROUP
              for member, in list(struct.iter_unpack("<I", contents(section)))[1:]}
    seen: Counter[str] = Counter()
    names = {}
    for section in sections:
        name = f"{section['Name']['Name']} {groups.get(section['Index'], '')}"
        seen[name] += 1
        names[section["Index"]] = f"{name} {seen[name]}"

    def place(symbol: Any) -> str:
        return names.get(symbol["Section"]["Value"], symbol["Section"]["Name"])

    def target(relocation: Any) -> tuple[str, int]:
        symbol = symbols[relocation["Symbol"]["Value"]]
        is_local = symbol["Binding"]["Name"] == "Local" or relocation["Type"]["Name"] == "R_RISCV_SUB32"
        name, start = (place(symbol), symbol["Value"]) if is_local else (symbol["Name"]["Name"], 0)
        return name, (start + relocation["Addend"]) % 2**64

    compared = {section["Index"] for section in sections
                if section["Flags"]["Value"] & SHF_ALLOC and section["Size"] and section["Name"]["Name"] != ".eh_frame"}
    facts: dict[str, object] = {"flags": file["ElfHeader"]["Flags"]["Value"]}
    for section in (sections[index] for index in compared):
        name, held, size = names[section["Index"]], contents(section), section["Size"]
        facts[f"section {name}"] = (section["Type"]["Value"], section["Flags"]["Value"], section["EntrySize"], size,
                                    names[section["Link"]])
        # An assembler aligns code as it likes.
        facts[f"alignment {name}"] = max(section["AddressAlignment"], 4)
        facts |= {f"bytes {name} {offset:#x}": held[offset:offset + 16].hex(" ") for offset in range(0, len(held), 16)}
    for table in file["Relocations"]:
        index = sections[table["SectionIndex"]]["Info"]
        targets = {(relocation["Offset"], relocation["Type"]["Name"]): target(relocation)
                   for relocation in (entry["Relocation"] for entry in table["Relocs"] if index in compared)}
        facts |= {f"relocation {names[index]} {offset:#x} {kind}": meant
                  for (offset, kind), meant in as_distances(names[index], targets).items()}
    for symbol in symbols:
        if symbol["Type"]["Name"] != "Section" and not re.match(r"\.L|\$|$", symbol["Name"]["Name"]):
            facts[f"symbol {symbol['Name']['Name']}"] = (place(symbol), symbol["Value"], symbol["Size"],
                                                         symbol["Binding"]["Name"], symbol["Type"]["Name"],
                                                         symbol["Other"]["Value"])
    # The rules in force at each address, however they are stored.
    table = tools.must("llvm-dwarfdump-22", "--eh-frame", path)
    for number, entry in enumerate(table.split(" FDE ")[1:]):
        start, end = (int(address, 16) for address in re.findall(r"pc=(\w+)\.\.\.(\w+)", entry)[0])
        rows = {int(address, 16) - start: rule for address, rule in re.findall(r"(0x\w+): (CFA=.*)", entry)}
        facts[f"unwind entry {number}"] = (end - start, rows)
    return facts


def differences(ours: Path, theirs: Path, limit: int = 10) -> list[str]:
    one, other = meaning_of(ours), meaning_of(theirs)
    return [f"{key}: {one.get(key)}, but should be {other.get(key)}"
            for key in one | other if one.get(key) != other.get(key)][:limit]
