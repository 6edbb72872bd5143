"""Each program in tests/programs/cases prints what llc's build of it prints, on every CPU."""
import unittest

from harness import tools

CASES = sorted((tools.ROOT / "tests/programs/cases").glob("*.*"))


class Cases(unittest.TestCase):
    def check(self, source, cpu):
        tools.require_cpu(cpu)
        folder = tools.scratch(self)
        expected = None
        for level in ("-O0", "-O2"):
            ir = source if source.suffix == ".ll" else tools.to_ir(cpu, source, folder / "case.ll", level)
            expected = expected or tools.output_of(cpu, tools.build_with_llc(cpu, ir, folder / "peer", "-O1"))
            self.assertTrue(expected, "the case prints nothing")
            ours = tools.build_with_tdllc(cpu, ir, folder / "ours", level)
            self.assertEqual(tools.output_of(cpu, ours), expected, level)


for case in CASES:
    for name in tools.CPUS:
        setattr(Cases, f"test_{case.name.replace('.', '_')}_{name}",
                lambda self, source=case, cpu=name: self.check(source, cpu))
