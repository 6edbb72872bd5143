"""Flat binaries beside GNU ld's, and listings beside llvm-objdump's, from other compilers' objects."""
import re
import unittest

from harness import tools
from harness.encodings import TDMC

SOURCE = tools.ROOT / "tests/suites/Inputs/freestanding.c"
ADDRESS = 0x20345000
# The loader's layout. Its sections keep the file's order, and so do those of one pattern here.
SCRIPT = f"""SECTIONS {{
  . = {ADDRESS:#x};
  .image : {{ *(.text*) *(.rodata* .srodata* .data.rel.ro*) *(.data* .sdata*) }} =0
  .zeros : {{ *(.bss* .sbss*) }}
  /DISCARD/ : {{ *(.eh_frame .note*) }}
}}"""
CALLER = r"""
#include <stdio.h>
int entry(int);
extern char flat[];
__asm__(".section .flat, \"awx\"\nflat: .incbin \"flat.bin\"\n.skip 4096\n.text");
int main(void) { printf("%d %d", entry(9), ((int (*)(int))(flat + OFFSET))(9)); }
"""


def outline(listing):
    """Headings, each instruction's address, each branch's target, and relocations."""
    # The peer also shows private labels, and works out the addresses of data.
    listing = re.sub(r" # .*|(?<=adrp).*|\*ABS\*", "", listing)
    return {"headings": re.findall(r"^(\w+ <(?!\.L).*>):$", listing, re.M),
            "instructions": re.findall(r"^ +(\w+): [0-9a-f]{2}", listing, re.M),
            "targets": re.findall(r"^ +(\w+): .*\b(0x\w+) <", listing, re.M),
            "relocations": re.findall(r"\t0*(\w+): +(R_\w+)[\t ]?(.*)", listing)}


class Loader(unittest.TestCase):
    def setUp(self):
        self.folder = tools.scratch(self)

    def compile(self, cpu, *flags):
        tools.require_cpu(cpu)
        tools.must(tools.gcc(cpu), "-O2", "-fno-merge-constants", *flags, "-c", SOURCE, "-o", self.folder / "a.o")
        return self.folder / "a.o"

    def assemble(self, cpu, text):
        tools.require("llvm-mc-22")
        tools.must("llvm-mc-22", f"-triple={cpu}", "-filetype=obj", "-o", self.folder / "a.o", stdin=text)
        return self.folder / "a.o"

    def flatten(self, path, address=ADDRESS, run=tools.must):
        return run(TDMC, "-filetype=bin", f"-base-address={address:#x}", path, "-o", self.folder / "flat.bin")

    def test_flat_binaries_equal_the_linkers(self):
        (self.folder / "script").write_text(SCRIPT)
        others = {"aarch64": ["-mcmodel=large", "-mcmodel=tiny"], "x86_64": ["-mcmodel=large"],
                  "riscv64": ["-mcmodel=medany"]}
        for cpu in tools.CPUS:
            for flag in ["-fno-pic", *others[cpu]]:
                with self.subTest(cpu=cpu, flag=flag):
                    # A linker would delete the padding that relaxable code has before an aligned place.
                    path = self.compile(cpu, "-fno-pic", flag, *["-mno-relax"] * (cpu == "riscv64"))
                    self.flatten(path)
                    tools.must(f"{cpu}-linux-gnu-ld", "-T", "script", "a.o", "-o", "linked", cwd=self.folder)
                    tools.must(f"{cpu}-linux-gnu-objcopy", "-Obinary", "linked", "peer.bin", cwd=self.folder)
                    self.assertEqual((self.folder / "flat.bin").read_bytes().hex(" ", 16),
                                     (self.folder / "peer.bin").read_bytes().hex(" ", 16))

    def test_a_flat_binary_with_a_table_of_addresses_runs(self):
        (self.folder / "caller.c").write_text(CALLER)
        for cpu in tools.CPUS:
            with self.subTest(cpu):
                path = self.compile(cpu, "-fPIC")
                self.assertIn("GOT", tools.must(TDMC, path))
                self.flatten(path)
                offset = re.search(r"(\w+) T entry", tools.must("llvm-nm-22", path))[1]
                tools.must(tools.gcc(cpu), "-no-pie", f"-DOFFSET=0x{offset}", "caller.c", "a.o",
                           f"-Wl,--section-start=.flat={ADDRESS:#x}", cwd=self.folder)
                linked, flat = tools.output_of(cpu, self.folder / "a.out").split()
                self.assertEqual(flat, linked)

    def test_what_a_flat_binary_cannot_hold(self):
        for text, address, message in [
                ("f: nop\ncall gone\n.size f, 6", 0, "a.o: error: in 'f', at .text+0x2: undefined symbol 'gone'"),
                ("x: .long x", 1 << 32, "at .text+0x0: R_X86_64_32 for '.text' comes to 0x100000000, which is out"),
                (".globl x\nx: .long x@SIZE", 0, "'x' has a relocation of type 32, for which"),
                (".globl x\nx: .quad x@GOTOFF", 0, "R_X86_64_GOTOFF64 for 'x' can be applied only by a linker"),
                (".section .tdata\n.byte 1", 0, "section '.tdata' holds thread-local variables"),
                (".p2align 4\nnop", 8, "0x8 is not aligned as the first section asks; 0x10 would do"),
                (".type x, @gnu_indirect_function\nx: ret", 0, "'x' is an ifunc")]:
            with self.subTest(text):
                done = self.flatten(self.assemble("x86_64", text), address, tools.run)
                self.assertIn(message, done.stderr)
                self.assertEqual((done.returncode, (self.folder / "flat.bin").exists()), (1, False))

    def test_listings_agree_with_llvm_objdump(self):
        for cpu in tools.CPUS:
            path = self.compile(cpu, "-fPIC")
            tools.must(tools.gcc(cpu), "-shared", "-nostdlib", "-Wl,-Bsymbolic", "a.o", "-o", "a.so", cwd=self.folder)
            for file in (path, self.folder / "a.so"):
                with self.subTest(cpu=cpu, file=file.name):
                    ours = tools.must(TDMC, file)
                    self.assertNotIn("<unknown>", ours)
                    self.assertEqual([kind for kind, found in outline(ours).items() if not found],
                                     [] if file == path else ["relocations"])
                    self.assertEqual(outline(ours), outline(tools.must("llvm-objdump-22", "-drz", file)))

    def test_a_listing_in_full(self):
        path = self.assemble("aarch64", '"f\x1b[2J\u009b": b 1f\n.word 0x11223344\n1: .inst 0xffffffff\n'
                                        "bl far+8\ng: cbz x0, 1b\n.byte 5")
        self.assertEqual(re.sub("[ \t]+", " ", tools.must(TDMC, path)), r"""
Disassembly of section .text:

0000000000000000 <f\x1b[2J\xc2\x9b>:
 0: 02 00 00 14 b 0x8 <f\x1b[2J\xc2\x9b+0x8>
 4: 44 33 22 11 .4byte 0x11223344
 8: ff ff ff ff <unknown>
 c: 00 00 00 94 bl 0xc <f\x1b[2J\xc2\x9b+0xc>
 c: R_AARCH64_CALL26 far+0x8

0000000000000010 <g>:
 10: c0 ff ff b4 cbz x0, 0x8 <f\x1b[2J\xc2\x9b+0x8>
 14: 05 .byte 0x5
""")

    def test_a_program_without_sections_is_listed_by_its_segments(self):
        self.assemble("x86_64", ".globl _start\n_start: 1: jmp 1b")
        tools.must("x86_64-linux-gnu-ld", "-Ttext=0x500000", "a.o", cwd=self.folder)
        tools.must("llvm-objcopy-22", "--strip-sections", "a.out", cwd=self.folder)
        self.assertRegex(tools.must(TDMC, self.folder / "a.out"),
                         r"segment at 0x500000:\n\n +500000: eb fe\s+jmp\s+0x500000\n$")
