"""The prelude's lowerings, on machines that need nearly all of them.

They are the manual's Tiny, which has a dozen arithmetic patterns, and the same with 32-bit
registers and no library to divide.
"""
import os
import random
import unittest
from pathlib import Path

from harness import tools
from harness.operation_cases import Type, integer_cases
from harness.operation_runs import DRIVER, run_reference
from harness.random_functions import random_case

SEED = int(os.environ.get("OPERATIONS_SEED", "1"))
CC = [os.environ.get("BUILD_CC") or "cc", os.environ.get("BUILD_CFLAGS", "")]
TINY = tools.ROOT / "docs/examples/tiny"
TO_32_BITS = {
    'defm D : Access<"d", i64>;': "", "(SD ": "(SW ", "(LD ": "(LW ",
    'defm : DivisionCalls<i64, "di">;': "def : DivideInLoop<32>;",
    "[i128, f128]": "[i64, f64, i128, f128]", "[f16, f32, f64]": "[f16, f32]", "i32, i64]": "i32]",
    "p:64:64": "p:32:32", "<8, 8>": "<4, 4>", "[i64], 64": "[i32], 32", "<i64": "<i32", "(i64 ": "(i32 ",
}


class FewPatterns(unittest.TestCase):
    def agree(self, description: str, sizes: list[int], link: list[str | Path], runner: list[str]) -> None:
        tools.require_cpu("riscv64")
        tools.require(runner[0])
        folder = tools.scratch(self)
        (folder / "Tiny.td").write_text(description)
        tools.must(tools.TDGEN, "--gen-c", folder / "Tiny.td", "-o", folder / "tables.c")
        tools.must(*" ".join(CC).split(), "-I", tools.ROOT / "backend/include", folder / "tables.c",
                   TINY / "tinyllc.c", tools.BUILD / "libtdbackend.a", "-o", folder / "tinyllc")

        rng = random.Random(SEED)
        cases = [case for bits in sizes for case in integer_cases(Type(f"i{bits}"), rng)]
        # There are no routines here for floats, nor with 32 bits for dividing 128.
        cases += [case for case in (random_case(1000 * SEED + index) for index in range(150))
                  if not any(word in case.body for word in ("fcmp", "i70", "i128"))]
        reference = run_reference(cases, folder)
        for level in ("-O0", "-O2"):
            with self.subTest(level):
                tools.must(folder / "tinyllc", "-mtriple=tiny", level, "-verify-machineinstrs",
                           reference.ir, "-o", folder / "cases.s")
                tools.must(tools.gcc("riscv64"), "-O2", "-static", DRIVER, folder / "cases.s", *link,
                           "-o", folder / "cases")
                self.assertEqual(reference.differences(tools.must(*runner, folder / "cases")), [])

    def test_64_bits(self) -> None:
        self.agree((TINY / "Tiny.td").read_text(), [1, 8, 21, 32, 64, 128], [], ["qemu-riscv64"])

    def test_32_bits(self) -> None:
        description = (TINY / "Tiny.td").read_text()
        for old, new in TO_32_BITS.items():
            self.assertIn(old, description)
            description = description.replace(old, new)
        headers = tools.scratch(self)
        (headers / "gnu").mkdir()
        (headers / "gnu/stubs-ilp32.h").touch()
        self.agree(description, [1, 16, 32, 48, 64],
                   ["-march=rv32im", "-mabi=ilp32", "-ffreestanding", "-nostdlib", "-I", headers,
                    "-Wl,--entry=start,--no-relax", DRIVER.with_name("bare_riscv32.c")], ["qemu-riscv32"])
