"""Tests that call the description's intrinsics. clang is their reference only if it knows those too."""
import re
from collections.abc import Callable
from pathlib import Path

from tdtesting.job import Job
from tdtesting.machine import must

FUNCTION = re.compile(r"^(define [^@\n]*@(\w+)[^\n]*\{\n)(.*?)^\}\n", re.M | re.S)
DECLARATION = re.compile(r"^(declare [^@\n]*@([\w.]+).*) ; of the description$", re.M)
FEATURES = re.compile(r'"target-features"="([^"]*)"')


class Intrinsics:
    """Those of one file of tests."""

    def __init__(self, job: Job, ir: Path) -> None:
        self.job = job
        self.ir = ir
        declarations = {name: line for line, name in DECLARATION.findall(ir.read_text())}
        self.called = {function[2]: sorted(declarations.keys() & set(re.findall(r"@([\w.]+)", function[3])))
                       for function in FUNCTION.finditer(ir.read_text())}
        self.known: set[str] = set()
        self.baseline = ""
        if declarations and job.tools.clang_knows(job.machine):
            # It gives attributes to the intrinsics that it knows.
            self.known = set(re.findall(r"^declare .*@([\w.]+)\(.*\) #\d+$",
                                        self.through_clang("ir", "\n".join(declarations.values())), re.M))
            plain = self.through_clang("c", "void f(void) {}")
            self.baseline = "".join(f"{listed}," for listed in FEATURES.findall(plain))

    def through_clang(self, language: str, text: str) -> str:
        probe = self.ir.with_suffix(".probe")
        probe.write_text(text)
        return must(*self.job.tools.compiler_for(self.job.machine), "-w", "-S", "-emit-llvm", "-x", language, probe,
                    "-o", "-")

    def unknown_in(self, test: str) -> list[str]:
        return [name for name in self.called.get(test, []) if name not in self.known]

    def for_reference(self, change_others: Callable[[str], str]) -> str:
        """The file's text. A function's features replace clang's own, so those are added."""
        def change(function: re.Match[str]) -> str:
            if self.unknown_in(function[2]):
                return change_others(function[1]) + "  unreachable\n}\n"
            if not self.called[function[2]]:
                return change_others(function[0])
            return FEATURES.sub(lambda listed: f'"target-features"="{self.baseline}{listed[1]}"', function[0])
        return FUNCTION.sub(change, self.ir.read_text())

    def for_tdllc(self, drop_features: Callable[[str], str]) -> str:
        """The file's text. An intrinsic is refused without its features, so it goes where they do."""
        def change(function: re.Match[str]) -> str:
            head = drop_features(function[1])
            is_refused = head != function[1] and self.called[function[2]]
            return head + ("  unreachable\n" if is_refused else function[3]) + "}\n"
        return FUNCTION.sub(change, self.ir.read_text())
