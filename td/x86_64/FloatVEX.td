// Scalar floats with AVX. Beside code that uses the YMM registers, SSE's instructions are slow, so
// these give way to VEX forms too. Each is derived from SSE's, and its name ends in _VEX.

class ScalarVEX<I sse, dag inputs = sse.InOperandList, string text = sse.AsmString>
    : I<sse.OutOperandList, inputs, "v"#text, "">, WithVEX {
  let Encoding = sse.Encoding;
  let Semantics = sse.Semantics;
  let mayLoad = sse.mayLoad;
}
class GivesWayToScalarVEX<string name> : GivesWayToVEX<name, name#"_VEX">;

// Those that write no XMM register have the same operands.
foreach name = ["UCOMISSrr", "UCOMISSrm", "UCOMISDrr", "UCOMISDrm", "COMISSrr", "COMISDrr",
                "CVTTSS2SIrr", "CVTTSS2SI64rr", "CVTTSD2SIrr", "CVTTSD2SI64rr",
                "CVTSS2SIrr", "CVTSS2SI64rr", "CVTSD2SIrr", "CVTSD2SI64rr"] in {
  def name#_VEX : ScalarVEX<!cast<I>(name)>;
  def : GivesWayToScalarVEX<name>;
}

// The others take the rest of their result's XMM register from $a. `more` adds that operand.
class Merging<I sse, dag more = (ins)>
    : ScalarVEX<sse, !con(more, sse.InOperandList), !subst(", $dst", ", $a, $dst", sse.AsmString)> {
  let Encoding = OperandEncoding<sse.Encoding.Opcode, sse.Encoding.Width,
                                 ["reg", "vvvv"] # !tail(sse.Encoding.Fields)>;
  defvar size = !getdagarg<RegisterClass>(sse.OutOperandList, 0).RegTypes[0].Size;
  let Semantics = sse.Semantics # [(set (bit_field (super VR256, $dst), size, !sub(256, size)),
                                        (zext (bit_field (super VR128, $a), size,
                                                         !sub(128, size))))];
}

foreach p = Precisions in {
  defvar s = "S"#p.Letter;
  foreach family = ["ADD", "SUB", "MUL", "DIV", "MIN", "MAX"] in
  foreach name = [family#s#"rr", family#s#"rm"] in {
    def name#_VEX : Merging<!cast<I>(name)>;
    def : GivesWayToScalarVEX<name>;
  }

  defvar compare = "CMP"#s#"rri";
  let Semantics = [(set (super VR256, $dst), (zext (build_pair
          (p.Integer.Type (sext (passes_test $a, $b, i8:$test))),
          (bit_field (super VR128, $a), p.Type.Size, !sub(128, p.Type.Size)))))] in
  def compare#_VEX : Merging<!cast<I>(compare)>;
  defvar CMP = !cast<I>(compare#"_VEX");
  let Predicates = WithAVX, BeforeAllocation = true in {
    def : Expansion<!cast<I>(compare), [(CMP $dst, $a, $b, (and $test, 7))]>;
    foreach test = !range(float_test.Names) in
    def : Expansion<!cast<I>("CMP"#!toupper(float_test.Names[test])#s#"rr"),
                    [(CMP $dst, $a, $b, test)]>;
  }
}

// With one input, that supplies the rest too, so that nothing waits for another register.
def SQRTSSrr_VEX   : Merging<SQRTSSrr,   (ins FR32:$a)>;
def SQRTSDrr_VEX   : Merging<SQRTSDrr,   (ins FR64:$a)>;
def ROUNDSSri_VEX  : Merging<ROUNDSSri,  (ins FR32:$a)>;
def ROUNDSDri_VEX  : Merging<ROUNDSDri,  (ins FR64:$a)>;
def CVTSS2SDrr_VEX : Merging<CVTSS2SDrr, (ins FR32:$a)>;
def CVTSD2SSrr_VEX : Merging<CVTSD2SSrr, (ins FR64:$a)>;
def RCPSSrr_VEX    : Merging<RCPSSrr,    (ins FR32:$a)>;
def RSQRTSSrr_VEX  : Merging<RSQRTSSrr,  (ins FR32:$a)>;
let Predicates = WithAVX, BeforeAllocation = true in {
  def : Expansion<SQRTSSr,    [(SQRTSSrr_VEX $dst, $a, $a)]>;
  def : Expansion<SQRTSDr,    [(SQRTSDrr_VEX $dst, $a, $a)]>;
  def : Expansion<ROUNDSSr,   [(ROUNDSSri_VEX $dst, $a, $a, $order)]>;
  def : Expansion<ROUNDSDr,   [(ROUNDSDri_VEX $dst, $a, $a, $order)]>;
  def : Expansion<CVTSS2SDrr, [(CVTSS2SDrr_VEX $dst, $src, $src)]>;
  def : Expansion<CVTSD2SSrr, [(CVTSD2SSrr_VEX $dst, $src, $src)]>;
  def : Expansion<RCPSSrr,    [(RCPSSrr_VEX $dst, $src, $src)]>;
  def : Expansion<RSQRTSSrr,  [(RSQRTSSrr_VEX $dst, $src, $src)]>;
}

// Zero, and integers, whose conversion clears its register first.
def FsFLD0SS_VEX : OfItself<"vxorps", VXORPSrr, FR32>;
def FsFLD0SD_VEX : OfItself<"vxorps", VXORPSrr, FR64>;
def : GivesWayToScalarVEX<"FsFLD0SS">;
def : GivesWayToScalarVEX<"FsFLD0SD">;

multiclass FromIntegerVEX<I sse, Instruction selected, Instruction zero, RegisterClass reg> {
  def rr_VEX : Merging<sse, (ins reg:$a)>;
  let BeforeAllocation = true in
  def : Expansion<selected, [(zero reg:$zero), (!cast<I>(NAME#"rr_VEX") $dst, $zero, $src)]>,
        Requires<WithAVX>;
}
defm CVTSI2SSL : FromIntegerVEX<CVTSI2SSLrr, CVTSI2SSrr,   FsFLD0SS_VEX, FR32>;
defm CVTSI2SSQ : FromIntegerVEX<CVTSI2SSQrr, CVTSI642SSrr, FsFLD0SS_VEX, FR32>;
defm CVTSI2SDL : FromIntegerVEX<CVTSI2SDLrr, CVTSI2SDrr,   FsFLD0SD_VEX, FR64>;
defm CVTSI2SDQ : FromIntegerVEX<CVTSI2SDQrr, CVTSI642SDrr, FsFLD0SD_VEX, FR64>;

// Logic
foreach family = ["AND", "ANDN", "OR", "XOR"] in
foreach p = Precisions in {
  defvar name = "Fs"#family#"P"#p.Letter#"rr";
  def name#_VEX : I<(outs p.Reg:$dst), (ins p.Reg:$a, p.Reg:$b), "v"#!tolower(family)#"ps",
                    "$b, $a, $dst">,
                  AssembledAs<(!cast<I>("V"#family#"PSrr") $dst, $a, $b)>, Requires<WithAVX>;
  def : GivesWayToScalarVEX<name>;
}
