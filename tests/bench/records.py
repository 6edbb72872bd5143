"""The time and memory that tdgen takes to build records, beside llvm-tblgen-22.

The inputs are large installed files of LLVM and MLIR and, given LLVM_SRC, LLVM's targets. Times are
of the whole process. The last table shows how the time grows with the number of records.
"""
import statistics
import tempfile
from pathlib import Path

from harness import descriptions, measure, tools

PEER = "llvm-tblgen-22"
INSTALLED = ["llvm/IR/Intrinsics.td", "llvm/IR/RuntimeLibcalls.td", "llvm/Target/Target.td",
             "mlir/Dialect/LLVMIR/NVVMOps.td", "mlir/Dialect/SPIRV/IR/SPIRVOps.td"]
GROWING = """class Base<int n> {{ bits<32> Inst; let Inst{{19-0}} = n; string Asm = "op" # n; }}
multiclass Pair<int n> {{ def _a : Base<n>; def _b : Base<!add(n, 1)>; }}
foreach i = 1...{pairs} in defm op # i : Pair<i>;
"""


def side_by_side(action: str, arguments: list[tools.Argument]) -> list[measure.Cost]:
    flags: list[tools.Argument] = [action, "--no-warn-on-unused-template-args", *arguments]
    return measure.best_costs([tools.TDGEN, *flags], [PEER, *flags])


def print_table(inputs: dict[str, list[tools.Argument]]) -> None:
    print(f"{'':20}    --null-backend, in ms       times as fast    memory")
    print(f"{'input':20}    tdgen     llvm-tblgen  building  printing  of peer's")
    rows = []
    for name, arguments in inputs.items():
        ours, peer = side_by_side("--null-backend", arguments)
        ours_printing, peer_printing = side_by_side("--print-records", arguments)
        rows.append((peer.seconds / ours.seconds, peer_printing.seconds / ours_printing.seconds,
                     ours.mebibytes / peer.mebibytes))
        print(f"{name:20} {1000 * ours.seconds:8.0f} {1000 * peer.seconds:15.0f}"
              " {:9.1f} {:9.1f} {:10.2f}".format(*rows[-1]), flush=True)
    means = map(statistics.geometric_mean, zip(*rows))
    print(f"{'geometric mean':45}" + " {:9.1f} {:9.1f} {:10.2f}\n".format(*means))


def print_json(name: str, arguments: list[tools.Argument]) -> None:
    ours, peer = side_by_side("--dump-json", arguments)
    print(f"--dump-json of {name}: {ours.seconds:.2f} s and {ours.mebibytes:.0f} MiB;"
          f" llvm-tblgen {peer.seconds:.2f} s and {peer.mebibytes:.0f} MiB\n")


def print_growth() -> None:
    print(" records   ms")
    with tempfile.TemporaryDirectory() as scratch:
        path = Path(scratch) / "growing.td"
        for records in (10_000, 100_000, 1_000_000):
            path.write_text(GROWING.format(pairs=records // 2))
            cost, = measure.best_costs([tools.TDGEN, "--null-backend", path])
            print(f"{records:8} {1000 * cost.seconds:4.0f}")


def main() -> None:
    paths = [descriptions.INSTALLED / name for name in INSTALLED]
    tools.require(PEER, *paths)
    print_table({path.name: descriptions.installed_arguments(path) for path in paths})
    targets = descriptions.llvm_targets()
    if targets:
        print_table(targets)
        print_json("AArch64", targets["AArch64"])
    else:
        print_json(paths[0].name, descriptions.installed_arguments(paths[0]))
    print_growth()


if __name__ == "__main__":
    main()
