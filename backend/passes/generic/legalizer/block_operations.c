// memcpy, memmove and memset: inline where they are small, else a call, or loops where the target
// has no library.
#include "passes/generic/legalizer/legalizer.h"
#include "passes/generic/legalizer/loop_builder.h"
#include "translate/calls/calls.h"

// A memmove holds all its pieces in registers at once.
enum { MAX_INLINE_PIECES = 16, MAX_HELD_PIECES = 8 };

typedef struct BlockOperation {
  Rewriter *rewriter;
  TdbOpcode opcode;
  Register to, from, size; // of a memset, `from` is the byte
  MemoryAccess write, read;
  unsigned piece_size; // bytes
} BlockOperation;

typedef struct Piece {
  uint64_t offset;
  unsigned size;
} Piece;

// The piece that goes on from `done`. The last may go over earlier bytes again, to be one piece.
static Piece next_piece(const BlockOperation *block, uint64_t done, uint64_t total) {
  uint64_t left = total - done;
  unsigned size = block->piece_size;
  while (size > left) size /= 2;
  bool may_overlap =
      block->rewriter->function->restrictions->favours_misaligned && !block->write.is_volatile;
  if (may_overlap && size < left && size < block->piece_size && 2 * size <= total)
    return (Piece){total - 2 * size, 2 * size};
  return (Piece){done, size};
}

static bool is_small(const BlockOperation *block, uint64_t total) {
  unsigned limit = block->opcode == TDB_G_MEMMOVE ? MAX_HELD_PIECES : MAX_INLINE_PIECES;
  uint64_t done = 0;
  for (unsigned count = 0; count < limit && done < total; count++) {
    Piece piece = next_piece(block, done, total);
    done = piece.offset + piece.size;
  }
  return done == total;
}

static Register repeat_byte(const BlockOperation *block, unsigned size) {
  Rewriter *rewriter = block->rewriter;
  if (size == 1) return block->from;
  return emit_with_constant(rewriter, TDB_G_MUL,
                            emit_resize(rewriter, TDB_G_ZEXT, 8 * size, block->from),
                            0x0101010101010101);
}

static Register expand_inline(const BlockOperation *block, uint64_t total) {
  Rewriter *rewriter = block->rewriter;
  Piece held[MAX_HELD_PIECES];
  Register values[MAX_HELD_PIECES];
  unsigned count = 0;
  for (uint64_t done = 0; done < total;) {
    Piece piece = held[count] = next_piece(block, done, total);
    done = piece.offset + piece.size;
    values[count++] =
        block->opcode == TDB_G_MEMSET
            ? repeat_byte(block, piece.size)
            : emit_load(rewriter, 8 * piece.size, block->from, piece.offset, block->read);
    if (block->opcode == TDB_G_MEMMOVE && done < total) continue;
    for (unsigned i = 0; i < count; i++)
      emit_store(rewriter, values[i], block->to, held[i].offset, block->write);
    count = 0;
  }
  return REPLACED;
}

static Register call_library(const BlockOperation *block) {
  Rewriter *rewriter = block->rewriter;
  bool is_set = block->opcode == TDB_G_MEMSET;
  unsigned int_bits = rewriter->function->module->layout.int_bits;
  LibraryValue arguments[3] = {{.reg = block->to}, {.reg = block->from}};
  if (is_set)
    arguments[1] = (LibraryValue){emit_resize(rewriter, TDB_G_ZEXT, int_bits, block->from), false,
                                  EXTEND_SIGN};
  arguments[2].reg = emit_resize(rewriter, TDB_G_ZEXT, bits_of(rewriter, block->to), block->size);
  const char *name = is_set ? "memset" : block->opcode == TDB_G_MEMCPY ? "memcpy" : "memmove";
  InsertionMark mark = mark_insertion(rewriter);
  lower_library_call(&rewriter->at, name, (LibraryValue){0}, arguments, COUNT_OF(arguments));
  return rewrite_inserted(rewriter, mark, NO_REGISTER);
}

static Register build_address(Builder *at, Register base, Register offset) {
  unsigned bits = type_of(at->function, base).bits;
  return build_binary(at, TDB_G_ADD, base, build_resize(at, TDB_G_ZEXT, bits, offset));
}

// Moves the bytes from `start` to `end` in pieces of `size`, from the last if `is_backward` holds.
// That is a select and no branch, since it may differ between lanes.
static void emit_loop(const BlockOperation *block, unsigned size, Register start, Register end,
                      Register is_backward) {
  Rewriter *rewriter = block->rewriter;
  Builder *at = &rewriter->at;
  int64_t first, last;
  if (start == end ||
      (constant_in(rewriter, start, &first) && constant_in(rewriter, end, &last) && first == last))
    return;
  Register value = block->opcode == TDB_G_MEMSET ? repeat_byte(block, size) : NO_REGISTER;
  InsertionMark mark = mark_insertion(rewriter);
  OpenLoop loop = open_loop(at, build_compare(at, TDB_G_ICMP, TDB_SETNE, end, start));
  Register done = loop_variable(&loop, start, virtual_of(at->function, end)->is_divergent);
  Register next = build_binary_constant(at, TDB_G_ADD, done, size), offset = done;
  if (is_backward) {
    Register left = build_binary(at, TDB_G_SUB, end, next);
    offset = build_select(at, is_backward, build_binary(at, TDB_G_ADD, left, start), done);
  }
  if (!value)
    value = build_load(at, scalar(8 * size), build_address(at, block->from, offset),
                       moved_access(block->read, size));
  build_store(at, value, build_address(at, block->to, offset), moved_access(block->write, size));
  set_next_value(&loop, done, next);
  close_loop(&loop, build_compare(at, TDB_G_ICMP, TDB_SETNE, next, end));
  rewrite_inserted(rewriter, mark, NO_REGISTER);
}

static Register expand_to_loops(const BlockOperation *block) {
  Rewriter *rewriter = block->rewriter;
  Register zero = emit_constant(rewriter, bits_of(rewriter, block->size), 0);
  // The order of a memmove's pieces depends on its direction, so it moves only bytes.
  if (block->opcode == TDB_G_MEMMOVE) {
    Register from = emit_resize(rewriter, TDB_G_ZEXT, bits_of(rewriter, block->to), block->from);
    emit_loop(block, 1, zero, block->size, emit_compare(rewriter, TDB_SETUGT, block->to, from));
    return REPLACED;
  }
  Register bulk = emit_with_constant(rewriter, TDB_G_AND, block->size, -(int64_t)block->piece_size);
  emit_loop(block, block->piece_size, zero, bulk, NO_REGISTER);
  emit_loop(block, 1, bulk, block->size, NO_REGISTER);
  return REPLACED;
}

Register lower_block_operation(Rewriter *rewriter, const Instr *instr) {
  const TdbLegalityTables *legality = rewriter->legality;
  BlockOperation block = {.rewriter = rewriter,
                          .opcode = instr->opcode,
                          .to = instr->operands[0].reg,
                          .from = instr->operands[1].reg,
                          .size = instr->operands[2].reg,
                          .write = instr->memory,
                          .piece_size = legality->widest_access / 8U};
  if (block.opcode == TDB_G_MEMSET) block.from = emit_resize(rewriter, TDB_G_ZEXT, 8, block.from);
  const Restrictions *restrictions = rewriter->function->restrictions;
  if (block.piece_size > restrictions->widest_register)
    block.piece_size = restrictions->widest_register;
  if (block.opcode == TDB_G_MEMSET && block.piece_size > sizeof(int64_t))
    block.piece_size = sizeof(int64_t);
  block.write.source_address_space = 0;
  block.read = block.write;
  block.read.address_space = instr->memory.source_address_space;
  if (!restrictions->favours_misaligned &&
      instr->memory.alignment_log2 < __builtin_ctz(block.piece_size))
    block.piece_size = 1U << instr->memory.alignment_log2;

  // Among another call's arguments there can be neither a call nor a branch.
  int64_t size;
  if (constant_in(rewriter, block.size, &size)) {
    uint64_t total = zero_extend((uint64_t)size, bits_of(rewriter, block.size));
    if (is_small(&block, total) || (rewriter->is_in_call_frame && block.opcode == TDB_G_MEMCPY))
      return expand_inline(&block, total);
  }
  bool is_ordinary_memory = !block.write.address_space && !block.read.address_space;
  return legality->has_library && is_ordinary_memory ? call_library(&block)
                                                     : expand_to_loops(&block);
}
