"""Compile time, memory and code size of tdllc's default pipeline, beside llc-22.

The inputs are the two large real programs as scalar -O2 IR. Times are of the whole process, text in
and text out.
"""
import re
import statistics
import tempfile
from pathlib import Path

from harness import measure, programs, tools


def code_bytes(objects: Path) -> int:
    sizes = tools.must(tools.LLVM / "bin/llvm-size", "-A", objects)
    return sum(int(size) for size in re.findall(r"^\.text\S* +(\d+)", sizes, re.MULTILINE))


def code_sizes(cpu: str, ir: Path, assembly: Path) -> list[int]:
    """Of tdllc's code, llc -O0's and llc -O2's."""
    objects = ir.with_suffix(".o")
    tools.must(tools.gcc(cpu), "-c", assembly, "-o", objects)
    sizes = [code_bytes(objects)]
    for level in ("-O0", "-O2"):
        tools.must("llc-22", *tools.model_flags(cpu), level, "-filetype=obj", ir, "-o", objects)
        sizes.append(code_bytes(objects))
    return sizes


def selector_share(command: list[tools.Argument]) -> str:
    report = tools.run(*command, "-time-passes").stderr
    return str(re.findall(r"(\S+%) +instruction-select", report)[0])


def main() -> None:
    print("                      time in ms                     memory  selector's  code size")
    print("CPU      program   tdllc  llc -O0  times as fast  of llc's       share  of -O0's  of -O2's")
    speedups = []
    for cpu in tools.CPUS:
        for name in programs.LARGE:
            with tempfile.TemporaryDirectory() as scratch:
                folder = Path(scratch)
                ir = programs.to_ir(cpu, name, folder, "-O2", *programs.SCALAR)
                command: list[tools.Argument] = [tools.TDLLC, *tools.model_flags(cpu), ir, "-o", folder / "ours.s"]
                ours, peer = measure.best_costs(
                    command, ["llc-22", *tools.model_flags(cpu), "-O0", ir, "-o", folder / "peer.s"])
                size, unoptimized, optimized = code_sizes(cpu, ir, folder / "ours.s")
                speedups.append(peer.seconds / ours.seconds)
                print(f"{cpu:8} {name:8} {1000 * ours.seconds:6.0f} {1000 * peer.seconds:8.0f}"
                      f" {speedups[-1]:14.1f} {ours.mebibytes / peer.mebibytes:9.2f}"
                      f" {selector_share(command):>11} {size / unoptimized:9.2f} {size / optimized:9.2f}",
                      flush=True)
    print(f"geometric mean: {statistics.geometric_mean(speedups):.1f} times as fast as llc -O0")


if __name__ == "__main__":
    main()
