"""Vectors give what llc's code gives, with each machine's vector unit and with next to none.

VECTOR_SEED chooses other functions and types, and VECTOR_CASES says how many functions.
"""
import os
import random
import unittest
from pathlib import Path

from harness import tools
from harness.narrow_tiny import TINY
from harness.operation_cases import Case, Type, float_cases, integer_cases
from harness.operation_runs import DRIVER, Reference, run_reference
from harness.random_vectors import random_vector_case

SEED = int(os.environ.get("VECTOR_SEED", "1"))
COUNT = int(os.environ.get("VECTOR_CASES", "40"))
INPUTS = Path(__file__).parent / "Inputs/riscv64"


def mixtures() -> list[Case]:
    return [random_vector_case(1000 * SEED + index) for index in range(COUNT)]


class Vectors(unittest.TestCase):
    def compare(self, reference: Reference, cpu: str, compiler: list[tools.Argument],
                runner: list[str], assembler_flags: tuple[str, ...] = ()) -> str:
        """Gives the assembly of the last build."""
        folder = reference.ir.parent
        driver = folder / f"{cpu}.o"
        if not driver.exists():
            tools.must(tools.gcc(cpu), "-O2", "-c", DRIVER, "-o", driver)
        for level in ("-O0", "-O2"):
            with self.subTest(compiler=compiler, level=level):
                tools.must(*compiler, *tools.model_flags(cpu), "-verify-machineinstrs", level, reference.ir,
                           "-o", folder / "ours.s")
                ours = tools.link(cpu, folder / "ours", *assembler_flags, folder / "ours.s", driver)
                self.assertEqual(reference.differences(tools.must(*runner, ours)), [])
        return (folder / "ours.s").read_text()

    def test_shipped_units(self) -> None:
        rng = random.Random(SEED)
        bits = rng.choice([8, 16, 32, 64])
        cases = [*mixtures(), *integer_cases(Type(f"i{bits}", 256 // bits), rng),
                 *float_cases(rng.choice([Type("float", 8), Type("double", 4)]), rng)]
        reference = run_reference(cases, tools.scratch(self))
        for cpu, features, sign in (("aarch64", "+neon", ".16b"), ("x86_64", "+sse2", "paddb"),
                                    ("x86_64", "+sse4.2", "pshufb"), ("x86_64", "+avx2", "%ymm")):
            tools.require_cpu(cpu)
            if cpu == tools.HOST and features[1:].replace(".", "_") not in Path("/proc/cpuinfo").read_text():
                self.skipTest(f"this processor lacks {features[1:]}")
            code = self.compare(reference, cpu, [tools.TDLLC, f"-mattr={features}"], tools.runner(cpu))
            self.assertIn(sign, code)

    def test_few_patterns(self) -> None:
        tools.require_cpu("riscv64")
        folder = tools.scratch(self)
        reference = run_reference(mixtures(), folder)
        runner = [*tools.runner("riscv64"), "-cpu", "rv64,v=true,vext_spec=v1.0"]
        for name in ("Packed", "BareVectors"):
            tools.must(tools.TDGEN, "--gen-c", "-I", tools.ROOT / "td/riscv64", INPUTS / f"{name}.td",
                       "-o", folder / "tables.c")
            tools.must(*tools.TABLES_CC, "-I", tools.ROOT / "backend/include",
                       "-Dtdb_target_tiny=tdb_target_riscv", folder / "tables.c", TINY / "tinyllc.c",
                       tools.BUILD / "libtdbackend.a", "-o", folder / name)
            code = self.compare(reference, "riscv64", [folder / name], runner, ("-march=rv64gcv",))
            # Lowerings that lead back to each other would give a hundred times the scalar code.
            scalar = tools.must(tools.TDLLC, "-mtriple=riscv64", reference.ir, "-o", "-")
            self.assertLess(code.count("\n"), 10 * scalar.count("\n"))
            legal = tools.must(folder / name, "-mtriple=riscv64", "-stop-after=legalizer", reference.ir, "-o", "-")
            self.assertRegex(legal, r"\(<\d+ x s\d+>\) = G_(ADD|XOR)")
