"""Random signatures, with tdllc on one side of each call and gcc on the other.

SIGNATURE_SEEDS=1-200 tries more than the usual one.
"""
import os
import unittest

from harness import signatures, tools

FIRST_SEED, LAST_SEED = map(int, os.environ.get("SIGNATURE_SEEDS", "1-1").split("-"))
FUNCTIONS_PER_SEED = 40


class AgainstGcc(unittest.TestCase):
    def check(self, cpu, seed):
        folder = tools.scratch(self)
        for side, text in {"main": signatures.MAIN,
                           **signatures.generate(cpu, seed, FUNCTIONS_PER_SEED)}.items():
            (folder / f"{side}.c").write_text(text)
            tools.must(tools.gcc(cpu), "-w", "-fPIC", "-c", f"{side}.c", cwd=folder)
        for ours, theirs in [("caller", "callee"), ("callee", "caller")]:
            for level in ["-O0", "-O2"]:
                with self.subTest(cpu=cpu, seed=seed, ours=ours, level=level):
                    ir = tools.to_ir(cpu, folder / f"{ours}.c", folder / "ours.ll", level, "-fPIC")
                    self.check_one(cpu, ir, level, (folder / f"{theirs}.o", folder / "main.o"))

    def check_one(self, cpu, ir, level, objects):
        def output(build):
            return tools.output_of(cpu, build(cpu, ir, ir.with_name("program"), level, extra=objects))

        printed = output(tools.build_with_tdllc)
        # On a rare type clang and gcc disagree. The IR has that built in, so llc fails alike.
        if printed != "done\n":
            self.assertEqual(printed, output(tools.build_with_llc))

    def test_both_directions(self):
        for cpu in tools.CPUS:
            tools.require_cpu(cpu)
            for seed in range(FIRST_SEED, LAST_SEED + 1):
                self.check(cpu, seed)
