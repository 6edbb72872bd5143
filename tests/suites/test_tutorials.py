"""The tutorials' commands work, in a fresh copy of the tree, and print what the tutorials show."""
import os
import re
import unittest

from harness import tools, trees

# A command, any here-document, and then the lines that it prints.
STEP = re.compile(r"^\$ (.*<<'END'\n(?:.*\n)*?END|.*)\n((?:(?!\$ ).*\n)*)", re.M)
SEPARATOR = "-- next command --\n"


def steps_of(page):
    blocks = re.findall(r"^```console\n(.*?)^```", (tools.ROOT / "docs" / page).read_text(), re.M | re.S)
    return [step for block in blocks for step in STEP.findall(block)]


def pattern_of(shown):
    """The lines must come in order, with any others between them. Three dots stand for any text."""
    lines = [".*".join(re.escape(part.strip()) for part in line.split("...")) for line in shown.splitlines()]
    return "(?s:.*)".join(lines)


class Tutorials(unittest.TestCase):
    def follow(self, tree, page):
        steps = steps_of(page)
        self.assertGreater(len(steps), 5)
        script = "".join(f"{{ {command}\n}} 2>&1 || exit\nprintf -- '{SEPARATOR}'\n" for command, _ in steps)
        environment = trees.fresh_environment()
        # One unoptimised target keeps the build short.
        environment |= {"TARGETS": "riscv64", "CFLAGS": "-O0", "MAKEFLAGS": f"-j{os.cpu_count()}"}
        printed = tools.must("bash", "-c", script, cwd=tree, env=environment, timeout=900).split(SEPARATOR)
        for (command, shown), output in zip(steps, printed[:-1], strict=True):
            self.assertRegex(output + "\n", pattern_of(shown) or "\n", command)

    def test_tutorials(self):
        tools.require_cpu("riscv64")
        tools.require("pkg-config")
        tree = trees.copy_of_tree(tools.scratch(self))
        for page in ("adding-a-target.md", "adding-an-instruction.md", "extending.md"):
            with self.subTest(page):
                self.follow(tree, page)
