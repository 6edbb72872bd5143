#!/usr/bin/env python3
"""Holds a description against its machine, with the tests that `tdgen --gen-tests` writes.

Patterns and library calls must give what clang's code gives, the convention and the callee-saved
registers must be gcc's, and each instruction must do what its meaning says.
"""
import argparse
import json
import shlex
import shutil
import sys
import tempfile
from pathlib import Path

PREFIX = Path(__file__).resolve().parents[1]
# Where the package is installed. In the source tree it lies beside this file.
sys.path.append(str(PREFIX / "share/tdgen"))
sys.dont_write_bytecode = True

from tdtesting.aliases import test_aliases
from tdtesting.conventions import test_convention
from tdtesting.fixups import test_fixups
from tdtesting.instructions import test_instructions
from tdtesting.job import Job
from tdtesting.library import test_library_calls
from tdtesting.machine import Tools, machine_of, must
from tdtesting.patterns import test_patterns
from tdtesting.relocations import test_relocations
from tdtesting.report import Report, describe
from tdtesting.saved_registers import test_saved_registers

KINDS_OF_CALLS = {"library": test_library_calls, "convention": test_convention, "saved": test_saved_registers}
KINDS_OF_ASSEMBLY = {"instructions": test_instructions, "fixups": test_fixups, "relocations": test_relocations,
                     "aliases": test_aliases}
KINDS = [*KINDS_OF_ASSEMBLY, *KINDS_OF_CALLS, "patterns"]


def architecture_of(tools: Tools, description: Path) -> str:
    """The first that the Target serves."""
    records = json.loads(must(tools.tdgen, "--dump-json", description))
    return str(records[records["!instanceof"]["Target"][0]]["Architectures"][0])


def test_description(job: Job, kinds: list[str]) -> list[Report]:
    for program in (job.tools.clang, job.machine.gcc, *job.machine.runner[:1]):
        if not shutil.which(program):
            raise FileNotFoundError(f"the tests of {job.description} cannot run without {program}; "
                                    "tdtest's --triple, --run and --clang choose the tools")
    generated_as = {"instructions": f"instructions:{job.seeds[0]}", **dict.fromkeys(KINDS_OF_CALLS, "calls")}
    job.prepare(list(dict.fromkeys(generated_as.get(kind, kind) for kind in kinds)))
    reports = [test(job) for kind, test in KINDS_OF_ASSEMBLY.items() if kind in kinds]
    if KINDS_OF_CALLS.keys() & kinds:
        bundle = job.generate("calls")
        reports += [test(job, bundle) for kind, test in KINDS_OF_CALLS.items() if kind in kinds]
    return reports + ([test_patterns(job)] if "patterns" in kinds else [])


def seed_range(text: str) -> range:
    first, _, last = text.partition("-")
    if not (first.isdecimal() and (last or first).isdecimal() and int(first) <= int(last or first) < 10 ** 9):
        raise argparse.ArgumentTypeError(f"'{text}' is neither a number nor a range such as 1-20")
    return range(int(first), int(last or first) + 1)


def parse_options(arguments: list[str]) -> argparse.Namespace:
    parser = argparse.ArgumentParser(prog="tdtest", description=__doc__)
    add = parser.add_argument
    add("description", type=Path, help="its top file")
    add("--only", action="append", default=[], metavar="NAME", help="test only this record, file or FILE:LINE")
    add("--tests", action="append", choices=KINDS, help="run only the tests of this kind")
    add("--without", action="append", default=[], metavar="FEATURE", help="skip what needs this feature")
    add("--seeds", type=seed_range, default=range(1), metavar="FIRST-LAST",
        help="test instructions and the convention with each of these (0)")
    add("--tdllc", type=Path, default=PREFIX / "bin/tdllc", help="one that has the target")
    add("--triple", help="what the name of the machine's gcc starts with (ARCHITECTURE-linux-gnu)")
    add("--run", type=shlex.split, metavar="COMMAND", help="runs a program (qemu-CPU -L /usr/TRIPLE)")
    add("--link", action="append", default=[], metavar="ARGUMENT", help="a further one for the link")
    add("--baseline", action="append", default=[], metavar="ARGUMENT",
        help="makes gcc's assembler refuse what needs a feature")
    add("--keep", type=Path, metavar="FOLDER", help="leave the tests here")
    add("--clang", default=Tools.clang, help="compiles the driver and the reference (%(default)s)")
    add("--tdgen", type=Path, default=PREFIX / "bin/tdgen", help="writes the tests")
    add("--include", type=Path, default=PREFIX / "include", metavar="FOLDER", help="holds tdbackend/")
    return parser.parse_args(arguments)


def main(arguments: list[str]) -> int:
    options = parse_options(arguments)
    tools = Tools(options.tdgen.absolute(), options.tdllc.absolute(), options.include, options.clang)
    try:
        machine = machine_of(options.triple or f"{architecture_of(tools, options.description)}-linux-gnu")
        machine.link_inputs = options.link
        machine.baseline_flags = options.baseline
        if options.run is not None:
            machine.runner = options.run
        with tempfile.TemporaryDirectory(prefix="tdtest-") as scratch:
            job = Job(tools, options.description, machine, (options.keep or Path(scratch)).resolve(), options.only,
                      options.without, options.seeds)
            reports = test_description(job, options.tests or KINDS)
    except OSError as error:
        raise SystemExit(f"tdtest: {error}") from None
    if not any(report.summary or report.notes for report in reports):
        raise SystemExit("tdtest: the description has nothing to test among what --only and --tests name")
    print(describe(reports))
    return any(report.failures for report in reports)


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
