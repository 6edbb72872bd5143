"""resave.py HOW FROM TO: writes a file as another editor would."""
import sys
from pathlib import Path

how, source, destination = sys.argv[1:]
text = Path(source).read_text(encoding="utf-8")
Path(destination).write_bytes({
    "cr": text.replace("\n", "\r").encode(),
    "crlf": text.replace("\n", "\r\n").encode(),
    "marked": text.encode("utf-8-sig"),
    "tabs": text.replace(" ", "\t").encode(),
    "unended": text.rstrip().encode(),
    "utf-16": text.encode("utf-16"),
}[how])
