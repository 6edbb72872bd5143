"""Copies of this tree, for tests that run make and may change or break what they build."""
import os
import shutil
from pathlib import Path

from harness import tools

# Variables that the make which runs the tests may have put in the environment.
INHERITED = ("BUILD", "GENERATED", "CFLAGS", "FILES", "FILTER", "MAKEFLAGS", "PREFIX", "TARGETS", "V", "WERROR")


def copy_of_tree(folder: Path) -> Path:
    """Without the history, and without anything that was built."""
    left_out = {tools.ROOT / ".git", tools.ROOT / "build", tools.BUILD, *(tools.ROOT / "generated").glob("*.c")}
    tree = folder / "tdgen"
    shutil.copytree(tools.ROOT, tree, ignore=lambda at, names: [name for name in names if Path(at, name) in left_out])
    return tree


def fresh_environment() -> dict[str, str]:
    return {name: value for name, value in os.environ.items() if name not in INHERITED}
