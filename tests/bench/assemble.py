"""The time and memory of tdmc from assembly to an object file, beside llvm-mc-22 and the GNU assembler.

The input is what tdllc prints for Duktape's scalar -O2 IR.
"""
import tempfile
from pathlib import Path

from harness import measure, programs, tools


def main() -> None:
    print("                 time in ms            times as fast as    memory, of")
    print("CPU        tdmc  llvm-mc   GNU as   llvm-mc   GNU as   llvm-mc's  GNU as's")
    for cpu in tools.CPUS:
        with tempfile.TemporaryDirectory() as scratch:
            folder = Path(scratch)
            assembly = folder / "duktape.s"
            ir = programs.to_ir(cpu, "duktape", folder, "-O2", *programs.SCALAR)
            tools.must(tools.TDLLC, *tools.model_flags(cpu), ir, "-o", assembly)
            files: list[tools.Argument] = [assembly, "-o", folder / "duktape.o"]
            flags = [f"-triple={cpu}-linux-gnu", "-filetype=obj"]
            features = ["-mattr=+m,+a,+f,+d,+c"] if cpu == "riscv64" else []
            ours, llvm, gnu = measure.best_costs([tools.BUILD / "tdmc", *flags, *files],
                                                 ["llvm-mc-22", *flags, *features, *files],
                                                 [f"{cpu}-linux-gnu-as", *files])
            print(f"{cpu:8} {1000 * ours.seconds:6.0f} {1000 * llvm.seconds:8.0f} {1000 * gnu.seconds:8.0f}"
                  f" {llvm.seconds / ours.seconds:9.1f} {gnu.seconds / ours.seconds:8.1f}"
                  f" {ours.mebibytes / llvm.mebibytes:11.2f} {ours.mebibytes / gnu.mebibytes:9.2f}", flush=True)


if __name__ == "__main__":
    main()
