"""Every operation, at ordinary, odd, huge and vector types, gives what llc's code gives.

OPERATIONS_SEED chooses other constants and sizes.
"""
import os
import random
import unittest

from harness import tools
from harness.operation_cases import FLOATS, Case, Type, float_cases, integer_cases, memory_cases
from harness.operation_runs import DRIVER, run_reference
from harness.random_functions import random_case

SEED = int(os.environ.get("OPERATIONS_SEED", "1"))


class Operations(unittest.TestCase):
    def agree(self, cases: list[Case]) -> None:
        folder = tools.scratch(self)
        reference = run_reference(cases, folder)
        for cpu in tools.CPUS:
            tools.require_cpu(cpu)
            driver = folder / f"{cpu}.o"
            tools.must(tools.gcc(cpu), "-O2", "-c", DRIVER, "-o", driver)
            for level in ("-O0", "-O2"):
                with self.subTest(cpu=cpu, level=level):
                    ours = tools.build_with_tdllc(cpu, reference.ir, folder / "ours", level,
                                                  extra=(driver,))
                    self.assertEqual(reference.differences(tools.output_of(cpu, ours)), [])

    def integers(self, *types: Type) -> None:
        rng = random.Random(SEED)
        self.agree([case for t in types for case in integer_cases(t, rng)])

    def test_ordinary_integers(self) -> None:
        self.integers(*(Type(f"i{bits}") for bits in (1, 8, 16, 32, 64, 128)))

    def test_odd_integers(self) -> None:
        rng = random.Random(SEED)
        sizes = {7, 48, rng.randrange(2, 32), rng.randrange(33, 64), rng.randrange(65, 128)}
        self.integers(*(Type(f"i{bits}") for bits in sorted(sizes)))

    def test_huge_integers(self) -> None:
        self.integers(Type(f"i{random.Random(SEED).choice([256, 129, 200, 256, 512])}"))

    def test_floats(self) -> None:
        rng = random.Random(SEED)
        self.agree([case for name in FLOATS for case in float_cases(Type(name), rng)])

    def test_vectors(self) -> None:
        rng = random.Random(SEED)
        types = [Type("i32", 4), Type(rng.choice(["i1", "i5", "i8", "i16", "i64"]), rng.choice([1, 2, 3, 8]))]
        self.agree([*(case for t in types for case in integer_cases(t, rng)),
                    *float_cases(Type(rng.choice(["float", "double"]), 2), rng)])

    def test_memory(self) -> None:
        self.agree(list(memory_cases(random.Random(SEED))))

    def test_random_functions(self) -> None:
        self.agree([random_case(1000 * SEED + index) for index in range(150)])
