"""The tests that tdgen generates pass on each CPU, and catch wrong patterns."""
import shutil
import unittest
from pathlib import Path

from harness import pattern_tests, tools

SWAPPED_SUBTRACTION = """
let AddedComplexity = 1 in
def Swapped : Pat<(sub GPR64:$a, GPR64:$b), (SUBXrr $b, $a)>, Waive<"pattern-shadowed", "a test">;
"""
SIGNED_FOR_UNSIGNED = """
def WrongSign : Pat<(select (setult GPR32:$a, GPR32:$b), GPR32:$c, GPR32:$d), (CSELWr $c, $d, CC_LT)> {
  let ResultInstrs = [(CMPWrr $a, $b), (CSELWr $c, $d, CC_LT)];
  let AddedComplexity = 1;
}
"""
MAIN = """
#include "tdbackend/command.h"
extern const TdbTarget tdb_target_aarch64;
int main(int argc, char **argv) {
  return tdb_main(argc, argv, (const TdbTarget *const[]){&tdb_target_aarch64, 0});
}
"""


class GeneratedTests(unittest.TestCase):
    def test_shipped_patterns(self) -> None:
        for cpu in tools.CPUS:
            with self.subTest(cpu):
                tools.require_cpu(cpu)
                report = pattern_tests.test_target(cpu, tools.scratch(self))
                self.assertFalse(report.failures() or report.strays, str(report))
                self.assertGreaterEqual(report.share(), pattern_tests.tdtest.REQUIRED_SHARE, str(report))

    def build_tdllc(self, description: Path) -> Path:
        folder = description.parent
        tools.must(tools.TDGEN, "--gen-c", description, "-o", folder / "tables.c")
        (folder / "main.c").write_text(MAIN)
        tools.must(*tools.BUILD_CC, "-O0",
                   "-I", tools.ROOT / "backend/include", folder / "main.c", folder / "tables.c",
                   tools.BUILD / "libtdbackend.a", "-o", folder / "tdllc")
        return folder / "tdllc"

    def test_wrong_patterns_are_named(self) -> None:
        tools.require_cpu("aarch64")
        folder = tools.scratch(self)
        description = Path(shutil.copytree(tools.ROOT / "td/aarch64", folder / "td")) / "AArch64.td"
        with description.open("a") as file:
            file.write(SWAPPED_SUBTRACTION + SIGNED_FOR_UNSIGNED)
        report = pattern_tests.test_target("aarch64", folder, description, self.build_tdllc(description))
        failures = [pattern.name for pattern in report.failures()]
        self.assertEqual(failures[:2], ["Swapped", "WrongSign"], str(report))
