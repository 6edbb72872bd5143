#!/usr/bin/env python3
"""Make one small mistake at a time in each description, and count what tdgen refuses."""
import argparse
import collections
import enum
import json
import re
import shutil
import subprocess
import sys
import tempfile
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from pathlib import Path

from mistakes import Mistake, mistakes_in

# What a description says of the machine itself. Nothing else in it can tell that these are wrong.
MACHINE_FIELDS = ["OutOperandList", "InOperandList", "Defs", "Uses", "Constraints", "Predicates"]
OPERAND_FIELDS = ["Bits", "Test", "MIOperandInfo", "RegClass", "OrImmediate"]


class Outcome(enum.Enum):
    REFUSED = "Refused"
    HARMLESS = "Same tables"
    MACHINE = "Misstates the machine"
    ACCEPTED = "Accepted"


# By the kind of mistake.
Counts = dict[str, collections.Counter[Outcome]]
# By instruction.
Facts = dict[str, list[object]]


def tdgen(command: Path, top: Path, *flags: str) -> subprocess.CompletedProcess[str]:
    done = subprocess.run([command, *flags, top.name], cwd=top.parent, capture_output=True, text=True)
    if done.returncode not in (0, 1):
        sys.exit(f"tdgen ended with {done.returncode} on a mutant of {top.name}\n{done.stderr}")
    return done


def without_text(tables: str) -> str:
    """Comments and strings only quote the description, for tracing."""
    return re.sub(r'"(?:\\.|[^"\\])*"|\s*//.*', "", tables)


def wider_classes(command: Path, top: Path) -> dict[str, list[str]]:
    picture = tdgen(command, top, "--gen-dot").stdout
    names = dict(re.findall(r'^ *(class\d+) \[label="(\w+)', picture, re.M))
    wider = collections.defaultdict(list)
    for whole, part in re.findall(r"(class\d+) -> (class\d+)", picture):
        wider[names[part]].append(names[whole])
    return wider


def machine_facts(command: Path, top: Path) -> Facts:
    records = json.loads(tdgen(command, top, "--dump-json").stdout)

    def spelt_out(value: object) -> object:
        if isinstance(value, list):
            return [spelt_out(item) for item in value]
        if isinstance(value, dict) and value["kind"] == "dag":
            return value["printable"], spelt_out(value["args"])
        if isinstance(value, dict) and value["kind"] == "def":
            return value["def"], [spelt_out(records[value["def"]].get(f)) for f in OPERAND_FIELDS]
        return value

    return {name: [spelt_out(records[name][field]) for field in MACHINE_FIELDS]
            for name in records["!instanceof"]["Instruction"] if not records[name]["isPseudo"]}


def try_mistake(command: Path, top: Path, tables: str, facts: Facts, trial: tuple[Path, Mistake]) -> Outcome:
    path, mistake = trial
    with tempfile.TemporaryDirectory() as scratch:
        mutant = Path(shutil.copytree(top.parent, Path(scratch, "td")), top.name)
        mutant.with_name(path.name).write_text(mistake.made_in(path.read_text()))
        done = tdgen(command, mutant, "--gen-c")
        if done.returncode:
            return Outcome.REFUSED
        if without_text(done.stdout) == tables:
            return Outcome.HARMLESS
        return Outcome.ACCEPTED if machine_facts(command, mutant) == facts else Outcome.MACHINE


def mutate(options: argparse.Namespace, top: Path, counts: Counts) -> None:
    command = options.tdgen.resolve()
    original = tdgen(command, top, "--gen-c")
    if original.returncode:
        sys.exit(f"{top} is refused as it is\n{original.stderr}")
    wider = wider_classes(command, top)
    trials = [(path, mistake) for path in sorted(top.parent.glob("*.td"))
              for mistake in mistakes_in(path.read_text(), wider) if options.kind in mistake.kind]
    attempt = partial(try_mistake, command, top, without_text(original.stdout), machine_facts(command, top))
    with ProcessPoolExecutor(options.jobs) as pool:
        for (path, mistake), outcome in zip(trials, pool.map(attempt, trials, chunksize=8)):
            counts[mistake.kind][outcome] += 1
            if outcome is Outcome.ACCEPTED or (outcome is Outcome.MACHINE and options.all):
                text = path.read_text()
                line = text.count("\n", 0, mistake.start) + 1
                before = " ".join(text[mistake.start:mistake.end].split())
                print(f"{path}:{line}: {outcome.value}: {mistake.kind}: {before} -> "
                      f"{mistake.replacement or 'nothing'}", flush=True)


def print_table(counts: Counts) -> None:
    rows = sorted(counts.items()) + [("all", sum(counts.values(), collections.Counter()))]
    print(f"\n| Mistake | Made | {' | '.join(outcome.value for outcome in Outcome)} |")
    print("|---|" + "--:|" * (len(Outcome) + 1))
    for kind, row in rows:
        cells = " | ".join(str(row[outcome]) for outcome in Outcome)
        print(f"| {kind[0].upper() + kind[1:]} | {row.total()} | {cells} |")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("tdgen", type=Path)
    parser.add_argument("tops", type=Path, nargs="+", metavar="TOP.td")
    parser.add_argument("--kind", default="", help="only mistakes with this in their name")
    parser.add_argument("--all", action="store_true", help="list those that misstate the machine too")
    parser.add_argument("--jobs", type=int)
    options = parser.parse_args()
    counts: Counts = collections.defaultdict(collections.Counter)
    for top in options.tops:
        mutate(options, top, counts)
    print_table(counts)


if __name__ == "__main__":
    main()
