#include "translate/intrinsic_table.h"

static const Intrinsic INTRINSICS[] = {
    {"lifetime.start", "v*", INTRINSIC_HINT, 0},
    {"lifetime.end", "v*", INTRINSIC_HINT, 0},
    {"assume", "v*", INTRINSIC_HINT, 0},
    {"dbg.declare", "v*", INTRINSIC_HINT, 0},
    {"dbg.value", "v*", INTRINSIC_HINT, 0},
    {"dbg.assign", "v*", INTRINSIC_HINT, 0},
    {"dbg.label", "v*", INTRINSIC_HINT, 0},
    {"donothing", "v*", INTRINSIC_HINT, 0},
    {"sideeffect", "v*", INTRINSIC_HINT, 0},
    {"fake.use", "v*", INTRINSIC_HINT, 0},
    {"prefetch", "v*", INTRINSIC_HINT, 0},
    {"va_end", "v*", INTRINSIC_HINT, 0},
    {"var.annotation", "v*", INTRINSIC_HINT, 0},
    {"experimental.noalias.scope.decl", "v*", INTRINSIC_HINT, 0},
    {"invariant.end", "v*", INTRINSIC_HINT, 0},
    {"invariant.start", "pkp", INTRINSIC_ZERO, 0},
    {"allow.runtime.check", "n*", INTRINSIC_TRUE, 0},
    {"allow.ubsan.check", "nk", INTRINSIC_TRUE, 0},
    {"experimental.widenable.condition", "n", INTRINSIC_TRUE, 0},
    {"expect", "aa*", INTRINSIC_IDENTITY, 0},
    {"expect.with.probability", "aa*", INTRINSIC_IDENTITY, 0},
    {"annotation", "aa*", INTRINSIC_IDENTITY, 0},
    {"ptr.annotation", "aa*", INTRINSIC_IDENTITY, 0},
    {"threadlocal.address", "aa*", INTRINSIC_IDENTITY, 0},
    {"launder.invariant.group", "aa*", INTRINSIC_IDENTITY, 0},
    {"strip.invariant.group", "aa*", INTRINSIC_IDENTITY, 0},
    {"arithmetic.fence", "aa*", INTRINSIC_IDENTITY, 0},

    {"smin", "iii", INTRINSIC_OPERATION, TDB_G_SMIN},
    {"smax", "iii", INTRINSIC_OPERATION, TDB_G_SMAX},
    {"umin", "iii", INTRINSIC_OPERATION, TDB_G_UMIN},
    {"umax", "iii", INTRINSIC_OPERATION, TDB_G_UMAX},
    {"sadd.sat", "iii", INTRINSIC_OPERATION, TDB_G_SADDSAT},
    {"uadd.sat", "iii", INTRINSIC_OPERATION, TDB_G_UADDSAT},
    {"ssub.sat", "iii", INTRINSIC_OPERATION, TDB_G_SSUBSAT},
    {"usub.sat", "iii", INTRINSIC_OPERATION, TDB_G_USUBSAT},
    {"sshl.sat", "iii", INTRINSIC_OPERATION, TDB_G_SSHLSAT},
    {"ushl.sat", "iii", INTRINSIC_OPERATION, TDB_G_USHLSAT},
    {"fshl", "iiii", INTRINSIC_OPERATION, TDB_G_FSHL},
    {"fshr", "iiii", INTRINSIC_OPERATION, TDB_G_FSHR},
    {"ctpop", "ii", INTRINSIC_OPERATION, TDB_G_CTPOP},
    {"bswap", "ii", INTRINSIC_OPERATION, TDB_G_BSWAP},
    {"bitreverse", "ii", INTRINSIC_OPERATION, TDB_G_BITREVERSE},
    {"abs", "iik", INTRINSIC_OPERATION, TDB_G_ABS},
    {"scmp", "Iii", INTRINSIC_OPERATION, TDB_G_SCMP},
    {"ucmp", "Iii", INTRINSIC_OPERATION, TDB_G_UCMP},
    {"ptrmask", "aaw", INTRINSIC_OPERATION, TDB_G_AND},
    {"ctlz", "iik", INTRINSIC_COUNT_ZEROS, TDB_G_CTLZ},
    {"cttz", "iik", INTRINSIC_COUNT_ZEROS, TDB_G_CTTZ},
    {"sadd.with.overflow", "oii", INTRINSIC_OPERATION, TDB_G_SADDO},
    {"uadd.with.overflow", "oii", INTRINSIC_OPERATION, TDB_G_UADDO},
    {"ssub.with.overflow", "oii", INTRINSIC_OPERATION, TDB_G_SSUBO},
    {"usub.with.overflow", "oii", INTRINSIC_OPERATION, TDB_G_USUBO},
    {"smul.with.overflow", "oii", INTRINSIC_OPERATION, TDB_G_SMULO},
    {"umul.with.overflow", "oii", INTRINSIC_OPERATION, TDB_G_UMULO},

    {"fabs", "ff", INTRINSIC_OPERATION, TDB_G_FABS},
    {"sqrt", "ff", INTRINSIC_OPERATION, TDB_G_FSQRT},
    {"floor", "ff", INTRINSIC_OPERATION, TDB_G_FFLOOR},
    {"ceil", "ff", INTRINSIC_OPERATION, TDB_G_FCEIL},
    {"trunc", "ff", INTRINSIC_OPERATION, TDB_G_INTRINSIC_TRUNC},
    {"round", "ff", INTRINSIC_OPERATION, TDB_G_INTRINSIC_ROUND},
    {"roundeven", "ff", INTRINSIC_OPERATION, TDB_G_INTRINSIC_ROUNDEVEN},
    {"rint", "ff", INTRINSIC_OPERATION, TDB_G_FRINT},
    {"nearbyint", "ff", INTRINSIC_OPERATION, TDB_G_FNEARBYINT},
    {"copysign", "fff", INTRINSIC_OPERATION, TDB_G_FCOPYSIGN},
    {"minnum", "fff", INTRINSIC_OPERATION, TDB_G_FMINNUM},
    {"maxnum", "fff", INTRINSIC_OPERATION, TDB_G_FMAXNUM},
    {"minimum", "fff", INTRINSIC_OPERATION, TDB_G_FMINIMUM},
    {"maximum", "fff", INTRINSIC_OPERATION, TDB_G_FMAXIMUM},
    {"minimumnum", "fff", INTRINSIC_CHOOSE_NUMBER, TDB_G_FMINIMUM},
    {"maximumnum", "fff", INTRINSIC_CHOOSE_NUMBER, TDB_G_FMAXIMUM},
    {"fma", "ffff", INTRINSIC_OPERATION, TDB_G_FMA},
    {"fptosi.sat", "If", INTRINSIC_OPERATION, TDB_G_FPTOSI_SAT},
    {"fptoui.sat", "If", INTRINSIC_OPERATION, TDB_G_FPTOUI_SAT},
    {"fmuladd", "ffff", INTRINSIC_MULTIPLY_ADD, 0},
    {"canonicalize", "ff", INTRINSIC_CANONICALIZE, 0},
    {"is.fpclass", "Tfk", INTRINSIC_CLASSIFY, 0},

    {"sin", "ff", INTRINSIC_MATH, 0},
    {"cos", "ff", INTRINSIC_MATH, 0},
    {"tan", "ff", INTRINSIC_MATH, 0},
    {"asin", "ff", INTRINSIC_MATH, 0},
    {"acos", "ff", INTRINSIC_MATH, 0},
    {"atan", "ff", INTRINSIC_MATH, 0},
    {"sinh", "ff", INTRINSIC_MATH, 0},
    {"cosh", "ff", INTRINSIC_MATH, 0},
    {"tanh", "ff", INTRINSIC_MATH, 0},
    {"exp", "ff", INTRINSIC_MATH, 0},
    {"exp2", "ff", INTRINSIC_MATH, 0},
    {"exp10", "ff", INTRINSIC_MATH, 0},
    {"log", "ff", INTRINSIC_MATH, 0},
    {"log2", "ff", INTRINSIC_MATH, 0},
    {"log10", "ff", INTRINSIC_MATH, 0},
    {"pow", "fff", INTRINSIC_MATH, 0},
    {"atan2", "fff", INTRINSIC_MATH, 0},
    {"ldexp", "ffI", INTRINSIC_MATH, 0},
    {"powi", "ffn", INTRINSIC_MATH, 0},
    {"lround", "If", INTRINSIC_MATH, 0},
    {"llround", "If", INTRINSIC_MATH, 0},
    {"lrint", "If", INTRINSIC_MATH, 0},
    {"llrint", "If", INTRINSIC_MATH, 0},
    {"frexp", "xf", INTRINSIC_MATH, 0},
    {"modf", "df", INTRINSIC_MATH, 0},
    {"sincos", "df", INTRINSIC_MATH, 0},

    {"vector.reduce.add", "ei", INTRINSIC_REDUCTION, TDB_G_ADD},
    {"vector.reduce.mul", "ei", INTRINSIC_REDUCTION, TDB_G_MUL},
    {"vector.reduce.and", "ei", INTRINSIC_REDUCTION, TDB_G_AND},
    {"vector.reduce.or", "ei", INTRINSIC_REDUCTION, TDB_G_OR},
    {"vector.reduce.xor", "ei", INTRINSIC_REDUCTION, TDB_G_XOR},
    {"vector.reduce.smin", "ei", INTRINSIC_REDUCTION, TDB_G_SMIN},
    {"vector.reduce.smax", "ei", INTRINSIC_REDUCTION, TDB_G_SMAX},
    {"vector.reduce.umin", "ei", INTRINSIC_REDUCTION, TDB_G_UMIN},
    {"vector.reduce.umax", "ei", INTRINSIC_REDUCTION, TDB_G_UMAX},
    {"vector.reduce.fmin", "ef", INTRINSIC_REDUCTION, TDB_G_FMINNUM},
    {"vector.reduce.fmax", "ef", INTRINSIC_REDUCTION, TDB_G_FMAXNUM},
    {"vector.reduce.fminimum", "ef", INTRINSIC_REDUCTION, TDB_G_FMINIMUM},
    {"vector.reduce.fmaximum", "ef", INTRINSIC_REDUCTION, TDB_G_FMAXIMUM},
    {"vector.reduce.fadd", "eef", INTRINSIC_REDUCTION, TDB_G_FADD},
    {"vector.reduce.fmul", "eef", INTRINSIC_REDUCTION, TDB_G_FMUL},
    {"vector.partial.reduce.add", "iiV", INTRINSIC_PARTIAL_REDUCTION, TDB_G_ADD},
    {"vector.partial.reduce.fadd", "ffV", INTRINSIC_PARTIAL_REDUCTION, TDB_G_FADD},
    {"experimental.cttz.elts", "nik", INTRINSIC_FIRST_LANE, 0},

    {"memcpy", "vppnk", INTRINSIC_BLOCK_ACCESS, TDB_G_MEMCPY},
    {"memmove", "vppnk", INTRINSIC_BLOCK_ACCESS, TDB_G_MEMMOVE},
    {"memset", "vpbnk", INTRINSIC_BLOCK_ACCESS, TDB_G_MEMSET},
    {"masked.load", "apTa", INTRINSIC_MASKED_ACCESS, 0},
    {"masked.gather", "aPTa", INTRINSIC_MASKED_ACCESS, 0},
    {"masked.store", "vapT", INTRINSIC_MASKED_ACCESS, 0},
    {"masked.scatter", "vaPT", INTRINSIC_MASKED_ACCESS, 0},
    {"load.relative", "ppn", INTRINSIC_LOAD_RELATIVE, 0},
    {"objectsize", "npkkk", INTRINSIC_OBJECT_SIZE, 0},
    {"is.constant", "na", INTRINSIC_IS_CONSTANT, 0},
    {"trap", "v*", INTRINSIC_TRAP, TDB_G_TRAP},
    {"debugtrap", "v*", INTRINSIC_TRAP, TDB_G_DEBUGTRAP},
    {"ubsantrap", "v*", INTRINSIC_TRAP, TDB_G_TRAP},
    {"clear_cache", "vpp", INTRINSIC_CLEAR_CACHE, 0},
    {"va_start", "vp", INTRINSIC_VA_START, 0},
    {"va_copy", "vpp", INTRINSIC_VA_COPY, 0},
    {"stacksave", "p", INTRINSIC_STACK_SAVE, 0},
    {"stackrestore", "vp", INTRINSIC_STACK_RESTORE, 0},
    {"frameaddress", "pk", INTRINSIC_FRAME_ADDRESS, 0},
    {"returnaddress", "pk", INTRINSIC_RETURN_ADDRESS, 0},
    {"thread.pointer", "p", INTRINSIC_THREAD_POINTER, 0},
};

// Such as ".p0.i64". Each type's name ends with a digit.
static bool is_type_suffix(Text suffix) {
  if (take_until(&suffix, '.').size) return false;
  while (suffix.size) {
    Text type = take_until(&suffix, '.');
    if (!type.size || !is_digit(type.bytes[type.size - 1])) return false;
  }
  return true;
}

const Intrinsic *find_intrinsic(Text name) {
  name = text_after(name, strlen("llvm."));
  for (const Intrinsic *row = INTRINSICS; row < INTRINSICS + COUNT_OF(INTRINSICS); row++)
    if (text_starts_with(name, row->name) && is_type_suffix(text_after(name, strlen(row->name))))
      return row;
  return NULL;
}

static bool fits_letter(char letter, const IrType *type, const IrType *overloaded) {
  bool has_its_lanes = overloaded && type->shape.lanes == overloaded->shape.lanes;
  IrTypeKind lane = lane_type(type)->kind;
  switch (letter) {
  case 'i': return type == overloaded && lane == IR_TYPE_INTEGER;
  case 'f': return type == overloaded && lane == IR_TYPE_FLOAT;
  case 'a': return type == overloaded && type->is_laid_out;
  case 'I': return has_its_lanes && lane == IR_TYPE_INTEGER;
  case 'T': return has_its_lanes && lane == IR_TYPE_INTEGER && type->shape.bits == 1;
  case 'e': return overloaded && overloaded->kind == IR_TYPE_VECTOR && type == overloaded->element;
  case 'w':
    return overloaded && same_type(type->shape, overloaded->shape) && lane == IR_TYPE_INTEGER;
  case 'V':
    return overloaded && overloaded->kind == IR_TYPE_VECTOR && type->kind == IR_TYPE_VECTOR &&
           type->element == overloaded->element;
  case 'P': return has_its_lanes && lane == IR_TYPE_POINTER;
  case 'p': return type->kind == IR_TYPE_POINTER;
  case 'b': return type->kind == IR_TYPE_INTEGER && type->shape.bits == 8;
  case 'k':
  case 'n': return type->kind == IR_TYPE_INTEGER;
  case 'v': return type->kind == IR_TYPE_VOID;
  default:
    return type->kind == IR_TYPE_STRUCT && type->count == 2 && type->fields[0] == overloaded &&
           fits_letter(letter == 'o'   ? 'T'
                       : letter == 'x' ? 'I'
                                       : 'f',
                       type->fields[1], overloaded);
  }
}

bool fits_intrinsic(const Intrinsic *intrinsic, const IrInstr *call) {
  const char *letters = intrinsic->signature + 1;
  size_t given = call->operand_count - 1, fixed = strcspn(letters, "*"),
         first = strcspn(letters, "ifa");
  if (letters[fixed] ? given < fixed : given != fixed) return false;
  const IrType *overloaded = letters[first] ? call->operands[first]->type : NULL;
  for (size_t i = 0; i < fixed; i++) {
    const IrValue *argument = call->operands[i];
    if (!fits_letter(letters[i], argument->type, overloaded) ||
        (letters[i] == 'k' && argument->kind != IR_NUMBER))
      return false;
  }
  return fits_letter(intrinsic->signature[0], call->call->signature.type->element, overloaded);
}
