"""tdllc's object files link and run, and are what an assembler makes of its text.

EVERY_INPUT=1 compares the two ways for every .ll file of the tests, and for the real programs.
"""
import os
import pty
import random
import re
import subprocess
import unittest
from pathlib import Path

from harness import encodings, objects, programs, tools

LINKERS = {"GNU ld": [], "lld": [f"-B{tools.LLVM}/bin", "-fuse-ld=lld"]}
SAMPLE = tools.ROOT / "tests/suites/Inputs/linked.c"
MAIN = """
_Thread_local long general = 1, initial = 2;
long outside = 9;
int replaced(void) { return 9; }
void report(void);
int main(void) { report(); }
"""
REPORT = "1 2 3 5, 7 8 0 9, unlinked linked terlinked, 12 -1.4196 4"

# Flags for clang, for tdllc and for the link.
WAYS = {
    "position-independent": (["-fPIE"], [], ["-pie"]),
    "static": (["-fno-pic", '-DTLS_MODEL="local-exec"'], ["-O0"], ["-static"]),
    "large": (["-fno-pic", "-mcmodel=large"], [], ["-no-pie"]),
    "shared": (["-fPIC"], ["-function-sections", "-data-sections"], ["-shared"]),
}

# Two files have these groups with different contents, and the linker must take each from the first.
GROUPS = """
$pick = comdat any
$"named apart" = comdat any
@value = linkonce_odr global i32 NUMBER, comdat($"named apart")
@note = internal global ptr @value, section "notes", !associated !0
define linkonce_odr i32 @pick(i32 %n) comdat {
  switch i32 %n, label %e [i32 0, label %a  i32 1, label %b  i32 2, label %c  i32 3, label %d  i32 4, label %a]
a: ret i32 1
b: %v = load i32, ptr @value
   ret i32 %v
c: ret i32 NUMBER
d: ret i32 4
e: ret i32 5
}
define i32 @from_NUMBER(i32 %n) {
  %r = call i32 @pick(i32 %n)
  ret i32 %r
}
define void @dropped_NUMBER() { ret void }
!0 = !{ptr @dropped_NUMBER}
"""
GROUPS_MAIN = """
#include <stdio.h>
int from_20(int), from_30(int);
int main(void) { printf("%d %d %d", from_20(2), from_30(1), from_30(2)); }
"""

# Each section's name comes with two sets of flags. With -data-sections, "cst8" is in the pool's.
NAMESAKES = """
@plain = constant ptr @cst8
@named = constant i32 1, section ".data.rel.ro"
@cst8 = constant [3 x i32] [i32 0, i32 0, i32 20]
@beside = constant i32 3, section "boot"
define i32 @main(i32 %count) section "boot" {
  %table = load volatile ptr, ptr @plain
  %last = getelementptr i32, ptr %table, i64 2
  %a = load volatile i32, ptr @named
  %b = load volatile i32, ptr %last
  %c = load volatile i32, ptr @beside
  %real = sitofp i32 %count to double
  %product = fmul double %real, 18.123456789
  %d = fptosi double %product to i32
  %ab = add i32 %a, %b
  %cd = add i32 %c, %d
  %sum = add i32 %ab, %cd
  %wrong = sub i32 %sum, 42
  ret i32 %wrong
}
"""

CLEANUP = """
int printf(const char *, ...);
_Noreturn void pthread_exit(void *);
static void clean(int *n) { printf("cleaned %d", *n); }
int main(void) {
  __attribute__((cleanup(clean))) int n = 7;
  pthread_exit(0);
}
"""

# What tdllc's functions have unless they say otherwise.
FEATURES = {"riscv64": ["-mattr=+m,+a,+f,+d,+c"]}
PEER_FEATURES = {"aarch64": ["-mattr=+all"], "riscv64": [*FEATURES["riscv64"], "-target-abi=lp64d"]}


class ObjectTest(unittest.TestCase):
    def setUp(self) -> None:
        for cpu in tools.CPUS:
            tools.require_cpu(cpu)
        tools.require(tools.LLVM / "bin/ld.lld", encodings.PEER)
        self.folder = tools.scratch(self)

    def write(self, name: str, text: str) -> Path:
        (self.folder / name).write_text(text)
        return self.folder / name

    def compile(self, cpu: str, ir: Path, *flags: str, kind: str = "obj") -> Path:
        output = self.folder / f"{ir.stem}.{'o' if kind == 'obj' else 's'}"
        # With no PATH, it can start no assembler.
        tools.must(tools.TDLLC, f"-mtriple={cpu}-linux-gnu", f"-filetype={kind}", *flags, ir, "-o", output, env={})
        return output

    def gcc(self, cpu: str, output: str, *inputs: tools.Argument) -> Path:
        tools.must(tools.gcc(cpu), *inputs, "-Wl,--fatal-warnings", "-o", self.folder / output)
        return self.folder / output

    def assemble(self, tool: tools.Argument, cpu: str, lines: list[str]) -> Path:
        output = self.folder / f"{Path(str(tool)).name}.o"
        features = (PEER_FEATURES if tool == encodings.PEER else FEATURES).get(cpu, [])
        tools.must(tool, f"-triple={cpu}-linux-gnu", *features, "-filetype=obj", "-o", output,
                   stdin="".join(f"{line}\n" for line in lines))
        return output

    def expect_as_peer(self, cpu: str, lines: list[str]) -> None:
        self.assertEqual(objects.differences(self.assemble(encodings.TDMC, cpu, lines),
                                             self.assemble(encodings.PEER, cpu, lines)), [])

    def compare_with_text(self, cpu: str, ir: Path, *flags: str, has_peer: bool = True) -> None:
        ours, lines = self.compile(cpu, ir, *flags), self.compile(cpu, ir, *flags, kind="asm").read_text().splitlines()
        assembled = self.assemble(encodings.TDMC, cpu, lines)
        if ours.read_bytes() != assembled.read_bytes():
            self.fail(f"tdmc's object differs: {objects.differences(ours, assembled)}")
        # Among aligned blocks, two assemblers may each find a few branches short that the other does not.
        if has_peer:
            self.expect_as_peer(cpu, [line for line in lines
                                      if not (cpu == "x86_64" and len(lines) > 10000 and ".p2align" in line)])


class Linked(ObjectTest):
    def test_each_kind_of_program(self) -> None:
        for cpu in tools.CPUS:
            main = self.gcc(cpu, "main.o", "-c", "-fPIE", self.write("main.c", MAIN))
            for way, (front, back, link) in WAYS.items():
                ir = tools.to_ir(cpu, SAMPLE, self.folder / "sample.ll", "-O2", *front)
                with self.subTest(cpu=cpu, way=way):
                    self.compare_with_text(cpu, ir, *back)
                ours = self.compile(cpu, ir, *back)
                for name, linker in LINKERS.items():
                    with self.subTest(cpu=cpu, way=way, linker=name):
                        inputs = [self.gcc(cpu, "sample.so", *linker, *link, ours)] if way == "shared" \
                            else [*link, ours]
                        self.assertEqual(tools.output_of(cpu, self.gcc(cpu, "program", *linker, main, *inputs)), REPORT)

    def test_a_partial_link_behind_code_that_the_linker_shortens(self) -> None:
        for cpu in tools.CPUS:
            with self.subTest(cpu=cpu):
                ours = self.compile(cpu, tools.to_ir(cpu, SAMPLE, self.folder / "sample.ll", "-O2", "-fPIE"))
                both = self.gcc(cpu, "both.o", "-r", "-fPIE", self.write("main.c", MAIN), ours)
                self.assertEqual(tools.output_of(cpu, self.gcc(cpu, "program", both)), REPORT)

    def test_groups_and_what_the_linker_drops(self) -> None:
        for cpu in tools.CPUS:
            flags = ["-relocation-model=pic", "-function-sections"]
            files = [self.write(f"group{n}.ll", GROUPS.replace("NUMBER", n)) for n in ("20", "30")]
            with self.subTest(cpu=cpu):
                self.compare_with_text(cpu, files[0], *flags)
            inputs = [self.gcc(cpu, "main.o", "-c", "-fPIE", self.write("main.c", GROUPS_MAIN)),
                      *(self.compile(cpu, file, *flags) for file in files)]
            for name, linker in LINKERS.items():
                with self.subTest(cpu=cpu, linker=name):
                    program = self.gcc(cpu, "program", *linker, *inputs, "-Wl,--gc-sections")
                    self.assertEqual(tools.output_of(cpu, program), "20 20 20")
                    self.assertNotRegex(tools.must("llvm-nm-22", program), r"dropped|\bnote\b")

    def test_sections_of_one_name_that_differ_in_their_flags(self) -> None:
        ir = self.write("namesakes.ll", NAMESAKES)
        for cpu, flags in zip(tools.CPUS, (["-data-sections"], [], ["-data-sections"]), strict=True):
            for kind in ("obj", "asm"):
                with self.subTest(cpu=cpu, kind=kind):
                    ours = self.compile(cpu, ir, "-relocation-model=pic", *flags, kind=kind)
                    self.assertEqual(tools.output_of(cpu, self.gcc(cpu, "program", ours)), "")

    def test_more_sections_than_sixteen_bits_can_number(self) -> None:
        count = 66000
        source = "".join(f"@v{n} = global i32 {n + 1}\n" for n in range(count)) + f"""
            @last = global ptr @own
            @own = internal global i32 7
            define i32 @main() {{
              %p = load ptr, ptr @last
              %a = load i32, ptr %p
              %b = load i32, ptr @v{count - 1}
              %c = sub i32 %b, %a
              %wrong = icmp ne i32 %c, {count - 7}
              %r = zext i1 %wrong to i32
              ret i32 %r
            }}"""
        cpu = tools.HOST if tools.HOST in tools.CPUS else tools.CPUS[0]
        ours = self.compile(cpu, self.write("many.ll", source), "-relocation-model=pic", "-data-sections")
        self.assertRegex(tools.must("llvm-readelf-22", "-h", ours), r"Number of section headers: +0 \(660\d\d\)")
        for name, linker in LINKERS.items():
            with self.subTest(linker=name):
                self.assertEqual(tools.output_of(cpu, self.gcc(cpu, "program", *linker, ours)), "")


class Layout(ObjectTest):
    def test_random_branches_take_their_shortest_forms(self) -> None:
        """Without alignment, only one layout is the least."""
        rng, count = random.Random(1), 2000
        for cpu, branches, span in [("x86_64", ["jmp", "jne"], 12), ("riscv64", ["j", "beqz a0,"], 25)]:
            with self.subTest(cpu=cpu):
                self.expect_as_peer(cpu, [f".L{n}: {rng.choice(branches)} "
                                          f".L{min(max(n + rng.randint(-span, span), 0), count - 1)}; "
                                          f".zero {2 * rng.randrange(12)}" for n in range(count)])

    def test_a_long_chain_of_branches_that_lengthen_each_other(self) -> None:
        """Each reaches just past the next. The last is out of reach, and the one after the chain is well within."""
        count = 20000
        lines = [f"jmp .L{n + 1}; .L{n}: .fill 125, 1, 0x90" for n in range(count)]
        ours = self.assemble(encodings.TDMC, "x86_64", [*lines, f".zero 3; .L{count}: jmp .L{count}"])
        code = re.findall(rb"(\xe9.{4})\x90{125}|(\xeb\xfe)", ours.read_bytes(), re.S)
        self.assertEqual(code, [(b"\xe9\x82\0\0\0", b"")] * (count - 1)
                         + [(b"\xe9\x80\0\0\0", b""), (b"", b"\xeb\xfe")])

    def test_unwind_rules_of_every_length(self) -> None:
        rules = [".cfi_def_cfa 6, 16", ".cfi_def_cfa_offset 1000", ".cfi_offset 3, -24", ".cfi_offset 12, 16",
                 ".cfi_offset 66, -800", ".cfi_remember_state", ".cfi_restore 3", ".cfi_restore 66",
                 ".cfi_restore_state", ".cfi_def_cfa_register 7", ".cfi_undefined 13", ".cfi_register 14, 15"]
        steps = [f".zero {size}; {rule}" for size, rule in zip([1, 63, 64, 255, 256, 65535, 65536] * 2, rules)]
        self.expect_as_peer("x86_64", [".cfi_startproc", *steps, "ret", ".cfi_endproc"] * 2)

    def test_exceptions_pass_through_a_personality_and_its_data(self) -> None:
        source = self.write("cleanup.c", CLEANUP)
        for cpu in tools.CPUS:
            with self.subTest(cpu=cpu):
                text = tools.must("clang-22", f"--target={cpu}-linux-gnu", "-O1", "-fPIE", "-fexceptions",
                                  "-fno-addrsig", "-S", source, "-o", "-")
                self.assertIn(".cfi_lsda", text)
                program = self.gcc(cpu, "program", self.assemble(encodings.TDMC, cpu, text.splitlines()))
                self.assertEqual(tools.output_of(cpu, program), "cleaned 7")


class Command(ObjectTest):
    def test_the_output_is_a_file_and_never_a_terminal(self) -> None:
        command = [tools.TDLLC, f"-mtriple={tools.CPUS[0]}", "-filetype=obj",
                   self.write("f.ll", "define void @f() { ret void }")]
        tools.must(*command)
        self.assertEqual(subprocess.run([*command, "-o", "-"], capture_output=True).stdout,
                         (self.folder / "f.o").read_bytes())
        reader, terminal = pty.openpty()
        self.addCleanup(os.close, reader)
        self.addCleanup(os.close, terminal)
        done = subprocess.run([*command, "-o", "-"], stdout=terminal, stderr=subprocess.PIPE, text=True)
        self.assertEqual((done.returncode, done.stderr),
                         (1, "tdllc: error: an object file is not for a terminal; name a file with -o\n"))


if "EVERY_INPUT" in os.environ:
    class EveryInput(ObjectTest):
        def test_the_inputs_of_the_tests(self) -> None:
            compared = 0
            for ir in sorted((tools.ROOT / "tests").rglob("*.ll")):
                for cpu in tools.CPUS:
                    for flags in (["-relocation-model=pic"], ["-relocation-model=static", "-O0"]):
                        if tools.run(tools.TDLLC, f"-mtriple={cpu}-linux-gnu", "-filetype=null", *flags, ir).returncode:
                            continue
                        compared += 1
                        with self.subTest(input=str(ir), cpu=cpu, flags=flags):
                            # On RISC-V, llvm-mc takes no quoted name in a call.
                            self.compare_with_text(cpu, ir, *flags, has_peer=(cpu, ir.name) != ("riscv64", "names.ll"))
            self.assertGreater(compared, 100)

        def test_the_real_programs(self) -> None:
            for cpu in tools.CPUS:
                for name in programs.NAMES:
                    with self.subTest(cpu=cpu, program=name):
                        self.compare_with_text(cpu, programs.to_ir(cpu, name, self.folder, "-O2", "-fPIC"))
