// The addresses of symbols and of frame objects.

// A symbol within 4 GB is reached through its 4 KB page and its offset in that page.
def page : Relocation<"$x", "aarch64-page">;
def pageoff : Relocation<":lo12:$x", "aarch64-pageoff">;
def got_page : Relocation<":got:$x", "aarch64-got-page">;
def got_pageoff : Relocation<":got_lo12:$x", "aarch64-got-pageoff">;

let isReMaterializable = true in
def ADRP : I<(outs GPR64:$dst), (ins i64imm:$page), "adrp", "$dst, $page">;

def : Pat<(frameindex:$object), (ADDXri $object, 0, 0)>;
def : Pat<(add frameindex:$object, SImm<i64, 24>:$offset),
          (ADDXri (displaced $object, $offset), 0, 0)> {
  let AddedComplexity = 1;
}

// Only code that is not position-independent can use the large model's absolute addresses.
def IsFar : Predicate<(all_of LargeCodeModel, IsStatic)>;
def IsNear : Not<IsFar>;
// An absent weak symbol is at 0, which ADRP may not reach.
def IsDirect : Predicate<(all_of IsDsoLocal, (none_of IsExternWeak))>;
def IsIndirect : Not<IsDirect>;
def IsTagged : Predicate<(all_of HasTaggedGlobals, (none_of IsFunction))>;

// Each of these stays one instruction until after allocation, so that it can be repeated instead of
// spilled. ADRP takes register 31 as XZR, and ADD and LDR take it as SP: the result can be neither.
let isReMaterializable = true in {
  def MOVaddr : Pseudo<(outs GPR64common:$dst), (ins i64imm:$hi, i64imm:$low), []>;
  def MOVaddrJT : Pseudo<(outs GPR64common:$dst), (ins i64imm:$hi, i64imm:$low), []>;
  def MOVaddrCP : Pseudo<(outs GPR64common:$dst), (ins i64imm:$hi, i64imm:$low), []>;
  def MOVaddrBA : Pseudo<(outs GPR64common:$dst), (ins i64imm:$hi, i64imm:$low), []>;
  def MOVaddrTLS : Pseudo<(outs GPR64common:$dst), (ins i64imm:$hi, i64imm:$low), []>;
  def MOVaddrEXT : Pseudo<(outs GPR64common:$dst), (ins i64imm:$hi, i64imm:$low), []>;
  def LOADgot : Pseudo<(outs GPR64common:$dst), (ins i64imm:$symbol), []>;
  def MOVaddrFar : Pseudo<(outs GPR64:$dst), (ins i64imm:$symbol), []>;
}

// The tag is the top 16 bits of the distance to the symbol. The added 4 GB keep that distance
// positive, so that it borrows nothing from the tag.
def unchecked_page : Relocation<":pg_hi21_nc:$x", "aarch64-page-nc">;
// GNU as refuses :prel_g3: on a MOVK, so this one asks for the relocation by its name.
let Constraints = "$src = $dst" in
def MOVKXtag : I<(outs GPR64:$dst), (ins GPR64:$src, i64imm:$sym), ".reloc",
                 "., R_AARCH64_MOVW_PREL_G3, $sym\nmovk\t$dst, #0, lsl #48 // :prel_g3:$sym">;

let Guard = (IsTagged $hi) in
def : Expansion<MOVaddr, [(ADRP $dst, (unchecked_page $hi)),
                          (MOVKXtag $dst, $dst, (displaced $hi, 0x100000000)),
                          (ADDXri $dst, $dst, $low, 0)]>;
def : Expansion<MOVaddr, [(ADRP $dst, $hi), (ADDXri $dst, $dst, $low, 0)]>;

foreach pseudo = [MOVaddrJT, MOVaddrCP, MOVaddrBA, MOVaddrTLS, MOVaddrEXT] in
def : Expansion<pseudo, [(ADRP $dst, $hi), (ADDXri $dst, $dst, $low, 0)]>;

// Nothing writes the GOT, so to the rest of the code these loads touch no memory.
let mayLoad = false in
def LDRXgot : I<(outs GPR64:$dst), (ins GPR64sp:$page, i64imm:$offset), "ldr",
                "$dst, [$page, $offset]">;
// A linker may turn the pair into ADRP and ADD, but only where the two stand side by side.
let StaysWhole = true in
def : Expansion<LOADgot, [(ADRP $dst, (got_page $symbol)),
                          (LDRXgot $dst, $dst, (got_pageoff $symbol))]>;

def abs_g0 : Relocation<"#:abs_g0_nc:$x", "aarch64-g0">;
def abs_g1 : Relocation<"#:abs_g1_nc:$x", "aarch64-g1">;
def abs_g2 : Relocation<"#:abs_g2_nc:$x", "aarch64-g2">;
def abs_g3 : Relocation<"#:abs_g3:$x", "aarch64-g3">;
def : Expansion<MOVaddrFar, [(MOVZXi $dst, (abs_g0 $symbol), 0),
                             (MOVKXi $dst, $dst, (abs_g1 $symbol), 16),
                             (MOVKXi $dst, $dst, (abs_g2 $symbol), 32),
                             (MOVKXi $dst, $dst, (abs_g3 $symbol), 48)]>;

multiclass DirectAddress<SDNode kind, Instruction pseudo, list<Predicate> direct = []> {
  def near_#NAME : Symbol<kind, direct # [IsNear]>;
  def far_#NAME : Symbol<kind, direct # [IsFar]>;
  def : Pat<(!cast<Symbol>("near_"#NAME):$sym), (pseudo (page $sym), (pageoff $sym))>;
  def : Pat<(!cast<Symbol>("far_"#NAME):$sym), (MOVaddrFar $sym)>;
}

defm global   : DirectAddress<globaladdr, MOVaddr, [IsDirect]>;     // near_global, far_global
defm table    : DirectAddress<jumptable, MOVaddrJT>;                // near_table, far_table
defm constant : DirectAddress<constpool, MOVaddrCP>;                // near_constant, far_constant
defm block    : DirectAddress<blockaddress, MOVaddrBA>;             // near_block, far_block
defm routine  : DirectAddress<externalsym, MOVaddrEXT, [IsStatic]>; // near_routine, far_routine

def got_global : Symbol<globaladdr, [IsIndirect]>;
def got_routine : Symbol<externalsym, [IsPIC]>;
def : Pat<(got_global:$sym), (LOADgot $sym)>;
def : Pat<(got_routine:$sym), (LOADgot $sym)>;

// The code model promises to reach a symbol's own bytes, and no others.
def is_within : Formula<(ops $sym, $offset),
                        (all_of (setult $offset, (symbol_size $sym)), (setult $offset, 0x100000))>;
let Guard = (is_within $sym, $offset), AddedComplexity = 1 in
def : Pat<(add near_global:$sym, imm:$offset),
          (MOVaddr (page (displaced $sym, $offset)), (pageoff (displaced $sym, $offset)))>;
