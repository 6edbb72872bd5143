"""Runs the unit tests, the lit tests and the suites. It prints a line for each step, and one count for all."""
import argparse
import json
import os
import re
import sys
import time
import unittest
from collections import Counter
from collections.abc import Callable, Iterator
from concurrent.futures import ProcessPoolExecutor, as_completed
from dataclasses import dataclass
from functools import partial
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parents[1]))
from harness.tools import BUILD, IN_CI, LLVM, ROOT, run

LIT = LLVM / "bin/lit"
# These start first, so that none of them is left to run alone at the end.
LONG_SUITES = ("test_tdtest", "test_machines", "test_tutorials", "test_real_programs", "test_released",
               "test_self_hosting", "test_agreement")
VERDICTS = ("passed", "failed", "skipped")


@dataclass
class Outcome:
    verdict: str  # one of VERDICTS
    name: str
    detail: str = ""


@dataclass
class Step:
    title: str
    run: Callable[[], list[Outcome]]


def unavailable(name: str, tool: str) -> list[Outcome]:
    return [Outcome("failed" if IN_CI else "skipped", name, f"{tool} is missing: run `make deps test`")]


def run_unit(source: Path) -> list[Outcome]:
    name = str(source.relative_to(ROOT))
    program = BUILD / source.relative_to(ROOT).with_suffix("")
    if not program.exists():
        return unavailable(name, "cmocka")
    done = run(program, cwd=ROOT)
    outcomes = [Outcome("passed", name)] * done.stdout.count("[       OK ]")
    if done.returncode or not outcomes:
        outcomes.append(Outcome("failed", name, done.stdout + done.stderr))
    return outcomes


def run_lit(pattern: str) -> list[Outcome]:
    if not LIT.exists():
        return unavailable("tests/lit", "lit")
    report = BUILD / "lit.json"
    report.unlink(missing_ok=True)
    done = run(sys.executable, "-B", LIT, "-q", "--allow-empty-runs", f"--filter={pattern}", "-o", report,
               ROOT / "tests/lit", timeout=1800)
    if not report.exists():
        return [Outcome("failed", "tests/lit", done.stdout + done.stderr)] if done.returncode else []
    verdicts = {"PASS": "passed", "UNSUPPORTED": "failed" if IN_CI else "skipped"}
    return [Outcome(verdicts.get(test["code"], "failed"), test["name"], test["output"])
            for test in json.loads(report.read_text())["tests"] if test["code"] != "EXCLUDED"]


class SuiteResult(unittest.TestResult):
    passed = 0

    def addSuccess(self, test: unittest.TestCase) -> None:
        self.passed += 1


def run_suite(source: Path) -> list[Outcome]:
    module = f"suites.{source.stem}"
    result = SuiteResult()
    unittest.defaultTestLoader.loadTestsFromName(module).run(result)
    outcomes = [Outcome("failed", test.id(), why) for test, why in result.failures + result.errors]
    outcomes += [Outcome("skipped", test.id(), why) for test, why in result.skipped]
    return outcomes + [Outcome("passed", module)] * result.passed


def steps_of(kind: str, pattern: str) -> list[Step]:
    if kind == "lit":
        return [Step("LIT     tests/lit", partial(run_lit, pattern))]
    word, glob, run_one = {"unit": ("UNIT", "tests/unit/*/*_test.c", run_unit),
                           "suites": ("SUITE", "tests/suites/test_*.py", run_suite)}[kind]
    return [Step(f"{word:7} {path.relative_to(ROOT)}", partial(run_one, path))
            for path in sorted(ROOT.glob(glob), key=lambda path: (path.stem not in LONG_SUITES, path))
            if re.search(pattern, path.name)]


def take_step(step: Step) -> tuple[str, list[Outcome]]:
    """Gives the line that sums it up, too."""
    start = time.monotonic()
    outcomes = step.run()
    counts = Counter(outcome.verdict for outcome in outcomes)
    summary = ", ".join(f"{counts[verdict]} {verdict}" for verdict in VERDICTS if counts[verdict])
    return f"{step.title:56} {summary or 'no tests'} in {time.monotonic() - start:.0f} s", outcomes


def take_steps(steps: list[Step]) -> Iterator[tuple[str, list[Outcome]]]:
    with ProcessPoolExecutor(os.cpu_count()) as pool:
        for finished in as_completed([pool.submit(take_step, step) for step in steps]):
            yield finished.result()


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--filter", default="")
    parser.add_argument("kinds", nargs="+", choices=["unit", "lit", "suites"])
    arguments = parser.parse_args()
    # A test that runs make must not inherit this make's options and variables.
    for name in ("MAKEFLAGS", "MFLAGS", "MAKELEVEL", "V"):
        os.environ.pop(name, None)

    total: Counter[str] = Counter()
    for kind in arguments.kinds:
        for line, outcomes in take_steps(steps_of(kind, arguments.filter or ".")):
            print(line, flush=True)
            for outcome in outcomes:
                total[outcome.verdict] += 1
                if outcome.verdict != "passed":
                    print(f"{outcome.verdict.upper()}: {outcome.name}\n{outcome.detail.strip()}\n", flush=True)
    print(", ".join(f"{total[verdict]} {verdict}" for verdict in VERDICTS))
    return 1 if total["failed"] or not total["passed"] else 0


if __name__ == "__main__":
    sys.exit(main())
