"""run_assembly.py CPU FILE...: links the files with gcc, which takes flags too, and runs the program."""
import subprocess
import sys
import tempfile
from pathlib import Path

sys.path[0] = str(Path(__file__).resolve().parents[1])
from harness.tools import link, runner

with tempfile.TemporaryDirectory() as folder:
    cpu = sys.argv[1]
    sys.exit(subprocess.call([*runner(cpu), link(cpu, Path(folder) / "program", *sys.argv[2:])]))
