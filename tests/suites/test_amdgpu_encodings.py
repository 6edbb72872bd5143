"""AMDGPU's bytes, disassembly and object files against llvm-mc's."""
import json
import os
import random
import re
import unittest

from harness import encodings, tools
from simulator import cases
from simulator.random_cases import random_case

TRIPLE = "amdgcn-amd-amdhsa"
PROCESSOR = "-mcpu=gfx900"
LINES_EACH = int(os.environ.get("GPU_LINES", "8"))

FLOATS = [sign + size for size in ("0.5", "1.0", "2.0", "4.0") for sign in ("", "-")]
INTEGERS = [str(n) for n in range(-16, 65)]
SCALARS = [f"s{n}" for n in range(102)]
SCALAR_PAIRS = [f"s[{n}:{n + 1}]" for n in range(0, 102, 2)]
VECTORS = [f"v{n}" for n in range(256)]
VECTOR_PAIRS = [f"v[{n}:{n + 1}]" for n in range(255)]
# An operand is drawn from one of its lists, so that the short ones come up too.
CHOICES = {
    "SReg_32": [SCALARS, SCALARS, ["vcc_lo", "vcc_hi"]],
    "SReg_64": [SCALAR_PAIRS, SCALAR_PAIRS, ["vcc"]],
    "SReg_1": [SCALAR_PAIRS, ["vcc", "vcc", "exec"]],
    "VGPR_32": [VECTORS],
    "VReg_64": [VECTOR_PAIRS],
    "VS_32": [VECTORS, VECTORS, VECTORS, SCALARS, ["vcc_lo", "vcc_hi"]],
    "VS_64": [VECTOR_PAIRS, VECTOR_PAIRS, VECTOR_PAIRS, SCALAR_PAIRS, ["vcc"]],
    "inline_f16": [INTEGERS, FLOATS + ["0.15915494", "0x3c00", "0xc400"]],
    "inline_32": [INTEGERS, FLOATS + ["0.15915494", "0x3f000000", "0xc0800000", "0xfffffff0"]],
    "inline_64": [INTEGERS, FLOATS + ["0.15915494309189532", "0x3ff0000000000000"]],
    "simm16": [["0", "1", "64", "65", "4660", "65535"]],
    "flat_offset": [["", " offset:-4096", " offset:4095"], [f" offset:{n}" for n in range(-4096, 4096)]],
    "SOPPBrTarget": [["0", "4", "-1", "32767", "-32768", "65532", "70000"]],
}
# So few that two sources often have the same.
LITERALS = ["65", "-17", "0x80000000", "0x12345678"]
CHOICES["literal_32"] = [*CHOICES["inline_32"], LITERALS, LITERALS]


def choices_of(records, name):
    record = records[name]
    if "OrImmediate" not in record:
        return CHOICES[name]
    return CHOICES[record["RegClass"]["def"]] + CHOICES[record["OrImmediate"]["def"]]


def random_line(seeded, records, instruction):
    types = {name: type_["def"] for side in ("OutOperandList", "InOperandList")
             for type_, name in instruction[side]["args"]}
    return re.sub(r"\$(\w+)", lambda name: seeded.choice(seeded.choice(choices_of(records, types[name[1]]))),
                  instruction["AsmString"])


def in_decimal(text):
    """llvm-mc prints a larger number as the hexadecimal digits of its 32 bits."""
    return text and re.sub(r"0x[0-9a-f]+", lambda digits: str((int(digits[0], 16) ^ 1 << 31) - (1 << 31)), text)


class Instructions(unittest.TestCase):
    @classmethod
    def setUpClass(cls):
        cls.ours, cls.peer = encodings.both(TRIPLE, [PROCESSOR])
        records = json.loads(tools.must(tools.TDGEN, "--dump-json", tools.ROOT / "td/amdgpu/AMDGPU.td"))
        seeded = random.Random(900)
        cls.lines_of = {name: [random_line(seeded, records, records[name]) for _ in range(LINES_EACH)]
                        for name in records["!instanceof"]["Instruction"] if not records[name]["isPseudo"]}
        cls.lines = sorted({line for lines in cls.lines_of.values() for line in lines})
        cls.codes = dict(zip(cls.lines, cls.peer.assemble(cls.lines)))

    def assert_same(self, inputs, ours, theirs):
        differences = encodings.differences(inputs, ours, theirs)
        self.assertFalse(differences, "\n" + "\n".join(differences))

    def test_every_instruction(self):
        self.assertGreater(len(self.lines_of), 350)
        self.assertEqual([name for name, lines in self.lines_of.items() if not any(map(self.codes.get, lines))], [])
        self.assertIn(None, self.codes.values(), "no line is over a limit on its operands")
        self.assert_same(self.lines, self.ours.assemble(self.lines), list(self.codes.values()))

    def test_other_spellings(self):
        lines = [line.replace("_e32", "") for line in self.lines if "_e32" in line and self.codes[line]]
        lines += [line.replace(" ", "_e64 ", 1) for line in self.lines if re.match(r"v_(?!mov|\w+_e\d\d )", line)]
        lines += ["s_endpgm", "s_waitcnt 0", "v_add_f64 v[0:1], 1.0, -s[2:3]", "v_add_f64 v[0:1], v[2:3], -1.0",
                  "v_add_f64 v[0:1], v[2:3], -1", "global_load_dword v0, v[0:1], off offset:0"]
        self.assert_same(lines, self.ours.assemble(lines), self.peer.assemble(lines))

    def test_disassembly(self):
        codes = sorted(set(filter(None, self.codes.values())))
        self.assert_same(codes, self.ours.disassemble(codes), list(map(in_decimal, self.peer.disassemble(codes))))

    def test_no_changed_bit_is_overlooked(self):
        """The description has only a part of the machine, so llvm-mc knows more of these."""
        seeded = random.Random(1)
        codes = [(int.from_bytes(code, "little") ^ 1 << seeded.randrange(32)).to_bytes(4, "little")
                 for code in self.codes.values() if code and len(code) == 4]
        # A change in the second word cannot change the length.
        codes += [(int.from_bytes(code, "little") ^ 1 << seeded.randrange(32, 64)).to_bytes(8, "little")
                  for code in self.codes.values() if code and len(code) == 8]
        known = {code: text for code, text in zip(codes, self.ours.disassemble(codes)) if text}
        self.assertGreater(len(known), len(codes) // 3)
        self.assertLess(len(known), len(codes) * 9 // 10)
        # llvm-mc marks a literal that could have been inline. We print it as the constant that it is.
        theirs = {code: in_decimal(text) for code, text in zip(known, self.peer.disassemble(list(known)))
                  if "lit(" not in (text or "")}
        self.assert_same(list(theirs), [known[code] for code in theirs], list(theirs.values()))

    def test_reasons(self):
        for line, reason in [
                ("v_add_u32 v0, s1, s2", "is one register of its kind more than the instruction can read"),
                ("s_add_u32 s0, 100, 101", "is one number of its kind more"),
                ("v_add_f32 v0, 3.0, v1", "expected a register"), ("s_mov_b32 s0, symbol", "no relocation")]:
            self.assertIn(reason, tools.run(*self.ours.command, stdin=line + "\n").stderr)


class Objects(unittest.TestCase):
    def contents(self, path):
        """All that a linker or a loader takes from it."""
        header = tools.must("llvm-readelf-22", "-h", path)
        symbols = tools.must("llvm-nm-22", "-S", path)
        relocations = re.findall(r"^0\w+ +\w+ +(R_\w+) +\w+ (.*)", tools.must("llvm-readelf-22", "-r", path), re.M)
        sections = tools.must("llvm-objdump-22", "-s", "-j.text", "-j.data", "-j.rodata", path).split("\n", 3)[3]
        return [*re.findall(r"(?:ABI|ABI Version|Machine|Flags):.*", header), *symbols.splitlines(), *relocations,
                *sections.splitlines()]

    def check_assembly(self, assembly, *flags):
        """Gives what llvm-mc makes of it."""
        for tool, name in [(encodings.PEER, "peer.o"), (encodings.TDMC, "ours.o")]:
            tools.must(tool, f"-triple={TRIPLE}", PROCESSOR, *flags, "-filetype=obj", "-o", self.folder / name,
                       stdin=assembly)
        expected = self.contents(self.folder / "peer.o")
        self.assert_same_lines(self.contents(self.folder / "ours.o"), expected)
        return expected

    def assert_same_lines(self, ours, expected):
        self.assertEqual([pair for pair in zip(ours, expected) if pair[0] != pair[1]][:5], [])
        self.assertEqual(len(ours), len(expected))

    def check_ir(self, ir, level="-O2", *features):
        command = [tools.TDLLC, f"-mtriple={TRIPLE}", PROCESSOR, level, *features]
        expected = self.check_assembly(tools.must(*command, "-o", "-", stdin=ir), *features)
        tools.must(*command, "-filetype=obj", "-o", self.folder / "direct.o", stdin=ir)
        self.assert_same_lines(self.contents(self.folder / "direct.o"), expected)
        return expected

    def setUp(self):
        tools.require(encodings.PEER, "llvm-readelf-22", "llvm-nm-22", "llvm-objdump-22")
        self.folder = tools.scratch(self)

    def test_the_simulators_programs(self):
        seeded = random.Random(900)
        ir = cases.module([*cases.arithmetic_cases(), *cases.block_cases(), *cases.long_cases(),
                           *(random_case(seeded, f"random{i}") for i in range(60))])
        for level in ("-O0", "-O2"):
            with self.subTest(level):
                self.assertGreater(len(self.check_ir(ir, level)), 1000)

    def test_xnack_alignment_and_data(self):
        ir = """@n = addrspace(1) global i32 7
                @p = addrspace(1) global ptr addrspace(1) getelementptr (i8, ptr addrspace(1) @n, i64 2)
                define void @f() {\nret void\n}\ndefine void @g() align 64 {\nret void\n}\n"""
        flags = {self.check_ir(ir, "-O2", *features)[3] for features in ([], ["-mattr=+xnack"], ["-mattr=-xnack"])}
        self.assertEqual(len(flags), 3)

    def test_relocations(self):
        expected = self.check_assembly(""".section .text.other,"ax"\ns_branch near
            .data\n.globl near\nnear: .long far\n.quad far+1\n.long far-.\n.quad far-.\n""")
        self.assertEqual(sum("R_AMDGPU" in str(line) for line in expected), 5)
