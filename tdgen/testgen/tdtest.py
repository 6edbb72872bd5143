#!/usr/bin/env python3
"""Runs the tests that `tdgen --gen-tests` writes for a description.

Each test is compiled by tdllc, with and without optimisation, and by clang. A pattern counts as
exercised if one of its own tests selects it. It fails if such a test gives other results than clang's.
"""
import argparse
import json
import os
import re
import shlex
import shutil
import subprocess
import sys
import tempfile
from dataclasses import dataclass, field
from pathlib import Path

LEVELS = ("-O0", "-O2")
REQUIRED_SHARE = 0.9
PREFIX = Path(__file__).resolve().parents[1]
HOST = os.uname().machine

Argument = str | int | Path


def run(*argv: Argument, timeout: float | None = None) -> subprocess.CompletedProcess[str]:
    return subprocess.run([str(argument) for argument in argv], stdin=subprocess.DEVNULL,
                          capture_output=True, text=True, errors="replace", timeout=timeout)


def must(*argv: Argument) -> str:
    done = run(*argv)
    if done.returncode:
        raise ChildProcessError(f"{shlex.join(done.args)} failed:\n{done.stderr[-3000:]}")
    return done.stdout


@dataclass
class Machine:
    """How programs for a machine are linked and run."""
    triple: str
    runner: list[str]
    link_inputs: list[str] = field(default_factory=list)

    @property
    def gcc(self) -> str:
        return f"{self.triple}-gcc"


def machine_of(triple: str) -> Machine:
    """As Debian's cross compilers and qemu-user have it."""
    cpu = triple.split("-")[0]
    return Machine(triple, [] if cpu == HOST else [f"qemu-{cpu}", "-L", f"/usr/{triple}"])


@dataclass
class Tools:
    tdgen: Path
    tdllc: Path
    include: Path
    clang: str = "clang-22"

    def clang_knows(self, machine: Machine) -> bool:
        return not run(self.clang, f"--target={machine.triple}", "-xc", "-S", "-", "-o", "-").returncode


@dataclass(eq=False)
class Pattern:
    place: str
    name: str
    source: str
    numbers: set[str]
    tests: list[str]
    is_exercised: bool = False
    failure: str = ""

    def __str__(self) -> str:
        return f"{self.place}: {self.name} {self.source}"


@dataclass
class Report:
    patterns: list[Pattern]
    test_count: int = 0
    # Wrong results that no pattern answers for, since the test selected another than its own.
    strays: list[str] = field(default_factory=list)

    def failures(self) -> list[Pattern]:
        return [pattern for pattern in self.patterns if pattern.failure]

    def missed(self) -> list[Pattern]:
        return [pattern for pattern in self.patterns if not pattern.is_exercised]

    def share(self) -> float:
        return 1 - len(self.missed()) / len(self.patterns)

    def __str__(self) -> str:
        lines = [f"not exercised: {pattern}" for pattern in self.missed()]
        lines += [f"FAILED: {pattern}\n    {pattern.failure}" for pattern in self.failures()]
        lines += [f"FAILED: {stray}" for stray in self.strays]
        exercised = len(self.patterns) - len(self.missed())
        lines.append(f"{exercised} of {len(self.patterns)} patterns exercised ({self.share():.1%}) "
                     f"by {self.test_count} tests; {len(self.failures())} failed")
        return "\n".join(lines)


@dataclass
class Program:
    machine: Machine
    path: Path

    def digests(self, names: list[str]) -> dict[str, str]:
        """By test. After a test that crashes or hangs, the driver starts again at the next."""
        found: dict[str, str] = {}
        while len(found) < len(names):
            try:
                output = run(*self.machine.runner, self.path, len(found), timeout=30).stdout
            except subprocess.TimeoutExpired as hang:
                output = (hang.stdout or b"").decode()
            for line in output.splitlines():
                name, digest = line.split()
                found[name] = digest
            if len(found) < len(names):
                found[names[len(found)]] = "crashed"
        return found

    def cases(self, position: int) -> list[str]:
        return run(*self.machine.runner, self.path, position, "cases").stdout.splitlines()


def architecture_of(tools: Tools, description: Path) -> str:
    """The first that the Target serves."""
    records = json.loads(must(tools.tdgen, "--dump-json", description))
    return str(records[records["!instanceof"]["Target"][0]]["Architectures"][0])


def split_bundle(bundle: str, folder: Path) -> None:
    parts = re.split(r"^//--- (\S+)\n", bundle, flags=re.M)
    for name, text in zip(parts[1::2], parts[2::2]):
        (folder / name).write_text(text)


def read_patterns(index: Path) -> list[Pattern]:
    rows = [line.split("\t") for line in index.read_text().splitlines()]
    return [Pattern(place, name, source, set(numbers.split()), tests.split())
            for place, name, source, numbers, tests in rows]


def selected_patterns(trace: str) -> dict[str, set[str]]:
    parts = re.split(r"^in (\S+):$", trace, flags=re.M)
    return {name: set(re.findall(r"\bpattern (\d+),", text))
            for name, text in zip(parts[1::2], parts[2::2])}


def first_difference(ours: Program, reference: Program, position: int) -> str:
    for got, wanted in zip(ours.cases(position), reference.cases(position)):
        if got != wanted:
            return f"{got}; the reference {wanted[wanted.index('gives'):]}"
    return "it crashes"


class Group:
    """The tests that share a relocation model and a code model."""

    def __init__(self, tools: Tools, ir: Path) -> None:
        self.tools = tools
        self.ir = ir
        relocation, code = ir.stem.split("-")
        self.flags = [f"-relocation-model={relocation}", f"-code-model={code}"]
        self.link_flags = ["-no-pie"] if relocation == "static" else []
        self.names = re.findall(r"^define \S+ @(\w+)", ir.read_text(), re.M)

    def link(self, machine: Machine, code: Path) -> Program:
        driver = self.ir.with_suffix(f".{machine.triple}.o")
        if not driver.exists():
            # Some of the cross gccs lack _Float16.
            clang = [self.tools.clang, f"--target={machine.triple}"]
            must(*(clang if self.tools.clang_knows(machine) else [machine.gcc]), "-O1", "-w", "-fPIC",
                 "-c", "-I", self.tools.include, self.ir.with_suffix(".c"), "-o", driver)
        program = code.with_suffix(".run")
        must(machine.gcc, code, driver, *self.link_flags, *machine.link_inputs, "-lm", "-pthread",
             "-o", program)
        return Program(machine, program)

    def build_reference(self, machine: Machine) -> Program:
        # It needs none of the features or models that the patterns do.
        plain = self.ir.with_suffix(".reference.ir")
        plain.write_text(re.sub(r' "target-features"="[^"]*"', "", self.ir.read_text()))
        code = plain.with_suffix(".o")
        must(self.tools.clang, f"--target={machine.triple}", "-O0", "-w", "-fPIC", "-c", "-x", "ir",
             plain, "-o", code)
        return self.link(machine, code)

    def build(self, architecture: str, machine: Machine,
              level: str) -> tuple[Program, dict[str, set[str]]]:
        code = self.ir.with_suffix(f".{level[1:]}.s")
        done = run(self.tools.tdllc, f"-mtriple={architecture}", *self.flags, level, "-trace-isel",
                   "-verify-machineinstrs", self.ir, "-o", code)
        if done.returncode:
            raise ChildProcessError(f"tdllc {level} fails on the tests:\n{done.stderr[-1500:]}")
        return self.link(machine, code), selected_patterns(done.stderr)


def run_group(group: Group, report: Report, architecture: str, machine: Machine) -> None:
    positions = {test: position for position, test in enumerate(group.names)}
    owned = [(pattern, test) for pattern in report.patterns for test in pattern.tests
             if test in positions]
    reference = group.build_reference(machine if group.tools.clang_knows(machine)
                                      else machine_of(f"{HOST}-linux-gnu"))
    wanted = reference.digests(group.names)
    report.test_count += len(group.names)
    for level in LEVELS:
        ours, selected = group.build(architecture, machine, level)
        got = ours.digests(group.names)
        for pattern, test in owned:
            has_fired = bool(pattern.numbers & selected.get(test, set()))
            pattern.is_exercised |= has_fired
            if (got[test] == wanted[test] != "crashed") or pattern.failure:
                continue
            message = (f"@{test} in {group.ir.name} at {level}: "
                       f"{first_difference(ours, reference, positions[test])}")
            if has_fired:
                pattern.failure = message
            elif len(report.strays) < 5:
                report.strays.append(message)


def test_description(tools: Tools, description: Path, machine: Machine, folder: Path) -> Report:
    for program in (tools.clang, machine.gcc, *machine.runner[:1]):
        if not shutil.which(program):
            raise FileNotFoundError(f"the tests of {description} cannot run without {program}; "
                                    "tdtest's --triple, --run and --clang choose the tools")
    folder.mkdir(parents=True, exist_ok=True)
    for stale in [*folder.glob("pic-small.*"), *folder.glob("static-small.*"),
                  *folder.glob("static-large.*")]:
        stale.unlink()
    split_bundle(must(tools.tdgen, "--gen-tests", description), folder)
    report = Report(read_patterns(folder / "patterns.tsv"))
    architecture = architecture_of(tools, description)
    for ir in sorted(folder.resolve().glob("*.ll")):
        if ir.stem in ("pic-small", "static-small", "static-large"):
            run_group(Group(tools, ir), report, architecture, machine)
    return report


def main(arguments: list[str]) -> int:
    parser = argparse.ArgumentParser(prog="tdtest", description=__doc__)
    add = parser.add_argument
    add("description", type=Path, help="its top file")
    add("--tdllc", type=Path, default=PREFIX / "bin/tdllc", help="one that has the target")
    add("--triple", help="what the name of the machine's gcc starts with (ARCHITECTURE-linux-gnu)")
    add("--run", type=shlex.split, metavar="COMMAND", help="runs a program (qemu-CPU -L /usr/TRIPLE)")
    add("--link", action="append", default=[], metavar="ARGUMENT", help="a further one for the link")
    add("--keep", type=Path, metavar="FOLDER", help="leave the tests here")
    add("--clang", default=Tools.clang, help="compiles the driver and the reference (%(default)s)")
    add("--tdgen", type=Path, default=PREFIX / "bin/tdgen", help="writes the tests")
    add("--include", type=Path, default=PREFIX / "include", metavar="FOLDER", help="holds tdbackend/")
    options = parser.parse_args(arguments)
    tools = Tools(options.tdgen.absolute(), options.tdllc.absolute(), options.include, options.clang)
    try:
        machine = machine_of(options.triple or f"{architecture_of(tools, options.description)}-linux-gnu")
        machine.link_inputs = options.link
        if options.run is not None:
            machine.runner = options.run
        with tempfile.TemporaryDirectory(prefix="tdtest-") as scratch:
            report = test_description(tools, options.description, machine, options.keep or Path(scratch))
    except OSError as error:
        raise SystemExit(f"tdtest: {error}") from None
    print(report)
    return bool(report.failures() or report.strays or report.share() < REQUIRED_SHARE)


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
