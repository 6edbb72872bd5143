"""What a description or a C header offers its users, in a form that another version can be held to."""
import json
import re
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from harness import tools

STRING_OR_COMMENT = re.compile(r'"(?:\\.|[^"\\])*"|\[\{(?s:.*?)\}\]|//.*|/\*(?s:.*?)\*/')
PRINTED_RECORD = re.compile(r"^(class|def) ([^\s<]+).* \{(?:\t// (.*))?\n((?:(?!\}$).*\n)*)", re.M)


@dataclass
class Parameter:
    type: str
    name: str
    has_default: bool


def parameters_at(text: str, start: int) -> list[Parameter]:
    """Those of a template whose name ends there. The text has no strings or comments."""
    rest = text[start:].lstrip()
    if not rest.startswith("<"):
        return []
    pieces, depth = [""], 1
    for character in rest[1:]:
        depth += (character in "<([{") - (character in ">)]}")
        if not depth:
            break
        if depth == 1 and character == ",":
            pieces.append("")
        else:
            pieces[-1] += character
    declarations = [piece.partition("=") for piece in pieces]
    return [Parameter("".join(words.split()[:-1]), words.split()[-1], bool(default))
            for words, _, default in declarations]


def offers_of_template(title: str, parameters: list[Parameter], subclasses: dict[str, list[str]]) -> Iterator[str]:
    required = max((place for place, parameter in enumerate(parameters, 1) if not parameter.has_default), default=0)
    for count in range(required, len(parameters) + 1):
        yield f"{title} takes {count} arguments"
    for place, parameter in enumerate(parameters, 1):
        for accepted in [parameter.type, *subclasses.get(parameter.type, [])]:
            yield f"{title} takes {accepted} {parameter.name} as argument {place}"


def offers_of_description(folder: Path, top: str, scratch: Path) -> set[str]:
    """One sentence for each thing that a file which includes `top` can rely on. `folder` is a td/.

    `class Load<int size, bit signs = 0>` takes 1 argument, and takes 2. So a further parameter with a
    default keeps every sentence, and one without loses some.
    """
    tools.must(tools.TDGEN, "-I", folder, folder / top, "-o", scratch / "records", "-d", scratch / "rule")
    printed = (scratch / "records").read_text()
    offers = set()
    subclasses: dict[str, list[str]] = {}
    for kind, name, parents, body in PRINTED_RECORD.findall(printed):
        if not name.startswith("anonymous_"):
            offers.add(f"{kind} {name}")
        if kind == "class":
            offers |= {f"class {name} has {field}" for field in re.findall(r"^  (?:field )?(\S+ \w+) =", body, re.M)}
            for parent in parents.split():
                offers.add(f"class {name} derives from {parent}")
                subclasses.setdefault(parent, []).append(name)

    # The printed records leave out multiclasses and variables, and do not tell `= ?` from no default.
    for file in [folder / top, *re.findall(r"(\S+\.td)(?!\S)", (scratch / "rule").read_text())]:
        text = STRING_OR_COMMENT.sub(lambda found: " " if found[0][0] == "/" else "0", Path(file).read_text())
        offers |= {f"variable {name}" for name in re.findall(r"^(?:defvar|defset \S+) (\w+)", text, re.M)}
        for found in re.finditer(r"\b(?:multi)?class \w+", text):
            offers |= set(offers_of_template(found[0], parameters_at(text, found.end()), subclasses))
    return offers


def children(node: dict[str, Any], kind: str) -> list[dict[str, Any]]:
    return [child for child in node.get("inner", []) if child["kind"] == kind]


def uses_of_struct(struct: dict[str, Any]) -> Iterator[str]:
    """New fields may only follow the old ones, since an initializer need not name them."""
    name = struct["name"]
    fields = {field["name"]: f"__typeof__({field['type']['qualType']})" for field in children(struct, "FieldDecl")}
    yield f"struct Old{name} {{ {' '.join(f'{type_} {field};' for field, type_ in fields.items())} }};"
    for field, type_ in fields.items():
        yield f"{type_} *type_of_{name}_{field} = &(struct {name}){{0}}.{field};"
        yield (f"_Static_assert(offsetof(struct {name}, {field}) == offsetof(struct Old{name}, {field}), "
               f'"{name}.{field} has moved");')


def program_using(include: Path, header: str) -> str:
    """C that compiles and links only while the header declares all that it does in `include`.

    Of the tables' headers behind it, only the types and enums count that its own text names.
    """
    text = (include / header).read_text()
    words = set(re.findall(r"\b(?:tdb_|Tdb|TDB_)\w+", text))
    tree = json.loads(tools.must("clang-22", "-fsyntax-only", "-Xclang", "-ast-dump=json", "-I", include,
                                 "-x", "c", include / header))
    lines = [f"#include <{header}>", "#include <stddef.h>"]
    lines += [f"const char macro_{name}[] = {name};" for name in re.findall(r'^#define (\w+) "', text, re.M)]
    for node in tree["inner"]:
        kind, name = node["kind"], node.get("name")
        constants = [constant["name"] for constant in children(node, "EnumConstantDecl")]
        if words.isdisjoint([name, *constants]):
            continue
        lines += [f"long constant_{constant} = {constant};" for constant in constants]
        if kind in ("FunctionDecl", "VarDecl"):
            lines.append(f"__typeof__({node['type']['qualType']}) *address_of_{name} = &{name};")
        elif kind == "TypedefDecl":
            lines.append(f"{name} *pointer_to_{name};")
        elif kind == "RecordDecl" and f"struct {name} {{" in text:
            lines += uses_of_struct(node)
    return "\n".join([*lines, "int main(void) { return 0; }", ""])
