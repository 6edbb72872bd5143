"""llvm-stress's random functions compile, verify and assemble, or are refused by name.

STRESS_SEEDS=500 takes more of them.
"""
import os
import unittest

from harness import tools
from harness.shapes import SHAPES

SEEDS = int(os.environ.get("STRESS_SEEDS", "30"))
STRESS = tools.LLVM / "bin/llvm-stress"


class Stress(unittest.TestCase):
    def is_compiled(self, cpu, text, folder, level="-O2"):
        assembly = folder / "stress.s"
        done = tools.run(tools.TDLLC, *tools.model_flags(cpu), level, "-verify-machineinstrs", "-", "-o", assembly,
                         stdin=text, timeout=60)
        if done.returncode:
            self.assertEqual(done.returncode, 1, done.stderr)
            self.assertRegex(done.stderr, r":\d+:\d+: error: .* not supported")
            return False
        tools.must(tools.gcc(cpu), "-c", assembly, "-o", folder / "stress.o")
        return True

    def test_random_functions(self):
        tools.require(STRESS, *map(tools.gcc, tools.CPUS))
        folder = tools.scratch(self)
        compiled = 0
        for seed in range(SEEDS):
            text = tools.must(STRESS, f"-seed={seed}", "-size=150")
            for cpu in tools.CPUS:
                with self.subTest(seed=seed, cpu=cpu):
                    compiled += self.is_compiled(cpu, text, folder, "-O2" if seed % 4 else "-O0")
        self.assertGreater(compiled, 0.9 * SEEDS * len(tools.CPUS))

    def test_large_shapes(self):
        tools.require(*map(tools.gcc, tools.CPUS))
        folder = tools.scratch(self)
        for name, shape in SHAPES.items():
            for cpu in tools.CPUS:
                with self.subTest(shape=name, cpu=cpu):
                    self.assertTrue(self.is_compiled(cpu, shape(1500), folder))
