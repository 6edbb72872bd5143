"""The archive of `make dist`: what it holds, and that a C compiler alone builds and installs it."""
import os
import re
import shutil
import tarfile
import tempfile
import unittest
from pathlib import Path

from harness import tools, trees

ABSENT = ("bison", "flex", "git", "m4", "python", "python3")
PARSER = {f"generated/parser/{name}" for name in ("checksums", "grammar.c", "grammar.h", "scanner.c", "scanner.h")}
STRAYS = ("notes.txt", "backend/mir/draft.c", "generated/aarch64.c", "tests/harness/__pycache__/tools.pyc")
IR = "define i64 @triple(i64 %x) {\n  %y = mul i64 %x, 3\n  ret i64 %y\n}\n"


def make_dist(tree, *arguments, env=None):
    """Gives the archive that make names."""
    printed = tools.must("make", "dist", *arguments, cwd=tree, env=env or trees.fresh_environment())
    return tree / re.search(r"^TAR +(.*)", printed, re.M)[1]


class Archive(unittest.TestCase):
    @classmethod
    def setUpClass(cls):
        tools.require("git", "bison", "flex")
        folder = tempfile.TemporaryDirectory(prefix="tdgen-")
        cls.addClassCleanup(folder.cleanup)
        cls.checkout = trees.copy_of_tree(Path(folder.name))
        for command in ("init", "add .", "-c user.name=test -c user.email= -c commit.gpgsign=false commit -m Sources"):
            tools.must("git", *command.split(), cwd=cls.checkout)
        for name in STRAYS:
            (cls.checkout / name).parent.mkdir(exist_ok=True)
            (cls.checkout / name).write_text("stray")
        cls.archive = make_dist(cls.checkout)
        cls.name = cls.archive.name.removesuffix(".tar.gz")

    def setUp(self):
        self.folder = tools.scratch(self)
        tools.must("tar", "-xf", self.archive, "-C", self.folder)
        self.tree = self.folder / self.name
        self.calls = self.folder / "calls"
        for name in ABSENT:
            (self.folder / name).write_text(f"#!/bin/sh\necho {name} >>'{self.calls}'\nexit 127\n")
            (self.folder / name).chmod(0o755)
        self.bare = trees.fresh_environment() | {"PATH": f"{self.folder}{os.pathsep}{os.environ['PATH']}"}

    def test_it_holds_the_tracked_files_and_the_parser(self):
        self.assertEqual(self.archive.parent, self.checkout / "build")
        with tarfile.open(self.archive) as archive:
            held = {member.name for member in archive if not member.isdir()}
        tracked = tools.must("git", "ls-files", cwd=self.checkout).splitlines()
        self.assertEqual(held, {f"{self.name}/{name}" for name in {*tracked, *PARSER}})
        for name in PARSER:
            self.assertNotRegex((self.tree / name).read_text(), r'#line \d+ "/')

    def test_the_bytes_depend_on_the_sources_alone(self):
        elsewhere = Path(shutil.copytree(self.checkout, self.folder / "elsewhere", copy_function=shutil.copy))
        (elsewhere / "README.md").chmod(0o600)
        again = make_dist(elsewhere, f"BUILD={self.folder}/out")
        self.assertTrue(again.read_bytes() == self.archive.read_bytes())

    def test_it_packs_itself_again(self):
        self.assertTrue(make_dist(self.tree, env=self.bare).read_bytes() == self.archive.read_bytes())

    def test_a_c_compiler_builds_and_installs_it(self):
        for name in PARSER:
            os.utime(self.tree / name, (1, 1))
        prefix = self.folder / "installed"
        options = [f"-j{os.cpu_count()}", "CFLAGS=-O0", "TARGETS=riscv64", "BUILD=out", f"PREFIX={prefix}"]
        printed = "".join(tools.must("make", *options, goal, cwd=self.tree, env=self.bare, timeout=900)
                          for goal in ("clean", "all", "install"))
        self.assertFalse(self.calls.exists())
        self.assertIn("TDGEN   generated/riscv64.c\n", printed)
        self.assertEqual([line for line in printed.splitlines() if not re.fullmatch(r"[A-Z]+ +\S+( \S+)?", line)], [])

        shutil.rmtree(self.tree)
        self.assertEqual(self.name, "tdgen-" + re.search(r"\d\S+", tools.must(prefix / "bin/tdgen", "--version"))[0])
        tables = tools.must(prefix / "bin/tdgen", "--gen-c", prefix / "share/tdgen/td/aarch64/AArch64.td")
        self.assertIn("tdb_target_aarch64", tables)
        self.assertRegex(tools.must(prefix / "bin/tdllc", stdin=IR), r"triple:(?s:.*)\ba0\b(?s:.*)\bret\b")

    def test_an_edit_of_the_grammar_or_the_scanner_is_never_passed_over(self):
        for name, program in (("grammar.y", "bison"), ("scanner.l", "flex")):
            source = self.tree / "tdgen/syntax" / name
            written = Path("build/obj/tdgen/syntax", name).with_suffix(".c")
            source.write_text(source.read_text().replace("#include", "// An edit.\n#include", 1))
            os.utime(source, (1, 1))
            self.assertNotEqual(tools.run("make", written, cwd=self.tree, env=self.bare).returncode, 0)
            self.assertEqual(self.calls.read_text().split()[-1], program)
            tools.must("make", written, cwd=self.tree, env=trees.fresh_environment())
            self.assertIn("// An edit.", (self.tree / written).read_text()
                          + (self.tree / written.with_suffix(".h")).read_text())
