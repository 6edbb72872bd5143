"""How the cost of tdllc and of tdgen --gen-c grows when the input is ten times as large in one way.

llc-22 -O0 stands beside tdllc on the smaller input only, since it takes minutes on some of the
larger ones. TOOL=tdllc or TOOL=tdgen measures one of the two.
"""
import os
import resource
import statistics
import subprocess
import tempfile
from pathlib import Path

from harness import measure, tools
from harness.description_shapes import DESCRIPTION_SHAPES, write_description
from harness.shapes import SHAPES

SIZE = int(os.environ.get("SIZE", "5000"))
RECORDS = int(os.environ.get("RECORDS", "500"))


def sum_up(growths: list[float]) -> None:
    print(f"time: a median of {statistics.median(growths):.1f}x, and at most {max(growths):.1f}x")


def measure_compiler() -> None:
    print(f"                        {SIZE:>6} of them        ten times as many")
    print("CPU      shape              ms  of llc -O0's    time    memory")
    growths = []
    with tempfile.TemporaryDirectory() as scratch:
        small, large, output = (Path(scratch) / name for name in ("small.ll", "large.ll", "output.s"))
        for name, shape in SHAPES.items():
            small.write_text(shape(SIZE))
            large.write_text(shape(10 * SIZE))
            for cpu in tools.CPUS:
                flags: list[tools.Argument] = [*tools.model_flags(cpu), "-o", output]
                before, after, peer = measure.best_costs([tools.TDLLC, *flags, small], [tools.TDLLC, *flags, large],
                                                         ["llc-22", "-O0", *flags, small])
                growths.append(after.seconds / before.seconds)
                print(f"{cpu:8} {name:14} {1000 * before.seconds:6.1f} {before.seconds / peer.seconds:13.2f}"
                      f" {growths[-1]:6.1f}x {after.mebibytes / before.mebibytes:8.1f}x", flush=True)
    sum_up(growths)


def user_seconds(argv: list[tools.Argument]) -> float:
    before = resource.getrusage(resource.RUSAGE_CHILDREN).ru_utime
    subprocess.run(list(map(str, argv)), check=True)
    return resource.getrusage(resource.RUSAGE_CHILDREN).ru_utime - before


def generation_seconds(scratch: Path, added: str) -> float:
    description = write_description(scratch, added)
    argv: list[tools.Argument] = [tools.TDGEN, "--gen-c", *description, "-o", scratch / "tables.c"]
    return statistics.median(user_seconds(argv) for _ in range(int(os.environ.get("RUNS", "5"))))


def measure_generator() -> None:
    growths = []
    with tempfile.TemporaryDirectory() as scratch:
        print(f"tdgen --gen-c takes {1000 * generation_seconds(Path(scratch), ''):.0f} ms of user time on RISC-V")
        print(f"added             {RECORDS:>6} of them  ten times as many")
        for name, shape in DESCRIPTION_SHAPES.items():
            before, after = (generation_seconds(Path(scratch), shape(size)) for size in (RECORDS, 10 * RECORDS))
            growths.append(after / before)
            print(f"{name:18} {1000 * before:10.0f} ms {1000 * after:8.0f} ms {growths[-1]:5.1f}x", flush=True)
    sum_up(growths)


if __name__ == "__main__":
    for tool, measure_tool in {"tdllc": measure_compiler, "tdgen": measure_generator}.items():
        if os.environ.get("TOOL", tool) == tool:
            measure_tool()
