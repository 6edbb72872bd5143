"""What make prints, and which files its linters find."""
import re
import sys
import unittest

from harness import tools, trees

SOURCE, OBJECT = "backend/support/arena.c", "build/obj/backend/support/arena.o"
UNTYPED = "def twice(x):\n    return 2 * x\n"
UNUSED_IMPORT = "import os\n"


class InCopy(unittest.TestCase):
    def setUp(self):
        self.tree = trees.copy_of_tree(tools.scratch(self))

    def make(self, *arguments):
        return tools.run("make", "CFLAGS=-O0", *arguments, cwd=self.tree, env=trees.fresh_environment())

    def printed(self, *arguments):
        done = self.make(*arguments)
        self.assertEqual((done.returncode, done.stderr), (0, ""), done.stdout)
        return done.stdout


class Steps(InCopy):
    def test_a_line_for_a_step_and_none_for_nothing_to_do(self):
        self.assertEqual(self.printed(OBJECT), f"CC      {SOURCE}\n")
        self.assertEqual(self.printed(OBJECT), "")

    def test_silence(self):
        self.assertEqual(self.printed("-s", OBJECT), "")
        self.assertTrue((self.tree / OBJECT).exists())

    def test_commands_in_place_of_the_line(self):
        for option in ("-n", "V=1"):
            lines = self.printed(option, OBJECT).splitlines()
            self.assertEqual(lines[0], "mkdir -p build/obj/backend/support")
            self.assertRegex(lines[1], rf" -std=c11 .* -c {SOURCE} -o {OBJECT}$")

    def test_an_inner_make_does_likewise(self):
        tools.require("bison", "flex")
        self.assertRegex(self.printed("-j2", "dist"), r"\A([A-Z]+ +\S+\n){3}\Z")
        self.assertEqual(self.printed("-s", "dist"), "")
        self.assertIn(" >generated/parser/checksums\n", self.printed("V=1", "dist"))

    def test_an_error_is_whole(self):
        (self.tree / SOURCE).write_text("int broken = nowhere;\n")
        done = self.make(OBJECT)
        self.assertNotEqual(done.returncode, 0)
        self.assertRegex(done.stderr, rf"{SOURCE}:1:14: error: .*nowhere.*\n.*int broken = nowhere;\n.*\^")

    def test_no_recipe_hides_its_command(self):
        for path in [self.tree / "Makefile", *self.tree.glob("mk/*.mk")]:
            self.assertEqual(re.findall(r"^\t[-+]*@.*", path.read_text(), re.M), [], path.name)

    def test_a_suite_gets_one_line_and_its_failures(self):
        (self.tree / "tests/suites/test_sample.py").write_text(
            "import unittest\nclass Sample(unittest.TestCase):\n"
            "    def test_right(self): pass\n    def test_wrong(self): self.fail('the reason')\n")
        done = tools.run(sys.executable, "-B", self.tree / "tests/harness/run.py", "--filter=test_sample", "suites")
        self.assertEqual(done.returncode, 1)
        self.assertRegex(done.stdout, r"\ASUITE +tests/suites/test_sample.py +1 passed, 1 failed in \d+ s\n"
                                      r"FAILED: \S+test_wrong\n(?s:.*)the reason\n\n1 passed, 1 failed, 0 skipped\n\Z")


class PythonLinters(InCopy):
    def setUp(self):
        tools.require("flake8", "mypy")
        super().setUp()
        # The files that the tree has already are for `make lint` to judge.
        for path in self.tree.rglob("*.py"):
            path.unlink()

    def write(self, name, text):
        (self.tree / name).parent.mkdir(parents=True, exist_ok=True)
        (self.tree / name).write_text(text)

    def test_flake8_finds_every_new_file(self):
        names = ["mk/script", "new/folder/tool.py", "tests/suites/test_new.py"]
        for name in [*names, "build/product.py"]:
            self.write(name, "#!/usr/bin/env python3\n" + UNUSED_IMPORT)
        self.write("mk/shell-script", "#!/bin/sh\n#!python\n" + UNUSED_IMPORT)
        done = self.make("lint-python")
        self.assertNotEqual(done.returncode, 0)
        self.assertEqual(sorted(re.findall(r"^(\S+):2:1: F401", done.stdout, re.M)), names)

    def test_mypy_finds_every_new_file_but_tests(self):
        self.write("tests/suites/test_new.py", UNTYPED)
        self.printed("lint-python")
        for name in ("mk/script", "new/folder/tool.py", "tests/bench/tool.py"):
            self.write(name, "#!/usr/bin/python3\n" + UNTYPED)
            done = self.make("lint-python")
            self.assertNotEqual(done.returncode, 0)
            self.assertIn(f"{name}:2: error: Function is missing a type annotation", done.stdout)
            (self.tree / name).unlink()

    def test_files_narrows_them(self):
        self.write("new/wrong.py", UNUSED_IMPORT + "\n\n" + UNTYPED)
        self.write("tests/suites/test_new.py", UNTYPED)
        self.printed("lint-python", "FILES=tests/suites/test_new.py")
        self.printed("lint-python", f"FILES={SOURCE}")
        self.assertRegex(self.make("-k", "lint-python", "FILES=new/wrong.py").stdout, "(?s)F401.*no-untyped-def")
