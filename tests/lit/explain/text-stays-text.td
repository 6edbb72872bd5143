// RUN: tdgen --gen-docs -I %td/aarch64 %s | FileCheck --check-prefix=DOCS %s
// RUN: tdgen --gen-dot -I %td/aarch64 %s | FileCheck --check-prefix=DOT %s
// RUN: tdgen --gen-c -I %td/aarch64 %s -o %t.c
// RUN: FileCheck --check-prefix=C %s < %t.c
// RUN: clang -std=c11 -Wall -Wextra -Werror -fsyntax-only -I %root/backend/include %t.c

include "AArch64.td"

// DOCS: | `odd` | &#42;a&#42; &#124; &#60;b&#62;<br>&#35; c | |
def FeatureOdd : SubtargetFeature<"odd", "*a* | <b>\n# c">;

// DOCS: | `a"]; b \N &lt; */ ??/`<br>`%s\` |
// DOT: [label="a\"]; b \\N &amp;lt; */ ??/\n%s\\\nX0"];
// C: .name = "a\"]; b \\N &lt; */ ?\?/\n%s\\"
def "a\"]; b \\N &lt; */ ??/\n%s\\" : RegisterClass<"AArch64", [i64], 64, (add X0)>;

// DOCS: | `Odd` | | <code>x&#96;y&#124;z</code> |
def Odd : I<(outs), (ins), "x`y|z", "">;
