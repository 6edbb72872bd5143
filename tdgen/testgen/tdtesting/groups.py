"""A file of generated IR with its driver, built by tdllc and by clang so that the results can be compared."""
import re
import signal
from dataclasses import dataclass
from pathlib import Path

from tdtesting.intrinsics import Intrinsics
from tdtesting.job import Job
from tdtesting.machine import HOST, Machine, describe_signal, machine_of, must, run

ILLEGAL = describe_signal(signal.SIGILL)


@dataclass
class Program:
    machine: Machine
    path: Path

    def results(self, names: list[str]) -> dict[str, str]:
        """By test, a digest or how it ended."""
        return {name: outcome.death or f"gives {outcome.line.rpartition(' ')[2]}"
                for name, outcome in zip(names, self.machine.outcomes(self.path, len(names)))}

    def cases(self, position: int) -> list[str]:
        return self.machine.run_briefly(self.path, position, "cases").stdout.splitlines()


def agree(got: str, wanted: str) -> bool:
    return got == wanted and got.startswith("gives")


def first_difference(ours: Program, reference: Program, position: int, result: str) -> str:
    for got, wanted in zip(ours.cases(position), reference.cases(position)):
        if got != wanted and "gives" in got and "gives" in wanted:
            return f"{got}; the reference {wanted[wanted.index('gives'):]}"
    return "the reference crashes" if result.startswith("gives") else f"it {result}"


def without_features(ir: str, kept: set[str]) -> str:
    """Functions that ask for other lists of features than these get the baseline's."""
    def keep(attribute: re.Match[str]) -> str:
        features = re.sub(r"\\(\w\w)", lambda code: chr(int(code[1], 16)), attribute[1])
        return attribute[0] if features in kept else ""
    return re.sub(r' "target-features"="([^"]*)"', keep, ir)


class Group:
    """Tests that share a relocation model and a code model."""

    def __init__(self, job: Job, architecture: str, ir: Path) -> None:
        self.job = job
        self.ir = ir
        relocation, code = ir.stem.split("-") if ir.stem.startswith("static") else ("pic", "small")
        self.flags = [f"-mtriple={architecture}", f"-relocation-model={relocation}", f"-code-model={code}"]
        self.link_flags = ["-no-pie"] if relocation == "static" else []
        self.names = re.findall(r"^define \S+ @(\w+)", ir.read_text(), re.M)
        self.intrinsics = Intrinsics(job, ir)
        self.drivers: dict[str, Path] = {}

    def driver(self, machine: Machine) -> Path:
        if machine.triple not in self.drivers:
            self.drivers[machine.triple] = self.ir.with_suffix(f".{machine.triple}.o")
            must(*self.job.tools.compiler_for(machine), "-O1", "-w", "-fPIC", "-c", "-I", self.job.tools.include,
                 self.ir.with_suffix(".c"), "-o", self.drivers[machine.triple])
        return self.drivers[machine.triple]

    def link(self, machine: Machine, code: Path, *flags: str) -> Program:
        program = machine.link(code.with_suffix(".run"), code, self.driver(machine), *self.link_flags, *flags)
        return Program(machine, program)

    def build_reference(self) -> Program:
        """It needs none of the models that the patterns do, and their features only for intrinsics."""
        tools, machine = self.job.tools, self.job.machine
        if not tools.clang_knows(machine):
            machine = machine_of(f"{HOST}-linux-gnu")
        plain = self.ir.with_suffix(".reference.ir")
        plain.write_text(self.intrinsics.for_reference(lambda text: without_features(text, set())))
        code = plain.with_suffix(".o")
        must(tools.clang, f"--target={machine.triple}", "-O0", "-w", "-fPIC", "-c", "-x", "ir", plain, "-o", code)
        return self.link(machine, code)

    def compile(self, level: str, features: set[str]) -> tuple[Path, dict[str, set[str]]]:
        """The assembly, and by test the numbers of the patterns that it selects."""
        ir, code = self.ir.with_suffix(f".{level[1:]}.ir"), self.ir.with_suffix(f".{level[1:]}.s")
        ir.write_text(self.intrinsics.for_tdllc(lambda text: without_features(text, features)))
        done = run(self.job.tools.tdllc, *self.flags, level, "-trace-isel", "-verify-machineinstrs", ir, "-o", code)
        if done.returncode:
            raise ChildProcessError(f"tdllc {level} fails on the tests:\n{done.stderr[-1500:]}")
        parts = re.split(r"^in (\S+):$", done.stderr, flags=re.M)
        return code, {name: set(re.findall(r"\bpattern (\d+),", text))
                      for name, text in zip(parts[1::2], parts[2::2])}
