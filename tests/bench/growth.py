"""How tdllc's time and memory grow when the input is ten times as large in one way.

llc-22 -O0 stands beside it on the smaller input only, since it takes minutes on some of the larger
ones.
"""
import os
import statistics
import tempfile
from pathlib import Path

from harness import measure, tools
from harness.shapes import SHAPES

SIZE = int(os.environ.get("SIZE", "5000"))


def main() -> None:
    print(f"                        {SIZE:>6} of them        ten times as many")
    print("CPU      shape              ms  of llc -O0's    time    memory")
    growths = []
    with tempfile.TemporaryDirectory() as scratch:
        small, large, output = (Path(scratch) / name for name in ("small.ll", "large.ll", "output.s"))
        for name, shape in SHAPES.items():
            small.write_text(shape(SIZE))
            large.write_text(shape(10 * SIZE))
            for cpu in tools.CPUS:
                flags = [*tools.model_flags(cpu), "-o", output]
                before, after, peer = measure.best_costs([tools.TDLLC, *flags, small], [tools.TDLLC, *flags, large],
                                                         ["llc-22", "-O0", *flags, small])
                growths.append(after.seconds / before.seconds)
                print(f"{cpu:8} {name:14} {1000 * before.seconds:6.1f} {before.seconds / peer.seconds:13.2f}"
                      f" {growths[-1]:6.1f}x {after.mebibytes / before.mebibytes:8.1f}x", flush=True)
    print(f"time: a median of {statistics.median(growths):.1f}x, and at most {max(growths):.1f}x")


if __name__ == "__main__":
    main()
