"""AArch64's bits and aliases against llvm-mc, and its relocations against GNU as and ld.

AARCH64_SWEEP=100 makes the random samples that many times as large, and adds Debian's libc and libm.
"""
import functools
import json
import os
import random
import re
import unittest

from harness import encodings, tools

SWEEP = int(os.environ.get("AARCH64_SWEEP", "0"))
DESCRIPTION = tools.ROOT / "td/aarch64/AArch64.td"
INPUTS = tools.ROOT / "tests/suites/Inputs/aarch64"
NUMBER = re.compile(r"#(-?)(0x[0-9a-f]+|[\d.]+)")
# llvm-mc has names for more of these numbers.
NUMBERED = re.compile(r"sys |hint |dsb #|prfu?m #|m(rs|sr) .*S\d_")


@functools.cache
def records_of(top):
    return json.loads(tools.must(tools.TDGEN, "--dump-json", "-I", DESCRIPTION.parent, top))


def described(parent, top=DESCRIPTION):
    return {name: records_of(top)[name] for name in records_of(top)["!instanceof"][parent]}


def has_bits(record):
    return record["hasEncoding"] and any(record.get(field) for field in ("Inst", "Pieces", "AssemblesTo"))


def random_word(seeded, inst):
    """A word with the def's fixed bits. Aliases need fields that are all zeros, all ones or equal."""
    shared, fields, word = seeded.getrandbits(32), {}, 0
    for place, bit in enumerate(inst):
        if isinstance(bit, dict):
            if bit["var"] not in fields:
                fields[bit["var"]] = seeded.choice([0, -1, shared, seeded.getrandbits(32), seeded.getrandbits(32)])
            bit = fields[bit["var"]] >> bit["index"] & 1
        word |= bit << place
    return word.to_bytes(4, "little")


def in_one_notation(text):
    """llvm-mc writes some numbers in hexadecimal, and floats with eight decimals."""
    def plain(found):
        sign, digits = found.groups()
        return f"#{float(sign + digits)}" if "." in digits else f"#{int(sign + digits, 0) % 2**64}"

    return text and NUMBER.sub(plain, text.split(" //")[0])


def lines_of(name):
    return [line for line in (INPUTS / name).read_text().splitlines() if line and not line.startswith("//")]


class Instructions(unittest.TestCase):
    def setUp(self):
        self.ours, self.peer = encodings.both("aarch64-linux-gnu", ["-mattr=+crc,+aes"],
                                              ["-mattr=+crc,+aes,+pauth,+bti,+el3"])

    def check_words(self, words):
        """What tdmc decodes is what llvm-mc prints, and both assemble it alike. Gives those words."""
        decoded = {word: text for word, text in zip(words, self.ours.disassemble(words)) if text}
        theirs = dict(zip(decoded, self.peer.disassemble(list(decoded))))
        self.assertEqual([text for word, text in decoded.items() if not theirs[word]], [])
        named = [word for word, text in decoded.items() if not NUMBERED.match(text)]
        self.assertEqual(encodings.differences(named, [in_one_notation(decoded[word]) for word in named],
                                               [in_one_notation(theirs[word]) for word in named]), [])

        # llvm-mc refuses the pairs of equal registers whose effect is unpredictable. And a mask can have
        # several encodings, so the word that comes back need not be the one that was decoded.
        texts = list(decoded.values())
        expected = [code or word for word, code in zip(decoded, self.peer.assemble(texts))]
        self.assertEqual(encodings.differences(texts, self.ours.assemble(texts), expected), [])
        return decoded.keys()

    def test_every_def(self):
        seeded = random.Random(1)
        samples = {name: [random_word(seeded, record["Inst"]) for _ in range(16 * (SWEEP or 1))]
                   for name, record in described("Instruction").items() if "Inst" in record}
        self.assertGreater(len(samples), 500)
        decoded = self.check_words(sorted({word for words in samples.values() for word in words}))
        self.assertEqual([name for name, words in samples.items() if decoded.isdisjoint(words)], [])

    def test_random_words(self):
        seeded = random.Random(2)
        words = [seeded.randbytes(4) for _ in range(3000 * (SWEEP or 1))]
        self.assertGreater(len(self.check_words(words)), len(words) / 4)

    def test_every_mask_and_bit_field(self):
        starts = {"and w": 0x12000020, "and x": 0x92000020, "orr w": 0x320003e0, "orr x": 0xb20003e0,
                  "sbfm w": 0x13000020, "sbfm x": 0x93000020, "bfm w": 0x33000020, "bfm x": 0xb3000020,
                  "ubfm w": 0x53000020, "ubfm x": 0xd3000020}
        words = [(start | fields << 10).to_bytes(4, "little") for start in starts.values()
                 for fields in range(0, 1 << 13, 1 if SWEEP else 37)]
        valid = {word for word, text in zip(words, self.peer.disassemble(words)) if text}
        self.assertEqual(self.check_words(words) ^ valid, set())

    def test_other_ways_to_write_them(self):
        lines = lines_of("accepted.s")
        expected = self.peer.assemble(lines)
        self.assertEqual([line for line, code in zip(lines, expected) if not code], [])
        self.assertEqual(encodings.differences(lines, self.ours.assemble(lines), expected), [])

    def test_lines_that_are_no_instruction(self):
        lines = lines_of("refused.s")
        for tool in (self.peer, self.ours):
            self.assertEqual([line for line, code in zip(lines, tool.assemble(lines)) if code is not None], [])

    def test_every_instruction_has_bits(self):
        self.assertEqual([name for name, record in described("I").items() if not has_bits(record)], [])

    def test_a_family_without_an_opcode_has_none(self):
        top = INPUTS / "Families.td"
        tools.must(tools.TDGEN, "--check", "-I", DESCRIPTION.parent, top)
        added = {name: record for name, record in described("I", top).items() if name not in described("I")}
        self.assertGreater(len(added), 50)
        self.assertEqual([name for name, record in added.items() if has_bits(record)], [])

    @unittest.skipUnless(SWEEP, "set AARCH64_SWEEP")
    def test_libc(self):
        dump = tools.must("llvm-objdump-22", "-d", "-j", ".text",
                          *(f"/usr/aarch64-linux-gnu/lib/{name}.so.6" for name in ("libc", "libm")))
        words = sorted({bytes.fromhex(word)[::-1] for word in re.findall(r"^ *\w+: (\w{8}) ", dump, re.M)})
        self.assertGreater(len(self.check_words(words)), 0.9 * len(words))


def code_of(path):
    return tools.must("aarch64-linux-gnu-objdump", "-dr", path).split("section .text")[1].splitlines()


class Objects(unittest.TestCase):
    def setUp(self):
        tools.require_cpu("aarch64")
        self.folder = tools.scratch(self)
        self.source = (INPUTS / "relocations.s").read_text()

    def objects_of(self, source):
        """tdmc's, and that of GNU as."""
        ours, theirs = self.folder / "ours.o", self.folder / "theirs.o"
        tools.must(encodings.TDMC, "-triple=aarch64", "-filetype=obj", "-o", ours, stdin=source)
        tools.must("aarch64-linux-gnu-as", "-o", theirs, stdin=source)
        return ours, theirs

    def test_each_modifier_gives_its_relocation(self):
        ours, theirs = map(code_of, self.objects_of(self.source))
        self.assertEqual(ours, theirs)
        unused = described("ELFRelocation").keys() - set(re.findall(r"R_AARCH64_\w+", " ".join(ours)))
        # GNU as has no way to write these.
        self.assertEqual(unused, {"R_AARCH64_NONE", "R_AARCH64_PLT32", "R_AARCH64_GOTPCREL32",
                                  "R_AARCH64_TLSLE_LDST128_TPREL_LO12_NC"})

    def test_a_shift_that_contradicts_its_modifier(self):
        done = tools.run(encodings.TDMC, "-triple=aarch64", stdin="movk x0, #:abs_g1_nc:s, lsl #32\n")
        self.assertIn("cannot encode these operands together", done.stderr)

    def test_what_the_compiler_renames(self):
        source = (INPUTS / "renamed.mir").read_text()
        self.assertEqual([name for name, record in described("I").items()
                          if record["isCodeGenOnly"] and not re.search(rf"\b{name}\b", source)], [])
        compile_ = [tools.TDLLC, "-mtriple=aarch64", "-x", "mir", "-start-after=branch-relaxation"]
        tools.must(*compile_, "-filetype=obj", "-o", self.folder / "direct.o", stdin=source)
        _, theirs = self.objects_of(tools.must(*compile_, stdin=source))
        self.assertEqual(code_of(self.folder / "direct.o"), code_of(theirs))

    def test_formulas_give_what_a_linker_does(self):
        tools.require("ld.lld-22")
        source = self.source.split("//--- linked")[0] + "\t.zero 0x1235\n\t.align 4\nnear:\ndatum:\n\t.word 0\n"
        flat, linked = self.folder / "flat", self.folder / "linked"
        tools.must(encodings.TDMC, "-triple=aarch64", "-filetype=bin", "-o", flat, stdin=source)
        tools.must("ld.lld-22", "--no-relax", "--image-base=0", "-Ttext=0", "--oformat=binary",
                   self.objects_of(source)[1], "-o", linked)
        self.assertEqual(flat.read_bytes()[:200].hex(" ", 4), linked.read_bytes()[:200].hex(" ", 4))
