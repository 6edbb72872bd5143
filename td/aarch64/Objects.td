// Object files, and the assembler's directives.

def : ObjectFormat {
  let Machine = 183; // EM_AARCH64
  let DataFixups = [DataFixup<2, R_AARCH64_ABS16>, DistanceFixup<2, R_AARCH64_PREL16>,
                    DataFixup<4, R_AARCH64_ABS32>, DistanceFixup<4, R_AARCH64_PREL32>,
                    DataFixup<8, R_AARCH64_ABS64>, DistanceFixup<8, R_AARCH64_PREL64>];
  let Padding = [(NOP)];
  // The calling convention lets a stub overwrite X16.
  let Stub = [(MOVZXi X16, (abs_g0 $target), 0),
              (MOVKXi X16, X16, (abs_g1 $target), 16),
              (MOVKXi X16, X16, (abs_g2 $target), 32),
              (MOVKXi X16, X16, (abs_g3 $target), 48),
              (BR X16)];
  let JITFeatures = [FeatureTraditionalTLS];
  let CodeMark = "$x";
  let DataMark = "$d";
}

def : DataDirective<".hword", 2>;
def : DataDirective<".word", 4>;
def : DataDirective<".xword", 8>;
def : DataDirective<".dword", 8>;
def : Directive<".align", AlignsToPowerOfTwo>;

// `ldr x0, =value` makes no pool, so there is none to place.
def : Directive<".ltorg", ChangesNoCode>;
def : Directive<".pool", ChangesNoCode>;

// They allow extensions. Armv8.1 has CRC32, as have nearly all the processors before it.
class Allowing<string words, string pattern> : Directive<words, SwitchesFeatures> {
  let Matching = pattern;
}
def : Allowing<".arch", "^"> { let Off = [FeatureCRC, ExtensionAES]; }
def : Allowing<".arch", "^armv(8[.][1-9]|8-r|9)"> { let On = [FeatureCRC]; }
def : Allowing<".cpu", "^"> { let On = [FeatureCRC]; }
def : Allowing<".cpu", "^generic"> { let Off = [FeatureCRC]; }
def : Allowing<".arch_extension", "^">;
foreach words = [".arch", ".cpu", ".arch_extension"] in {
  def : Allowing<words, "(^|[+])crc"> { let On = [FeatureCRC]; }
  def : Allowing<words, "(^|[+])nocrc"> { let Off = [FeatureCRC]; }
  def : Allowing<words, "(^|[+])(aes|crypto)"> { let On = [ExtensionAES]; }
  def : Allowing<words, "(^|[+])no(aes|crypto)"> { let Off = [ExtensionAES]; }
}
def : PreambleWhere<(all_of FeatureCRC), [".arch_extension crc"]>;
def : PreambleWhere<(all_of ExtensionAES), [".arch_extension aes"]>;

// Any instruction, by its bits. Unlike a .word, it is marked as code.
let isAsmParserOnly = true, hasSideEffects = true in
def INST : I<(outs), (ins i32imm:$word), ".inst", "$word"> {
  let Semantics = [(external "inst", (i32 $word))];
  bits<32> word;
  field bits<32> Inst = word;
}
