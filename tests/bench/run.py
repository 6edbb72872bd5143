"""The run time of tdllc's code over that of llc -O2's, on the host, from the same IR.

Each program's two builds run in turn, and the ratio is that of their least user times. Arguments
choose among the programs.
"""
import resource
import statistics
import sys
import tempfile
from pathlib import Path

from harness import programs, tools

RUNS = 7
KINDS: dict[str, list[str]] = {"Scalar": programs.SCALAR, "Vectorized": []}


def user_seconds(program: Path) -> float:
    before = resource.getrusage(resource.RUSAGE_CHILDREN).ru_utime
    tools.must(program, "long")
    return resource.getrusage(resource.RUSAGE_CHILDREN).ru_utime - before


def compare(name: str, folder: Path, flags: list[str]) -> float:
    ir = programs.to_ir(tools.HOST, name, folder, "-O2", *flags)
    builds = [tools.build_with_tdllc(tools.HOST, ir, folder / "ours"),
              tools.build_with_llc(tools.HOST, ir, folder / "peer", "-O2")]
    if len({tools.must(build, "long") for build in builds}) > 1:
        sys.exit(f"the two builds of {name} print different results")
    rounds = [[user_seconds(build) for build in builds] for _ in range(RUNS)]
    ours, peer = (min(seconds[side] for seconds in rounds) for side in (0, 1))
    print(f"{name:10}{ours:9.3f} s{peer:9.3f} s{ours / peer:8.2f}", flush=True)
    return ours / peer


def main() -> None:
    for kind, flags in KINDS.items():
        print(f"{kind} code on {tools.HOST}\n{'':10}{'tdllc':>11}{'llc -O2':>11}{'ratio':>8}")
        with tempfile.TemporaryDirectory(prefix="tdgen-") as folder:
            ratios = [compare(name, Path(folder), flags) for name in sys.argv[1:] or programs.NAMES]
        print(f"{'geomean':32}{statistics.geometric_mean(ratios):8.2f}")


main()
