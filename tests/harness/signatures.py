"""Random C signatures, as a caller and a callee that check every value that passes between them."""
import random
from dataclasses import dataclass, field

INTEGERS = {"_Bool": 1, "signed char": 8, "unsigned char": 8, "short": 16, "unsigned short": 16,
            "int": 32, "unsigned": 32, "long": 64, "unsigned long": 64, "__int128": 128}
# What C promotes cannot follow an ellipsis.
PROMOTED = {"_Bool", "signed char", "unsigned char", "short", "unsigned short", "float", "_Float16"}
# x86-64's long double is the x87's, and not every gcc has _Float16 for RISC-V.
FLOATS = {"aarch64": ["float", "double", "long double", "_Float16"],
          "x86_64": ["float", "double", "__float128", "_Float16"],
          "riscv64": ["float", "double", "long double"]}
VECTORS = [("int", 4, 2), ("int", 4, 4), ("short", 2, 8), ("signed char", 1, 8), ("float", 4, 2),
           ("float", 4, 4), ("double", 8, 2), ("long", 8, 2)]

PREAMBLE = """\
#include <stdarg.h>
void mismatch(const char *function, const char *what);
#define CHECK(value, expected) if ((value) != (expected)) mismatch(__func__, #value)
"""
MAIN = """\
#include <stdio.h>
void call_all(void);
void mismatch(const char *function, const char *what) { printf("%s: %s\\n", function, what); }
int main(void) { call_all(); puts("done"); }
"""


@dataclass
class CType:
    name: str
    # Each scalar in it: the path to it, and its type.
    leaves: list[tuple[str, str]]


@dataclass
class Generator:
    cpu: str
    random: random.Random
    declarations: list[str] = field(default_factory=list)

    def declare(self, template: str, leaves: list[tuple[str, str]]) -> CType:
        name = f"T{len(self.declarations)}"
        self.declarations.append(f"typedef {template.replace('NAME', name)};")
        return CType(name, leaves)

    def scalar(self, names: list[str]) -> CType:
        name = self.random.choice(names)
        return CType(name, [("", name)])

    def vector(self) -> CType:
        lane, size, count = self.random.choice(VECTORS)
        return self.declare(f"{lane} NAME __attribute__((vector_size({size * count})))",
                            [(f"[{i}]", lane) for i in range(count)])

    def aggregate(self, depth: int) -> CType:
        floats = [name for name in FLOATS[self.cpu] if self.cpu != "x86_64" or name[0] != "_"]
        # Members of one type make the homogeneous aggregates that have rules of their own.
        pool = self.random.choice([[self.random.choice(floats)], floats[:2], [*INTEGERS, *floats]])
        keyword = "union" if self.random.random() < 0.1 else "struct"
        fields, leaves = [], []
        for i in range(self.random.choice([1, 2, 2, 2, 3, 4, 5])):
            member = self.aggregate(depth - 1) if depth and self.random.random() < 0.15 else self.scalar(pool)
            count = self.random.choice([0] * 12 + [1, 2, 3, 4, 21 * depth])
            fields.append(f"{member.name} m{i}{f'[{count}]' * bool(count)};")
            if keyword == "struct" or not i:
                leaves += [(f".m{i}{index}{path}", name) for path, name in member.leaves
                           for index in [f"[{n}]" for n in range(count)] or [""]]
        return self.declare(f"{keyword} {{ {' '.join(fields)} }} NAME", leaves)

    def any_type(self, float_share: float, is_unnamed: bool = False) -> CType:
        draw = self.random.random()
        if draw < 0.25:
            return self.aggregate(1)
        if draw < 0.33:
            return self.vector()
        names = FLOATS[self.cpu] if self.random.random() < float_share else [*INTEGERS, "char *"]
        return self.scalar([name for name in names if not (is_unnamed and name in PROMOTED)])

    def literal(self, name: str) -> str:
        if name not in INTEGERS and name != "char *":
            return f"({name}){self.random.randint(-1000, 1000) / 4}"
        high = f"(unsigned __int128){self.random.getrandbits(64)}u << 64 | " * (name == "__int128")
        return f"({name})({high}{self.random.getrandbits(min(64, INTEGERS.get(name, 64)))}u)"

    def fill_and_check(self, type_: CType, variable: str) -> tuple[str, str]:
        values = [(variable + path, self.literal(name)) for path, name in type_.leaves]
        return (f"  {type_.name} {variable};\n" + "".join(f"  {a} = {b};\n" for a, b in values),
                "".join(f"  CHECK({a}, {b});\n" for a, b in values))

    def function(self, name: str) -> tuple[str, str]:
        """The caller, which is `call_` and the name, and the callee."""
        float_share = self.random.choice([0.1, 0.5, 0.9])
        count = self.random.choice([0, 1, 3, 6, 9, 12, 16, 22])
        is_variadic = count > 1 and self.random.random() < 0.35
        named = self.random.randint(1, count - 1) if is_variadic else count
        types = [self.any_type(float_share, is_variadic and i >= named - 1) for i in range(count)]
        result = self.any_type(float_share)
        prototype = f"{result.name} {name}(" + (", ".join(
            [f"{type_.name} a{i}" for i, type_ in enumerate(types[:named])] + ["..."] * is_variadic)
            or "void") + ")"
        self.declarations.append(prototype + ";")

        arguments = [self.fill_and_check(type_, f"a{i}") for i, type_ in enumerate(types)]
        fill_result, check_result = self.fill_and_check(result, "result")
        callee = f"{name}_pointer" if self.random.random() < 0.25 else name
        unnamed = "" if not is_variadic else (
            f"  va_list first, list;\n  va_start(first, a{named - 1});\n  va_copy(list, first);\n" +
            "".join(f"  {types[i].name} a{i} = va_arg(list, {types[i].name});\n"
                    for i in range(named, count)) + "  va_end(list);\n  va_end(first);\n")
        return (f"__typeof__({name}) *{name}_pointer = {name};\n"
                f"__attribute__((noinline)) void call_{name}(void) {{\n" +
                "".join(fill for fill, _ in arguments) +
                f"  {result.name} result = {callee}({', '.join(f'a{i}' for i in range(count))});\n"
                f"{check_result}}}\n",
                f"{prototype} {{\n{unnamed}{''.join(check for _, check in arguments)}"
                f"{fill_result}  return result;\n}}\n")


def generate(cpu: str, seed: int, count: int) -> dict[str, str]:
    """The sources `caller` and `callee`. With MAIN, they print "done" and nothing else."""
    generator = Generator(cpu, random.Random(seed))
    callers, callees = zip(*[generator.function(f"f{i}") for i in range(count)])
    header = PREAMBLE + "\n".join(generator.declarations) + "\n"
    call_all = "void call_all(void) {\n" + "".join(f"  call_f{i}();\n" for i in range(count)) + "}\n"
    return {"caller": header + "".join(callers) + call_all, "callee": header + "".join(callees)}
