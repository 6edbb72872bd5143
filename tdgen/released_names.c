#include "tdgen/released_names.h"

// The names of the first release's prelude. No name is ever added: a description written against
// that release may use any other.
// clang-format off
static const char *const VALUES[] = {
    "Acquire", "AcquireRelease", "AlternateGroups", "AtomicUpdates", "CCSplitToLanes", "COPY",
    "COPY_TO_REGCLASS", "ConditionNames", "DoubleResult", "EXTRACT_SUBREG", "GroupExchanges",
    "HalfInput", "HalfResult", "IMPLICIT_DEF", "INSERT_SUBREG", "Input", "InputNames",
    "IsDsoLocal", "IsExternWeak", "IsFunction", "IsGeneralDynamic", "IsInitialExec",
    "IsLocalDynamic", "IsLocalExec", "IsPIC", "IsStatic", "IsUnordered", "LaneMask",
    "LargeCodeModel", "Monotonic", "NotAtomic", "Ordinary", "OtherVT", "PerLane", "REG_SEQUENCE",
    "Release", "Result", "SDTAtomicOp", "SDTFPBinOp", "SDTFPExtendOp", "SDTFPLeaf",
    "SDTFPRoundOp", "SDTFPTernary", "SDTFPToIntOp", "SDTFPUnaryOp", "SDTIntBinOp",
    "SDTIntExtendOp", "SDTIntLeaf", "SDTIntTernary", "SDTIntToFPOp", "SDTIntTruncOp",
    "SDTIntUnaryOp", "SDTNone", "SDTOverflowOp", "SDTPtrLeaf", "SDTThreeWayOp", "SDTTransfer",
    "SETEQ", "SETGE", "SETGT", "SETLE", "SETLT", "SETNE", "SETO", "SETOEQ", "SETOGE", "SETOGT",
    "SETOLE", "SETOLT", "SETONE", "SETUEQ", "SETUGE", "SETUGT", "SETULE", "SETULT", "SETUNE",
    "SETUO", "SUBREG_TO_REG", "SequentiallyConsistent", "SmallCodeModel", "Uniform", "Wide",
    "abs", "add", "all_of", "and", "any_of", "anyext", "as_single", "atomic_cmp_swap",
    "atomic_fence", "atomic_load", "atomic_load_add", "atomic_load_and", "atomic_load_max",
    "atomic_load_min", "atomic_load_nand", "atomic_load_or", "atomic_load_sub",
    "atomic_load_umax", "atomic_load_umin", "atomic_load_xor", "atomic_store", "atomic_swap",
    "bb", "bit_field", "bitreverse", "blockaddress", "br", "brcond", "brind", "bswap",
    "build_pair", "call", "code_model", "cond", "constpool", "copy_to_bank", "ctlz",
    "ctlz_zero_undef", "ctpop", "cttz", "cttz_zero_undef", "decimate", "difference_overflows",
    "displaced", "externalsym", "extract_bits", "f128", "f16", "f32", "f64", "fabs", "fadd",
    "fceil", "fcmp", "fcopysign", "fdiv", "ffloor", "fma", "fmaximum", "fmaxnum", "fminimum",
    "fminnum", "fmul", "fnearbyint", "fneg", "fp_to_sint", "fp_to_sint_sat", "fp_to_uint",
    "fp_to_uint_sat", "fpextend", "fpimm", "fpround", "frameindex", "frem", "frint", "fround",
    "froundeven", "fshl", "fshr", "fsqrt", "fsub", "ftrunc", "globaladdr", "globaltlsaddr",
    "has_one_use", "high_half", "high_input", "i1", "i128", "i16", "i16imm", "i32", "i32imm",
    "i64", "i64imm", "i8", "i8imm", "imm", "ineg", "infinite_class", "ins", "interleave",
    "is_computed", "is_divergent", "is_dso_local", "is_extern_weak", "is_fpclass", "is_function",
    "is_immediate", "is_symbol", "jumptable", "label", "ld", "load", "loadf128", "loadf16",
    "loadf32", "loadf64", "loadi16", "loadi32", "loadi64", "loadi8", "lookup", "low_half",
    "low_input", "memory_address_space", "memory_alignment", "memory_is_volatile",
    "memory_ordering", "mul", "mulhs", "mulhu", "negated_by", "node", "none_of", "normal_class",
    "not", "one_of", "ops", "or", "outs", "pooled", "raised", "relocation_model", "result",
    "results", "ret", "rotl", "rotr", "saddo", "saddsat", "scmp", "sdiv", "select", "sequence",
    "set", "setcc", "seteq", "setge", "setgt", "setle", "setlt", "setne", "seto", "setoeq",
    "setoge", "setogt", "setole", "setolt", "setone", "setueq", "setuge", "setugt", "setule",
    "setult", "setune", "setuo", "sext", "sext_inreg", "sextloadi16", "sextloadi32", "sextloadi8",
    "shl", "sign_bit", "sign_fill", "signed_limit", "sint_to_fp", "smax", "smin", "smulo", "sra",
    "srem", "srl", "sshlsat", "ssubo", "ssubsat", "st", "store", "sub", "subnormal_class",
    "subreg", "sum_overflows", "super", "symbol_alignment", "symbol_size", "tailcall",
    "thread_pointer", "timm", "tls_model", "trailing_zeros_set", "trap", "trunc", "uaddo",
    "uaddsat", "ucmp", "udiv", "uint_to_fp", "umax", "umin", "umulo", "unsigned_conditions",
    "untyped", "urem", "ushlsat", "usubo", "usubsat", "when", "wide_any", "wide_sext",
    "wide_zext", "xor", "zero_class", "zero_reg", "zext", "zextloadi16", "zextloadi32",
    "zextloadi8", NULL};
static const char *const TYPES[] = {
    "AssemblySyntax", "AtomicCalls", "BankKind", "BranchTarget", "BuiltIn", "CCAction",
    "CCAlignRegs", "CCAlignStack", "CCAssignToReg", "CCAssignToRegBlock",
    "CCAssignToRegWithShadow", "CCAssignToStack", "CCBitConvertToType", "CCConversion",
    "CCDelegateTo", "CCIfArgFixed", "CCIfArgVarArg", "CCIfByVal", "CCIfConsecutiveRegs",
    "CCIfExtend", "CCIfInReg", "CCIfLaneType", "CCIfLibraryCall", "CCIfNotExtend",
    "CCIfNotVarArg", "CCIfPart", "CCIfPtr", "CCIfRegFree", "CCIfSRet", "CCIfStackUsed",
    "CCIfType", "CCIfVarArg", "CCIfVector", "CCIfWiderThan", "CCPadWithOnesToType", "CCPassByVal",
    "CCPassByValInRegs", "CCPassIndirect", "CCPredicateAction", "CCPromoteToType",
    "CCSignExtendToType", "CCSkipRegs", "CCSplitToType", "CCWidenLanes", "CCZeroExtendToType",
    "CalleeSavedRegs", "CallingConv", "ComparisonCall", "ComplexPattern", "CondCode",
    "Conditions", "Constant", "Convention", "Copy", "CountHalves", "DAGOperand", "DivideInLoop",
    "DwarfRegNum", "EveryWidth", "Expansion", "Fact", "Form", "Formula", "Frame", "Has", "Hazard",
    "ImmLeaf", "Immediate", "Instruction", "InstructionKind", "Inverse", "LibraryCall", "Lower",
    "LowerAlways", "Lowering", "LoweringWidth", "MemoryForm", "NoCopy", "NonDestructiveForm",
    "Not", "OfKind", "Operand", "OperandLimit", "OutPatFrag", "Pat", "PatFrag", "PatFrags",
    "Pattern", "Predicate", "Processor", "Pseudo", "PseudoInstExpansion", "Push", "Register",
    "RegisterBank", "RegisterClass", "RegisterOperand", "RegisterTuples", "Relocation",
    "Requires", "Routine", "SDNode", "SDNodeXForm", "SDPatternOperator", "SDTCisFP",
    "SDTCisImmediate", "SDTCisInt", "SDTCisOpSmallerThanOp", "SDTCisPtrTy", "SDTCisSameAs",
    "SDTCisVT", "SDTUniform", "SDTypeConstraint", "SDTypeProfile", "SImm", "SaveArea", "SavePair",
    "Sched", "SchedRead", "SchedReadWrite", "SchedWrite", "ShiftHalves", "ShiftHalvesRight",
    "SignedClass", "Spelling", "Spill", "StandardPseudoInstruction", "SubRegIndex",
    "SubtargetFeature", "Symbol", "Target", "UImm", "Unsupported", "VaAreaEnd", "VaAreaField",
    "VaAreaStart", "VaField", "VaFirstUnnamed", "VaOffsetFromEnd", "VaOffsetFromStart",
    "VaStackArguments", "ValueType", "Variadics", "Waive", "Waiver", "Widen", "WidenInput",
    "Widening", NULL};
static const char *const MULTICLASSES[] = {
    "ConversionCalls", "DivisionCalls", "FloatChoice", "FloatFormat", "FunnelShifts", "MathCalls",
    "Mirrored", "Opposed", "PrecisionCalls", "SoftFloatCalls", NULL};
// clang-format on

static bool is_released(NameSpace space, Text name) {
  static const char *const *const LISTS[] = {
      [NAMES_OF_VALUES] = VALUES, [NAMES_OF_TYPES] = TYPES, [NAMES_OF_MULTICLASSES] = MULTICLASSES};
  for (const char *const *released = LISTS[space]; *released; released++)
    if (text_is(name, *released)) return true;
  return false;
}

// In tdgen/Target.td, or in a file which that includes.
static bool is_in_prelude(const Sources *sources, Location at) {
  for (; at != NOWHERE; at = place_of(sources, at).file->included_at)
    if (ends_with_path(text_of(place_of(sources, at).file->path), TEXT("tdgen/Target.td")))
      return true;
  return false;
}

bool prelude_yields_name(const Sources *sources, NameClash clash) {
  return is_in_prelude(sources, clash.holder) && !is_in_prelude(sources, clash.claimant) &&
         !is_released(clash.space, clash.name);
}
