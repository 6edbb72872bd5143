"""Where other projects' .td files are, and the arguments that read them."""
import os
from pathlib import Path

from harness import tools

INSTALLED = tools.LLVM / "include"


def installed_files() -> list[Path]:
    """Those of Debian's llvm-22-dev and libmlir-22-dev."""
    tools.require(INSTALLED / "llvm/Target/Target.td", INSTALLED / "mlir/IR/OpBase.td")
    return sorted(path for project in ("llvm", "mlir") for path in (INSTALLED / project).rglob("*.td"))


def installed_arguments(path: Path) -> list[tools.Argument]:
    return ["-I", INSTALLED, "-I", path.parent, path]


def llvm_targets() -> dict[str, list[tools.Argument]]:
    """By name. Empty unless LLVM_SRC names the llvm/ folder of a source tree."""
    if not os.environ.get("LLVM_SRC"):
        return {}
    root = Path(os.environ["LLVM_SRC"])
    return {folder.name: ["-I", root / "include", "-I", folder, "-I", folder.parent,
                          folder / ("PPC.td" if folder.name == "PowerPC" else f"{folder.name}.td")]
            for folder in sorted((root / "lib/Target").iterdir()) if folder.is_dir()}
