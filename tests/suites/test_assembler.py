"""tdmc's directives and expressions, against the GNU assembler and llvm-mc, and compilers' assembly."""
import random
import unittest

from harness import objects, tools

TDMC = tools.BUILD / "tdmc"
INPUTS = tools.ROOT / "tests/suites/Inputs/assembler"

# Each writes `text`, whose length is known only at the end of the file, and exits.
GREETINGS = {
    "aarch64": "mov x0, #1; adr x1, text; mov x2, #length; mov x8, #64; svc #0; mov x0, #0; mov x8, #93; svc #0",
    "x86_64": "mov $1, %edi; lea text(%rip), %rsi; mov $length, %edx; mov $1, %eax; syscall\n"
              "xor %edi, %edi; mov $60, %eax; syscall",
    "riscv64": "li a0, 1; lla a1, text; li a2, length; li a7, 64; ecall; li a0, 0; li a7, 93; ecall",
}
JUMPS = {"aarch64": "b", "x86_64": "jmp", "riscv64": "j"}


def random_expression(rng, depth):
    if not depth or rng.random() < 0.2:
        number = rng.choice([rng.randrange(10), rng.getrandbits(16), rng.getrandbits(62)])
        return rng.choice(["{}", "{:#x}", "0{:o}", "{:#b}"]).format(number)
    left, right = (random_expression(rng, depth - 1) for _ in range(2))
    return rng.choice([f"{rng.choice('-~!')}({left})", f"({left})",
                       f"{left} {rng.choice(['<<', '>>', '/', '%'])} {rng.randrange(1, 64)}",
                       *(f"{left} {sign} {right}" for sign in rng.sample("+ - * | & ^ == != < >= && ||".split(), 4))])


class Assembler(unittest.TestCase):
    def setUp(self):
        self.folder = tools.scratch(self)

    def assemble(self, cpu, source, name="ours.o", *flags):
        if isinstance(source, (str, bytes)):
            (self.folder / "source.s").write_bytes(source.encode() if isinstance(source, str) else source)
            source = self.folder / "source.s"
        tools.must(TDMC, f"-triple={cpu}-linux-gnu", "-filetype=obj", *flags, source, "-o", self.folder / name)
        return self.folder / name

    def with_gnu(self, cpu, source):
        tools.require(tools.gcc(cpu))
        flags = ["-mno-relax"] if cpu == "riscv64" else []
        tools.must(tools.gcc(cpu), *flags, "-c", source, "-o", self.folder / "gnu.o")
        return self.folder / "gnu.o"

    def test_directives(self):
        tools.require("llvm-mc-22")
        source, peer = INPUTS / "directives.s", self.folder / "peer.o"
        for cpu in tools.CPUS:
            with self.subTest(cpu):
                ours = self.assemble(cpu, source)
                flags = ["-mattr=+m,+a,+f,+d,+c"] if cpu == "riscv64" else []
                tools.must("llvm-mc-22", f"-triple={cpu}-linux-gnu", *flags, "-filetype=obj", source, "-o", peer)
                self.assertEqual(objects.differences(ours, peer), [])
                text = self.assemble(cpu, source, "text.s", "-filetype=asm")
                self.assertEqual(objects.differences(self.assemble(cpu, text, "again.o"), ours), [])
        # It alone gives that section a size of entries.
        found = objects.differences(self.assemble("x86_64", source), self.with_gnu("x86_64", source))
        self.assertEqual([line for line in found if not line.startswith("section .init_array")], [])

    def test_expressions(self):
        rng = random.Random(1)
        ours = self.assemble("x86_64", "".join(f".quad {random_expression(rng, 4)}\n" for _ in range(1000)))
        self.assertEqual(objects.differences(ours, self.with_gnu("x86_64", self.folder / "source.s")), [])

    def test_a_program_written_by_hand_runs(self):
        for cpu in tools.CPUS:
            with self.subTest(cpu):
                tools.require_cpu(cpu)
                ours = self.assemble(cpu, f'.globl _start\n_start: {GREETINGS[cpu]}\n'
                                          '.data\ntext: .ascii "hello\\n"\nlength = . - text\n')
                tools.must(tools.gcc(cpu), "-nostdlib", "-static", ours, "-o", self.folder / "program")
                self.assertEqual(tools.output_of(cpu, self.folder / "program"), "hello\n")

    def test_what_gcc_and_clang_write_runs(self):
        source = self.folder / "compiled.s"
        tools.must("cc", INPUTS / "compiled.c", "-o", self.folder / "reference")
        wanted = tools.must(self.folder / "reference")
        for cpu in tools.CPUS:
            tools.require_cpu(cpu)
            for compiler in ([tools.gcc(cpu)], ["clang-22", f"--target={cpu}-linux-gnu"]):
                with self.subTest(compiler):
                    tools.must(*compiler, "-O2", "-g", "-S", INPUTS / "compiled.c", "-o", source)
                    tools.must(tools.gcc(cpu), self.assemble(cpu, source), "-o", self.folder / "program")
                    self.assertEqual(tools.output_of(cpu, self.folder / "program"), wanted)

    def test_a_repeated_line_means_what_it_would_alone(self):
        for cpu in tools.CPUS:
            jump = f"\t{JUMPS[cpu]}"
            lines = [f"{jump} .La", "\tnop", f"{jump} .Lb+4", ".La:", "1:", f"{jump} .Lb", f"{jump} 1b", "\tnop", "1:",
                     f"{jump} 1b", f"{jump} .La", f"{jump} .La+4", f"{jump} .", f"{jump} .", f"{jump} far",
                     ".Lb:", f"{jump} far # .La" if cpu != "aarch64" else f"{jump} far // .La", f"{jump} far",
                     ".Lv = .La", f"{jump} .Lv", ".Lv = .Lb", f"{jump} .Lv",
                     ".macro nop", "\tret", ".endm", "\tnop", ".purgem nop", "\tnop"]
            if cpu == "riscv64":
                lines += [".option norvc", "\tnop", ".option rvc", "\tnop",
                          "n = 1", "\tli a0, n", "n = 2", "\tli a0, n"]
            with self.subTest(cpu):
                # A line that has a second statement is never kept.
                alone = self.assemble(cpu, "".join(f";{line}\n" for line in lines), "alone.o")
                self.assertEqual(self.assemble(cpu, "\n".join(lines) + "\n").read_bytes(), alone.read_bytes())

    def test_files_as_editors_save_them(self):
        clean = (INPUTS / "directives.s").read_bytes()
        wanted = self.assemble("x86_64", clean).read_bytes()
        for saved in (clean.replace(b"\n", b"\r\n"), b"\xef\xbb\xbf" + clean, clean.replace(b"\t", b"    "),
                      clean.replace(b"\n", b" \t\n\n"), clean[:clean.index(b"\n\t.end\n")]):
            self.assertEqual(self.assemble("x86_64", saved).read_bytes(), wanted)
        for saved, cause in ((clean.decode().encode("utf-16"), "this is UTF-16 text"),
                             (clean.replace(b"\n", b"\r"), "carriage return alone"),
                             ("\tmovl\u00a0$1, %eax\n".encode(), "U\\+00A0"),
                             (".ascii \u201cx\u201d\n".encode(), "U\\+201C")):
            with self.assertRaisesRegex(AssertionError, cause):
                self.assemble("x86_64", saved)
