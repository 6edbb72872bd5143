"""The real programs: drivers in tests/programs/real for C libraries from Debian's packages."""
from pathlib import Path

from harness import tools

LIBRARIES = {
    "codes": "/usr/share/doc/zlib1g-dev/examples/enough.c",
    "duktape": "/usr/share/duktape/duktape.c",
    "hashes": "/usr/include/xxhash.h",
    "images": "/usr/include/stb/stb_image.h",
    "lexer": "/usr/include/stb/stb_c_lexer.h",
}
NAMES = list(LIBRARIES)
LARGE = ["duktape", "images"]
SCALAR = ["-fno-vectorize", "-fno-slp-vectorize"]


def to_ir(cpu: str, name: str, folder: Path, *flags: str) -> Path:
    tools.require_cpu(cpu)
    tools.require(LIBRARIES[name])
    source = tools.ROOT / "tests/programs/real" / f"{name}.c"
    # After the system's folders, so that a cross build keeps its own C library's headers.
    includes: list[tools.Argument] = ["-idirafter", Path(LIBRARIES[name]).parent]
    return tools.to_ir(cpu, source, folder / f"{name}.ll", *includes, *flags)
