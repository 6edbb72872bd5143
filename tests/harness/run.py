"""Runs the unit tests, the lit tests and the suites, and prints one count for all."""
import argparse
import json
import os
import re
import sys
import time
import unittest
from collections import Counter
from concurrent.futures import ProcessPoolExecutor
from dataclasses import dataclass
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parents[1]))
from harness.tools import BUILD, IN_CI, LLVM, ROOT, run

LIT = LLVM / "bin/lit"


@dataclass
class Outcome:
    verdict: str  # passed, failed or skipped
    name: str
    detail: str = ""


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
    done = run(sys.executable, "-B", LIT, "-q", f"--filter={pattern}", "-o", report,
               ROOT / "tests/lit", timeout=1800)
    if not report.exists():
        return [Outcome("failed", "tests/lit", done.stdout + done.stderr)]
    verdicts = {"PASS": "passed", "UNSUPPORTED": "failed" if IN_CI else "skipped"}
    return [Outcome(verdicts.get(test["code"], "failed"), test["name"], test["output"])
            for test in json.loads(report.read_text())["tests"] if test["code"] != "EXCLUDED"]


def run_suite(module: str) -> list[Outcome]:
    result = unittest.TestResult()
    unittest.defaultTestLoader.loadTestsFromName(module).run(result)
    outcomes = [Outcome("failed", test.id(), why) for test, why in result.failures + result.errors]
    outcomes += [Outcome("skipped", test.id(), why) for test, why in result.skipped]
    unpassed = {outcome.name.split()[0] for outcome in outcomes}
    return outcomes + [Outcome("passed", module)] * max(result.testsRun - len(unpassed), 0)


def timed_suite(path: Path) -> list[Outcome]:
    start = time.monotonic()
    outcomes = run_suite(f"suites.{path.stem}")
    print(f"  {path.stem}: {time.monotonic() - start:.0f} s", flush=True)
    return outcomes


def run_kind(kind: str, pattern: str) -> list[Outcome]:
    if kind == "lit":
        return run_lit(pattern)
    glob, run_one = {"unit": ("unit/*/*_test.c", run_unit),
                     "suites": ("suites/test_*.py", timed_suite)}[kind]
    paths = [path for path in sorted((ROOT / "tests").glob(glob)) if re.search(pattern, path.name)]
    with ProcessPoolExecutor(os.cpu_count()) as pool:
        return [outcome for outcomes in pool.map(run_one, paths) for outcome in outcomes]


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--filter", default="")
    parser.add_argument("kinds", nargs="+", choices=["unit", "lit", "suites"])
    arguments = parser.parse_args()
    # A test that runs make must not inherit this make's options and variables.
    for name in ("MAKEFLAGS", "MFLAGS", "MAKELEVEL"):
        os.environ.pop(name, None)

    total: Counter[str] = Counter()
    for kind in arguments.kinds:
        print(f"Running {kind}", flush=True)
        for outcome in run_kind(kind, arguments.filter or "."):
            total[outcome.verdict] += 1
            if outcome.verdict != "passed":
                print(f"{outcome.verdict.upper()}: {outcome.name}\n{outcome.detail.strip()}\n", flush=True)
    print(f"{total['passed']} passed, {total['failed']} failed, {total['skipped']} skipped")
    return 1 if total["failed"] or not total["passed"] else 0


if __name__ == "__main__":
    sys.exit(main())
