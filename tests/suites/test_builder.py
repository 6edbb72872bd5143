"""What the library's builder makes, run on each CPU."""
import resource
import signal
import subprocess
import tempfile
import unittest
from pathlib import Path

from harness import tools

INPUTS = tools.ROOT / "tests/suites/Inputs"


class BuiltProgram(unittest.TestCase):
    @classmethod
    def setUpClass(cls):
        folder = tempfile.TemporaryDirectory(prefix="tdgen-")
        cls.addClassCleanup(folder.cleanup)
        cls.folder = Path(folder.name)
        cls.emit = cls.folder / "emit"
        tools.must(*tools.BUILD_CC, "-O0", "-I", tools.ROOT / "backend/include", INPUTS / "built_program.c",
                   tools.BUILD / "libtdbackend.a", "-lm", "-o", cls.emit)
        limits = resource.getrlimit(resource.RLIMIT_CORE)
        resource.setrlimit(resource.RLIMIT_CORE, (0, limits[1]))
        cls.addClassCleanup(resource.setrlimit, resource.RLIMIT_CORE, limits)

    def test_on_each_cpu(self):
        for cpu in tools.CPUS:
            tools.require_cpu(cpu)
            checks, program = self.folder / "checks.o", self.folder / "program"
            tools.must(tools.gcc(cpu), "-fPIC", "-c", INPUTS / "built_program_checks.c", "-o", checks)
            for model, level, form in [("static", "O0", "assembly"), ("pic", "O2", "assembly"),
                                       ("pic", "O2", "object")]:
                with self.subTest(f"{cpu} {model} {level} {form}"):
                    built = self.folder / ("built.o" if form == "object" else "built.s")
                    built.write_bytes(subprocess.check_output([self.emit, cpu, model, level, form]))
                    self.assertTrue(form == "object" or "JTI" in built.read_text(), "no switch has a jump table")
                    tools.must(tools.gcc(cpu), "-pie" if model == "pic" else "-no-pie",
                               "-Wl,-z,relro,--fatal-warnings", checks, built, "-o", program)
                    self.assertEqual(tools.output_of(cpu, program), "checked\n")
                    self.assertLess(program.stat().st_size, 1 << 20, "the zeros take room in the file")
            for deed, signals in [("trap", [signal.SIGILL, signal.SIGTRAP]), ("bytes", [signal.SIGSEGV]),
                                  ("addresses", [signal.SIGSEGV])]:
                self.assertIn(-tools.run(*tools.runner(cpu), program, deed).returncode, signals, f"{cpu} {deed}")
