"""Runs the tests that `tdgen --gen-tests` writes for a target: `make test-target T=NAME`.

Each test is compiled by tdllc, with and without optimisation, and by llc. A pattern counts as
exercised if one of its own tests selects it. It fails if such a test gives other results than llc's.
"""
import argparse
import json
import re
import shutil
import subprocess
import sys
import tempfile
from dataclasses import dataclass, field
from pathlib import Path

if __name__ == "__main__":
    sys.path[0] = str(Path(__file__).resolve().parents[1])

from harness import tools

LEVELS = ("-O0", "-O2")
REQUIRED_SHARE = 0.9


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
    cpu: str
    path: Path

    def digests(self, names: list[str]) -> dict[str, str]:
        """By test. After a test that crashes or hangs, the driver starts again at the next."""
        found: dict[str, str] = {}
        while len(found) < len(names):
            try:
                output = tools.run(*tools.runner(self.cpu), self.path, len(found), timeout=30).stdout
            except subprocess.TimeoutExpired as hang:
                output = (hang.stdout or b"").decode()
            found.update(line.split() for line in output.splitlines())
            if len(found) < len(names):
                found[names[len(found)]] = "crashed"
        return found

    def cases(self, position: int) -> list[str]:
        return tools.run(*tools.runner(self.cpu), self.path, position, "cases").stdout.splitlines()


def description_of(target: str) -> Path:
    for path in sorted((tools.ROOT / "td" / target).glob("*.td")):
        if re.search(r"^def +\w+ *: *Target\b", path.read_text(), re.M):
            return path.relative_to(tools.ROOT)
    raise SystemExit(f"td/{target} holds no description; use `make test-target T=NAME`")


def architecture_of(description: Path) -> str:
    """The first that the Target serves."""
    records = json.loads(tools.must(tools.TDGEN, "--dump-json", description, cwd=tools.ROOT))
    return records[records["!instanceof"]["Target"][0]]["Architectures"][0]


def llvm_knows(cpu: str) -> bool:
    return not tools.run("llc-22", f"-mtriple={cpu}-linux-gnu", "-o", "-").returncode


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

    def __init__(self, ir: Path) -> None:
        self.ir = ir
        relocation, code = ir.stem.split("-")
        self.flags = [f"-relocation-model={relocation}", f"-code-model={code}"]
        self.link_flags = ["-no-pie"] if relocation == "static" else []
        self.names = re.findall(r"^define \S+ @(\w+)", ir.read_text(), re.M)

    def link(self, cpu: str, code: Path) -> Program:
        driver = self.ir.with_suffix(f".{cpu}.o")
        if not driver.exists():
            # Some of the cross gccs lack _Float16.
            clang = ["clang-22", f"--target={cpu}-linux-gnu"]
            tools.must(*(clang if llvm_knows(cpu) else [tools.gcc(cpu)]), "-O1", "-w", "-fPIC", "-c",
                       "-I", tools.ROOT / "backend/include", self.ir.with_suffix(".c"), "-o", driver)
        return Program(cpu, tools.link(cpu, code.with_suffix(".run"), code, driver, *self.link_flags))

    def build_reference(self, cpu: str) -> Program:
        # It needs none of the features that the patterns do.
        plain = self.ir.with_suffix(".reference.ir")
        plain.write_text(re.sub(r' "target-features"="[^"]*"', "", self.ir.read_text()))
        features = ["-mattr=+m,+a,+f,+d,+c", "-target-abi=lp64d"] if cpu == "riscv64" else []
        code = plain.with_suffix(".o")
        tools.must("llc-22", f"-mtriple={cpu}-linux-gnu", *features, *self.flags, "-O0",
                   "-filetype=obj", plain, "-o", code)
        return self.link(cpu, code)

    def build(self, tdllc: Path, cpu: str, level: str) -> tuple[Program, dict[str, set[str]]]:
        code = self.ir.with_suffix(f".{level[1:]}.s")
        done = tools.run(tdllc, f"-mtriple={cpu}-linux-gnu", *self.flags, level, "-trace-isel",
                         "-verify-machineinstrs", self.ir, "-o", code)
        if done.returncode:
            raise AssertionError(f"tdllc {level} fails on the tests:\n{done.stderr[-1500:]}")
        return self.link(cpu, code), selected_patterns(done.stderr)


def run_group(group: Group, report: Report, tdllc: Path, cpu: str, reference_cpu: str) -> None:
    positions = {test: position for position, test in enumerate(group.names)}
    owned = [(pattern, test) for pattern in report.patterns for test in pattern.tests
             if test in positions]
    reference = group.build_reference(reference_cpu)
    wanted = reference.digests(group.names)
    report.test_count += len(group.names)
    for level in LEVELS:
        ours, selected = group.build(tdllc, cpu, level)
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


def test_target(cpu: str, folder: Path, description: Path | None = None,
                tdllc: Path = tools.TDLLC, reference_cpu: str | None = None) -> Report:
    description = description or description_of(cpu)
    split_bundle(tools.must(tools.TDGEN, "--gen-tests", description, cwd=tools.ROOT), folder)
    report = Report(read_patterns(folder / "patterns.tsv"))
    for ir in sorted(folder.glob("*.ll")):
        run_group(Group(ir), report, tdllc, cpu, reference_cpu or cpu)
    return report


def test_on_request(options: argparse.Namespace, folder: Path) -> Report:
    is_file = options.target.endswith(".td")
    description = Path(options.target).resolve() if is_file else description_of(options.target)
    cpu = architecture_of(description)
    for program in (tools.gcc(cpu), *tools.runner(cpu)[:1]):
        if not shutil.which(program):
            raise SystemExit(f"the tests of {options.target} cannot run without {program}")
    folder.mkdir(parents=True, exist_ok=True)
    for stale in [*folder.glob("pic-small.*"), *folder.glob("static-small.*"),
                  *folder.glob("static-large.*")]:
        stale.unlink()
    return test_target(cpu, folder.resolve(), description, options.tdllc,
                       cpu if llvm_knows(cpu) else tools.HOST)


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("target", help="a folder of td/, or the top file of a description")
    parser.add_argument("--tdllc", type=Path, default=tools.TDLLC, help="one that has the target")
    parser.add_argument("--keep", type=Path, metavar="FOLDER", help="leave the tests here")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory(prefix="tdgen-") as scratch:
        try:
            report = test_on_request(options, options.keep or Path(scratch))
        except (AssertionError, FileNotFoundError) as error:
            raise SystemExit(str(error)) from None
    print(report)
    return bool(report.failures() or report.strays or report.share() < REQUIRED_SHARE)


if __name__ == "__main__":
    sys.exit(main())
