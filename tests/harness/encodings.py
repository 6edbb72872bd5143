"""Holds tdmc against llvm-mc-22, for any target: lines to bytes, and bytes to lines.

    ours, peer = encodings.both("aarch64-linux-gnu", peer_flags=["-mattr=+all"])
    self.assertEqual(encodings.differences(lines, ours.assemble(lines), peer.assemble(lines)), [])
"""
import re
from collections.abc import Sequence
from dataclasses import dataclass

from harness import tools

PEER = "llvm-mc-22"
TDMC = tools.BUILD / "tdmc"

MARK = "line_number_"
ENCODING = re.compile(r"(?://|#|;) encoding: \[(.*)\]")
SHOWN = re.compile(r"^\s*(\S.*?)\s*" + ENCODING.pattern, re.M)
# llvm-mc only warns of bytes that are no instruction. It warns of undefined ones too, but shows those.
REFUSAL = re.compile(r"^[^:\n]*:(\d+):\d+: (?:error|warning: (?!potentially))", re.M)


def bytes_shown(listed: str) -> bytes:
    if not re.fullmatch(r"(0x[0-9a-f]{2},?)*", listed):
        raise ValueError(f"[{listed}] needs a relocation")
    return bytes.fromhex(listed.replace("0x", "").replace(",", ""))


@dataclass
class MachineCodeTool:
    """tdmc or llvm-mc, with its flags. Each method gives one result for each input: None if it is refused."""
    command: list[tools.Argument]

    def assemble(self, lines: Sequence[str]) -> list[bytes | None]:
        """All the bytes of each line, which may be a macro. No line may need a relocation."""
        output, accepted = self._output_of([f"{MARK}{number}: {line}" for number, line in enumerate(lines)])
        codes = [b"".join(map(bytes_shown, ENCODING.findall(part)))
                 for part in re.split(rf"^{MARK}\d+:", output, flags=re.M)[1:]]
        found = dict(zip(accepted, codes, strict=True))
        return [found.get(number) for number in range(len(lines))]

    def disassemble(self, codes: Sequence[bytes], *flags: str) -> list[str | None]:
        """The text of each, with single spaces. None of them may hold more than one instruction."""
        groups = [f"[{','.join(f'{byte:#04x}' for byte in code)}]" for code in codes]
        output, accepted = self._output_of(groups, "--disassemble", *flags)
        found = dict(zip(accepted, (" ".join(text.split()) for text, _ in SHOWN.findall(output)), strict=True))
        return [found.get(number) for number in range(len(codes))]

    def _output_of(self, lines: list[str], *flags: str) -> tuple[str, list[int]]:
        """The output for the lines that the tool accepts, and their places in the list."""
        accepted = list(range(len(lines)))
        while True:
            done = tools.run(*self.command, "-show-encoding", *flags,
                             stdin="".join(f"{lines[number]}\n" for number in accepted))
            refused = {int(number) for number in REFUSAL.findall(done.stderr)}
            if not refused:
                if done.returncode:
                    raise AssertionError(f"{' '.join(done.args)} exited {done.returncode}\n{done.stderr[-3000:]}")
                return done.stdout, accepted
            accepted = [number for line, number in enumerate(accepted, 1) if line not in refused]


def both(triple: str, flags: Sequence[str] = (),
         peer_flags: Sequence[str] | None = None) -> tuple[MachineCodeTool, MachineCodeTool]:
    """tdmc and llvm-mc. The second takes `flags` too, unless it has its own."""
    tools.require(PEER)
    return (MachineCodeTool([TDMC, f"-triple={triple}", *flags]),
            MachineCodeTool([PEER, f"-triple={triple}", *(flags if peer_flags is None else peer_flags)]))


def differences(inputs: Sequence[str | bytes], ours: Sequence[str | bytes | None],
                theirs: Sequence[str | bytes | None], limit: int = 20) -> list[str]:
    """A line for each of the first inputs whose two results differ."""
    def shown(value: str | bytes | None) -> str:
        return f"[{value.hex(' ')}]" if isinstance(value, bytes) else value or "refused"

    return [f"{shown(given)}: {shown(one)}, but should be {shown(other)}"
            for given, one, other in zip(inputs, ours, theirs, strict=True) if one != other][:limit]
