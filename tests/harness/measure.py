"""The time and memory of commands, for benchmarks."""
import os
import subprocess
import tempfile
import time
from dataclasses import dataclass
from operator import attrgetter

from harness import tools


@dataclass
class Cost:
    seconds: float  # by the clock, from start to exit
    mebibytes: float  # peak resident


def cost_of(argv: list[tools.Argument]) -> Cost:
    # A child of Python would start its count of memory from Python's own.
    with tempfile.NamedTemporaryFile("r") as report:
        start = time.perf_counter()
        subprocess.run(["/usr/bin/time", "-o", report.name, "-f", "%M", *map(str, argv)], check=True,
                       stdout=subprocess.DEVNULL)
        return Cost(time.perf_counter() - start, int(report.read()) / 1024)


def best_costs(*commands: list[tools.Argument]) -> list[Cost]:
    """The fastest of RUNS runs of each command, taken in turn so that all meet the same noise."""
    tools.require("/usr/bin/time")
    rounds = [[cost_of(argv) for argv in commands] for _ in range(int(os.environ.get("RUNS", "5")))]
    return [min(runs, key=attrgetter("seconds")) for runs in zip(*rounds)]
