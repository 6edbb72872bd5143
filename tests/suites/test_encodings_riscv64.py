"""RISC-V's bits, aliases and relocations, held against llvm-mc, the linker and the compilers.

RISCV_WORDS is the number of random words, and RISCV_SEED picks them.
"""
import itertools
import os
import random
import re
import unittest

from harness import encodings, programs, tools

WORDS = int(os.environ.get("RISCV_WORDS", "5000"))
SEED = int(os.environ.get("RISCV_SEED", "1"))
TRIPLE = "riscv64-linux-gnu"
GC = "-mattr=+m,+a,+f,+d,+c"
GCB = GC + ",+zba,+zbb,+zbc,+zbs,+zicond"
INPUTS = tools.ROOT / "tests/suites/Inputs/riscv64"

OPCODES = [major << 2 | 3 for major in range(32) if major & 7 != 7]
CROWDED = OP_IMM, OP_IMM_32, AMO, OP, OP_32, OP_FP = [0x13, 0x1b, 0x2f, 0x33, 0x3b, 0x53]
SYSTEM = 0x73
PRIVILEGED = re.compile(r"dret|mnret")
# Without aliases llvm-mc spells this out. It is the usual mode but for the conversions that are exact.
USUAL_ROUNDING = re.compile(r"^(?!fcvt\.d\.[sw])(.*), dyn$")


def random_word(rng):
    """Most instructions fix some fields at small numbers, which uniform bits would seldom give."""
    def field(bits, *likely):
        return rng.choice(likely) if rng.random() < 0.6 else rng.getrandbits(bits)

    opcode = rng.choice(OPCODES + 3 * [*CROWDED, SYSTEM])
    funct7 = field(7, 0, 0, 1, 4, 5, 0x10, 0x14, 0x20, 0x21, 0x30, 0x35, 0x41, 0x60, 0x61, 0x70, 0x7f)
    if opcode == SYSTEM:
        # Only the registers of user mode have names here.
        funct7 &= ~0b0011000
    word = (funct7 << 25 | field(5, 0, 1, 2, 3, 7, 24, 31) << 20 | field(5, 0, 1, 2) << 15 |
            rng.getrandbits(3) << 12 | field(5, 0, 1, 2) << 7 | opcode)
    return word.to_bytes(4, "little")


def words_of_every_kind():
    """But for those without operands, which spellings.s has."""
    for opcode, funct3 in itertools.product(OPCODES, range(8)):
        for funct7 in range(128) if opcode in CROWDED else [0, 1]:
            for rs2 in {OP_IMM: [0, 1, 2, 4, 5, 7, 24], OP_IMM_32: range(3), OP_FP: range(4)}.get(opcode, [0]):
                yield (funct7 << 25 | rs2 << 20 | 21 << 15 | funct3 << 12 | 10 << 7 | opcode).to_bytes(4, "little")


def compressible_lines():
    """Long instructions at the edges of what their short forms hold, and beyond."""
    registers = ["zero", "ra", "sp", "t2", "s0", "a5", "a6"]
    numbers = [-528, -512, -33, -32, -16, 0, 1, 4, 16, 31, 32, 124, 128, 248, 252, 256, 496, 504, 512, 1020, 1024]
    for one, other in itertools.product(registers, repeat=2):
        for mnemonic in ["add", "addw", "sub", "subw", "and", "or", "xor"]:
            yield from (f"{mnemonic} {one}, {other}, {third}" for third in registers)
        for number in numbers:
            yield from (f"{mnemonic} {one}, {other}, {number}" for mnemonic in ["addi", "addiw", "andi"])
            yield from (f"{mnemonic} {one}, {number}({other})" for mnemonic in ["lw", "ld", "sw", "sd"])
        yield from (f"{mnemonic} {one}, {other}, {amount}" for mnemonic in ["slli", "srli", "srai"]
                    for amount in [0, 1, 63])
        yield from (f"{mnemonic} {one}, {other}, {distance}" for mnemonic in ["beq", "bne"]
                    for distance in [-258, -256, 254, 256])
        yield from (f"jalr {one}, {offset}({other})" for offset in [0, 2])
    for one in registers:
        yield from (f"lui {one}, {upper}" for upper in [0, 1, 31, 32, 0xfffdf, 0xfffe0, 0xfffff])
        yield from (f"jal {one}, {distance}" for distance in [-2050, -2048, 2046, 2048])
        yield from (f"{mnemonic} {data}, {number}({one})" for mnemonic in ["fld", "fsd", "flw"]
                    for data in ["ft7", "fs0", "fa5", "fa6"] for number in numbers)


def lines_of(name):
    return [line for line in (INPUTS / name).read_text().splitlines() if line and not line.startswith("#")]


class Instructions(unittest.TestCase):
    maxDiff = None

    def setUp(self):
        self.ours, self.peer = encodings.both(TRIPLE, [GCB])

    def assert_assembled_alike(self, lines):
        expected = self.peer.assemble(lines)
        self.assertEqual([line for line, code in zip(lines, expected) if code is None], [])
        self.assertEqual(encodings.differences(lines, self.ours.assemble(lines), expected), [])

    def check_both_ways(self, codes):
        """Gives the mnemonics that the codes have."""
        for flags in [(), ("-M", "no-aliases")]:
            expected = [None if not text or PRIVILEGED.match(text) else USUAL_ROUNDING.sub(r"\1", text)
                        for text in self.peer.disassemble(codes, *flags)]
            self.assertEqual(encodings.differences(codes, self.ours.disassemble(codes, *flags), expected), [])
            self.assert_assembled_alike([text for text in expected if text])
        return {text.split()[0] for text in expected if text}

    def test_every_halfword(self):
        halfwords = [half.to_bytes(2, "little") for half in range(1 << 16) if half & 3 != 3]
        self.assertEqual(len(self.check_both_ways(halfwords)), 38)

    def test_random_words(self):
        rng = random.Random(SEED)
        self.assertGreater(len(self.check_both_ways([random_word(rng) for _ in range(WORDS)])), 100)

    def test_one_of_each_instruction(self):
        grid = list(words_of_every_kind())
        found = {text.split()[0]: word for word, text in zip(grid, self.peer.disassemble(grid, "-M", "no-aliases"))
                 if text}
        self.assertEqual(len(self.check_both_ways(list(found.values()))), 263)

    def test_the_privileged_csrs_with_names(self):
        traps = [mode + name for mode in "sm" for name in "status ie tvec counteren scratch epc cause tval ip".split()]
        others = "satp misa medeleg mideleg pmpcfg0 pmpaddr0 mcycle minstret mhartid".split()
        self.assert_assembled_alike([f"csrr a0, {name}" for name in traps + others] +
                                    ["mret", "sret", "wfi", "sfence.vma", "sfence.vma a0", "sfence.vma a0, a1"])

    def test_every_user_csr(self):
        self.check_both_ways([(csr << 20 | 0x5b573).to_bytes(4, "little") for csr in range(4096) if not csr & 0x300])

    def test_what_is_compressed(self):
        self.assert_assembled_alike(list(compressible_lines()))

    def test_other_spellings(self):
        for features in [GCB, "-mattr=+m,+a,+f,+d,-c"]:
            with self.subTest(features):
                self.ours, self.peer = encodings.both(TRIPLE, [features], [features + ",+zihintpause"])
                self.assert_assembled_alike(lines_of("spellings.s"))

    def test_the_attribute_chooses_the_extensions(self):
        for architecture in ["rv64g", "rv64gc", "rv64imafd_zicsr", "rv64gcb", "rv64i2p1_m2p0_c2p0_zbb1p0", "rv64g_zba"]:
            with self.subTest(architecture):
                self.assert_assembled_alike([f'.attribute arch, "{architecture}"', "nop", "zext.w a0, a1",
                                             "sext.b a0, a1"])
        self.assertEqual(self.ours.assemble(['.attribute 5, "rv32gc"', '.attribute arch, "rv64e"']), [None, None])

    def test_what_is_refused(self):
        lines = lines_of("refused.s")
        for tool in (self.peer, self.ours):
            self.assertEqual(encodings.differences(lines, tool.assemble(lines), [None] * len(lines)), [])

    def test_why_a_macro_is_refused(self):
        errors = tools.run(*self.ours.command, stdin="lw a0, 8\ncall %lo(f)\n").stderr
        self.assertRegex(errors, r"1:8: error: .* must be a symbol\n")
        self.assertIn("2:6: error: the macro adds its own modifier", errors)


class Objects(unittest.TestCase):
    maxDiff = None

    def setUp(self):
        tools.require(encodings.PEER, "llvm-objdump-22", "ld.lld-22")
        tools.require_cpu("riscv64")
        self.folder = tools.scratch(self)

    def object_from(self, assembler, source, name="code.o"):
        tools.must(assembler, f"-triple={TRIPLE}", GC, "-filetype=obj", source, "-o", self.folder / name)
        return self.folder / name

    def test_macros_and_modifiers(self):
        def listing(assembler):
            dump = tools.must("llvm-objdump-22", "-dr", "-" + GCB,
                              self.object_from(assembler, INPUTS / "symbols.s"))
            # Each assembler has its own names for the labels within macros.
            return [re.sub(r"\.L.*| <.*", "", line) for line in dump.splitlines() if line.startswith((" ", "\t"))]

        expected = listing(encodings.PEER)
        self.assertGreater(len(set(re.findall(r"R_RISCV_\w+", "".join(expected)))), 14)
        self.assertEqual(listing(encodings.TDMC), expected)

    def test_formulas_give_what_the_linker_does(self):
        source, ours, theirs = INPUTS / "linked.s", self.folder / "ours.bin", self.folder / "theirs.bin"
        # At the second address the lower parts are negative.
        for address in ["0x10000", "0x7ff00800"]:
            tools.must(encodings.TDMC, f"-triple={TRIPLE}", "-filetype=bin", f"-base-address={address}",
                       source, "-o", ours)
            tools.must("ld.lld-22", "--image-base=0", f"-Ttext={address}", "--oformat=binary", "-e", "start",
                       self.object_from(encodings.PEER, source), "-o", theirs)
            self.assertEqual(ours.read_bytes().hex(" ", -4).split(), theirs.read_bytes().hex(" ", -4).split())

    def test_branches_around_the_end_of_their_reach(self):
        rng, source = random.Random(SEED), self.folder / "branches.s"
        branches = ["beqz a0,", "bne a0, a6,", "bgeu a0, a1,", "j"]
        # With these gaps, a branch reaches about 120 labels either way.
        source.write_text("".join(f".L{n}: {rng.choice(branches)} .L{(n + rng.randrange(-130, 130)) % 600}\n"
                                  f".fill {rng.randrange(30)}, 2, 1\n" for n in range(600)))
        ours, theirs = (tools.must("llvm-objdump-22", "-s", "-j", ".text", self.object_from(assembler, source))
                        for assembler in (encodings.TDMC, encodings.PEER))
        self.assertEqual(ours.splitlines(), theirs.splitlines())

    def test_the_compilers_assembly_runs(self):
        tools.require(programs.LIBRARIES["lexer"])
        source, assembly = tools.ROOT / "tests/programs/real/lexer.c", self.folder / "lexer.s"
        for compiler in [[tools.gcc("riscv64")], ["clang-22", f"--target={TRIPLE}", "-fno-addrsig"]]:
            with self.subTest(compiler[0]):
                tools.must(*compiler, "-march=rv64gc_zba_zbb", "-O1", "-w", "-idirafter", "/usr/include/stb", "-S",
                           source, "-o", assembly)
                ours, theirs = (tools.output_of("riscv64", tools.link("riscv64", self.folder / "lexer",
                                                                      self.object_from(assembler, assembly)))
                                for assembler in (encodings.TDMC, encodings.PEER))
                self.assertTrue(theirs)
                self.assertEqual(ours, theirs)
