// Files of assembly, and object files.

def : AssemblySyntax {
  let Preamble = [".option pic"];
  let FunctionAlignment = 2;
}
def : PreambleWhere<(all_of FeatureZba), [".option arch, +zba"]>;
def : PreambleWhere<(all_of FeatureZbb), [".option arch, +zbb"]>;
def : PreambleWhere<(all_of FeatureZbc), [".option arch, +zbc"]>;
def : PreambleWhere<(all_of FeatureZbs), [".option arch, +zbs"]>;
def : PreambleWhere<(all_of FeatureZicond), [".option arch, +zicond"]>;
// The linker would compress what it relaxes.
def : PreambleWhere<(none_of ExtensionC), [".option norvc"]>;
def : PreambleWhere<(none_of (all_of ExtensionC, FeatureRelax)), [".option norelax"]>;

def : DataDirective<".half", 2>;
def : DataDirective<".word", 4>;
def : DataDirective<".dword", 8>;
def : Directive<".align", AlignsToPowerOfTwo>;

def : Directive<".option push", SavesOptions>;
def : Directive<".option pop", RestoresOptions>;
def : Directive<".option pic", ChoosesPIC>;
def : Directive<".option nopic", ChoosesStatic>;
def : Directive<".option arch,", ReadsFeatures>;
def : Directive<".option rvc", SwitchesFeatures> { let On = [ExtensionC]; }
def : Directive<".option norvc", SwitchesFeatures> { let Off = [ExtensionC]; }
// No code is marked for the linker to shorten, whichever of these holds.
def : Directive<".option relax", ChangesNoCode>;
def : Directive<".option norelax", ChangesNoCode>;

// The architecture's attribute, as in "rv64imafdc_zba1p0", names all the extensions that are on.
// Those of one letter come first, and a longer name starts with s, x or z.
class ArchitectureHas<string words, string pattern> : Directive<words, SwitchesFeatures> {
  let Matching = "^\"rv64[gi]"#pattern;
}
foreach words = [".attribute arch,", ".attribute Tag_RISCV_arch,", ".attribute 5,"] in {
  def : ArchitectureHas<words, ""> {
    let Off = [ExtensionC, FeatureZba, FeatureZbb, FeatureZbc, FeatureZbs, FeatureZicond];
  }
  def : ArchitectureHas<words, "[^sxz]*c"> { let On = [ExtensionC]; }
  def : ArchitectureHas<words, "([^sxz]*b|.*zba)"> { let On = [FeatureZba]; }
  def : ArchitectureHas<words, "([^sxz]*b|.*zbb)"> { let On = [FeatureZbb]; }
  def : ArchitectureHas<words, ".*zbc"> { let On = [FeatureZbc]; }
  def : ArchitectureHas<words, "([^sxz]*b|.*zbs)"> { let On = [FeatureZbs]; }
  def : ArchitectureHas<words, ".*zicond"> { let On = [FeatureZicond]; }
}
def : Directive<".attribute", ChangesNoCode>;

class LabelDifference<int bytes, ELFRelocation plus, ELFRelocation minus> : DataFixup<bytes, plus> {
  let Subtraction = minus;
}

def : ObjectFormat {
  let Machine = 243;
  // Doubles are passed in their own registers, and bit 0 says that code may be compressed.
  let Flags = (or 0b100, ExtensionC);

  let DataFixups = [
      DataFixup<4, R_RISCV_32>, DataFixup<8, R_RISCV_64>, DistanceFixup<4, R_RISCV_32_PCREL>,
      DistanceFixup<4, R_RISCV_PLT32, plt>,
      LabelDifference<1, R_RISCV_ADD8, R_RISCV_SUB8>,
      LabelDifference<2, R_RISCV_ADD16, R_RISCV_SUB16>,
      LabelDifference<4, R_RISCV_ADD32, R_RISCV_SUB32>,
      LabelDifference<8, R_RISCV_ADD64, R_RISCV_SUB64>];
  let Padding = [(ADDI X0, X0, 0), (C_NOP)];
  // It overwrites t3, as an entry of the linker's PLT does.
  let Stub = [(PseudoLGA X28, $target), (JALR X0, X28, 0)];
  // gcc leaves this to the assembler.
  let LengthensBranches = true;
  let LinkerShortensCode = true;
  let CodeMark = "$x";
  let DataMark = "$d";

  let AttributeSection = ".riscv.attributes";
  let AttributeSectionType = 0x70000003;
  let AttributeVendor = "riscv";
  defvar StackAlignment = 4;
  defvar Architecture = 5;
  defvar MisalignedAccess = 6;
  let Attributes = [BuildAttribute<StackAlignment, "", number = 16>,
                    BuildAttribute<Architecture, "rv64i2p1_m2p0_a2p1_f2p2_d2p2">,
                    BuildAttribute<Architecture, "_c2p0", (all_of ExtensionC)>,
                    BuildAttribute<Architecture, "_zicond1p0", (all_of FeatureZicond)>,
                    BuildAttribute<Architecture, "_zicsr2p0_zifencei2p0">,
                    BuildAttribute<Architecture, "_zba1p0", (all_of FeatureZba)>,
                    BuildAttribute<Architecture, "_zbb1p0", (all_of FeatureZbb)>,
                    BuildAttribute<Architecture, "_zbc1p0", (all_of FeatureZbc)>,
                    BuildAttribute<Architecture, "_zbs1p0", (all_of FeatureZbs)>,
                    BuildAttribute<MisalignedAccess, "", (all_of FeatureMisaligned), 1>];
}
