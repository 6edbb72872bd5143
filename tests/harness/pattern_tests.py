"""tdtest with this build's tools, for the targets in td/: `make test-target T=NAME`."""
import re
import sys
from pathlib import Path

if __name__ == "__main__":
    sys.path[0] = str(Path(__file__).resolve().parents[1])

from harness import tools

sys.path.append(str(tools.ROOT / "tdgen/testgen"))
import tdtest

INCLUDE = tools.ROOT / "backend/include"


def description_of(target: str) -> Path:
    for path in sorted((tools.ROOT / "td" / target).glob("*.td")):
        if re.search(r"^def +\w+ *: *Target\b", path.read_text(), re.M):
            return path
    raise SystemExit(f"td/{target} holds no description; use `make test-target T=NAME`")


def test_target(cpu: str, folder: Path, description: Path | None = None,
                tdllc: Path = tools.TDLLC) -> tdtest.Report:
    machine = tdtest.Machine(f"{cpu}-linux-gnu", tools.runner(cpu), tools.missing_routines(cpu))
    return tdtest.test_description(tdtest.Tools(tools.TDGEN, tdllc, INCLUDE),
                                   description or description_of(cpu), machine, folder)


if __name__ == "__main__":
    target, *options = sys.argv[1:]
    sys.exit(tdtest.main([str(description_of(target).relative_to(tools.ROOT)), f"--tdgen={tools.TDGEN}",
                          f"--tdllc={tools.TDLLC}", f"--include={INCLUDE}", *options,
                          *(f"--link={path}" for path in tools.missing_routines(target))]))
