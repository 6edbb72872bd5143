"""tdllc -jit, and the manual's example of the JIT."""
import os
import re
import unittest

from harness import tools

PROGRAM = tools.ROOT / "tests/suites/Inputs/jit_program.c"
ENVIRONMENT = {**os.environ, "@variable": "value", "PATH": ""}


class Jit(unittest.TestCase):
    def test_a_program_does_what_it_does_when_linked(self):
        tools.require_cpu(tools.HOST)
        folder = tools.scratch(self)
        linked = tools.link(tools.HOST, folder / "linked", PROGRAM)
        for flags, level, arguments, status in [([], "-O2", [], 5), (["-fPIC"], "-O0", ["-o", "--"], 7),
                                                (["-fno-pic"], "-O2", ["a b"], 5),
                                                (["-fno-pic", "-mcmodel=large"], "-O2", [], 5)]:
            with self.subTest(flags):
                ir = tools.to_ir(tools.HOST, PROGRAM, folder / "program.ll", "-O2", *flags)
                ours = tools.run(tools.TDLLC, level, "-jit", ir, "--", *arguments, env=ENVIRONMENT)
                self.assertEqual((ours.stderr, ours.returncode), ("@variable=value\n", status))
                self.assertEqual(ours.stdout, tools.run(linked, *arguments, env=ENVIRONMENT).stdout)
                self.assertTrue(ours.stdout.endswith("calls 12\nhandler\ndestructor\n"))
        self.assertEqual(sorted(path.name for path in folder.iterdir()), ["linked", "program.ll"])

    def test_ir_without_a_triple_is_for_this_machine(self):
        done = tools.run(tools.TDLLC, "-jit", "--", "a", "b", stdin="define i32 @main(i32 %n) { ret i32 %n }")
        self.assertEqual((done.returncode, done.stdout, done.stderr), (3, "", ""))

    def test_the_c_library_speaks_in_the_programs_name(self):
        ir = tools.scratch(self) / "mine.ll"
        ir.write_text('@text = constant [3 x i8] c"no\\00"\ndeclare void @errx(i32, ptr, ...)\n'
                      "define i32 @main() { call void (i32, ptr, ...) @errx(i32 3, ptr @text)\nunreachable }")
        done = tools.run(tools.TDLLC, "-jit", ir)
        self.assertEqual((done.returncode, done.stderr), (3, "mine.ll: no\n"))

    def test_refusals(self):
        main = "define i32 @main() { ret i32 0 }"
        other = next(cpu for cpu in tools.CPUS if cpu != tools.HOST)
        # A program that cannot start must not run its constructor, which would abort.
        constructor = ("declare void @abort()\n@llvm.global_ctors = appending global [1 x { i32, ptr, ptr }] "
                       "[{ i32, ptr, ptr } { i32 1, ptr @abort, ptr null }]\n")
        for ir, flags, message in [
                (f'target triple = "{other}-linux-gnu"\n{main}', [], "cannot run in this process"),
                (constructor, [], "<stdin>: error: there is no global function 'main'"),
                ("@main = global i32 0", [], "there is no global function 'main'"),
                (constructor + "declare i32 @gone()\ndefine i32 @main() { %x = call i32 @gone()\nret i32 %x }", [],
                 r"<stdin>: error: in 'main', at .text\+0x\w+: undefined symbol 'gone'"),
                (main, ["-o", "a.o"], "-jit writes no file"),
                (main, ["-filetype=obj"], "-jit writes no file"),
                (main, ["-relocation-model=static"], "position-independent"),
                (main, ["-stop-after=legalizer"], "-jit needs all the passes"),
                (main, ["a.ll", "argument"], "two inputs.*after --")]:
            with self.subTest(message):
                done = tools.run(tools.TDLLC, "-jit", *flags, stdin=ir)
                self.assertRegex(done.stderr, message)
                self.assertEqual((done.returncode, done.stdout), (1, ""))

    def test_the_manuals_example(self):
        folder = tools.scratch(self)
        page = (tools.ROOT / "docs/jit.md").read_text()
        (folder / "example.c").write_text(re.search(r"```c\n(.*?)```", page, re.S)[1])
        tools.must(*tools.BUILD_CC, f"-I{tools.ROOT}/backend/include", folder / "example.c",
                   tools.BUILD / "libtdbackend.a", "-o", folder / "example")
        self.assertEqual(tools.must(folder / "example"), "42\n")
