// A function's blocks: their headings, successors, live-ins and lines.
#include "input/mir/parser.h"

// The text's numbers are kept, so that output can be compared with input. Each costs memory even
// where it is unused, hence a bound.
enum { LARGEST_NUMBER = (1 << 22) - 1 };

static void declare_numbered_registers(MirParser *parser, Cursor body) {
  uint32_t count = 0;
  while (body.at < body.end) {
    bool is_numbered = *body.at == '%' && is_digit(body.at[1]);
    mir_skip_byte(&body);
    uint32_t number = is_numbered ? (uint32_t)mir_read_unsigned(&body, LARGEST_NUMBER) : 0;
    if (is_numbered && number >= count) count = number + 1;
  }
  parser->numbered_register_count = count;
  while (count--) new_value(parser->function, (Type){0});
}

void declare_body(MirParser *parser, Cursor body) {
  Function *function = parser->function;
  declare_numbered_registers(parser, body);
  uint32_t id_count = 0;
  while (next_line(&body)) {
    if (!mir_accept(&body, "bb.")) continue;
    Block *block = new_block(function, NULL);
    Cursor number = body;
    block->id = (uint32_t)mir_read_unsigned(&number, LARGEST_NUMBER);
    if (block->id >= id_count) id_count = block->id + 1;
    PUSH(function->arena, parser->blocks, block);
    define_numbered(parser, &body, NUMBERED_BLOCK, parser->blocks.count);
  }
  function->block_count = id_count;
}

static void read_attribute(MirParser *parser, Cursor *cursor, Block *block) {
  if (mir_accept_word(cursor, "align")) {
    block->alignment_log2 = (uint8_t)__builtin_ctz(mir_read_alignment(cursor));
  } else if (mir_accept_word(cursor, "unlikely")) {
    block->is_unlikely = true;
  } else if (mir_accept_word(cursor, "address")) {
    block->address = read_block_address(parser, cursor);
  } else if (mir_accept_word(cursor, "through")) {
    mir_expect(cursor, "%jump-table.");
    uint32_t index = read_numbered(parser, cursor, NUMBERED_JUMP_TABLE) - 1;
    block->jump_table = parser->function->jump_tables.items[index];
  } else if (mir_accept(cursor, "%ir-block.")) {
    mir_read_name(cursor);
  } else {
    mir_fail_expecting(cursor, "align, unlikely, address or through");
  }
}

static Block *read_heading(MirParser *parser, Cursor *cursor) {
  Block *block = parser->blocks.items[read_numbered(parser, cursor, NUMBERED_BLOCK) - 1];
  if (mir_accept(cursor, "(")) {
    do read_attribute(parser, cursor, block);
    while (mir_accept(cursor, ","));
    mir_expect(cursor, ")");
  }
  mir_expect(cursor, ":");
  return block;
}

static void read_successors(MirParser *parser, Cursor *cursor, Block *block) {
  if (at_line_end(cursor)) return;
  do {
    add_edge(parser->function, block, read_block_reference(parser, cursor));
    if (mir_accept(cursor, "(")) mir_read_group(cursor); // its probability
  } while (mir_accept(cursor, ","));
}

static void read_live_ins(MirParser *parser, Cursor *cursor, Block *block) {
  if (at_line_end(cursor)) return;
  do {
    mir_expect(cursor, "$");
    Register reg = read_known_word(cursor, &parser->vocabulary.registers, "register");
    PUSH(parser->function->arena, block->live_ins, reg);
    if (mir_accept(cursor, ":")) mir_read_unsigned(cursor, UINT64_MAX); // its live lanes
  } while (mir_accept(cursor, ","));
}

void read_body(MirParser *parser, Cursor body) {
  Function *function = parser->function;
  bool *lists_successors = NEW_ARRAY(function->arena, bool, function->block_count);
  Block *block = NULL;
  while (next_line(&body)) {
    if (at_line_end(&body)) continue;
    if (mir_accept(&body, "bb.")) {
      block = read_heading(parser, &body);
    } else if (!block) {
      mir_fail_expecting(&body, "a block's heading, such as 'bb.0:'");
    } else if (mir_accept(&body, "successors:")) {
      read_successors(parser, &body, block);
      lists_successors[block->id] = true;
    } else if (mir_accept(&body, "liveins:")) {
      read_live_ins(parser, &body, block);
    } else {
      read_mir_instruction(parser, &body, block);
    }
    if (!at_line_end(&body)) mir_fail_expecting(&body, "',' or the end of the line");
  }
  FOR_EACH_BLOCK (each, function)
    if (!lists_successors[each->id]) add_taken_edges(function, each);
}
