// Each node tests the bits that most of its instructions fix, and in which they differ:
//
//   A 00 1.      bits 3-2 ─┬─ 00 ─ bit 1 ─┬─ 0 ─ B
//   B 00 0.                │              └─ 1 ─ A
//   C 01 ..                ├─ 01 ─ D, C
//   D 01 11                └─ 1. ─ none
//
// An instruction that leaves such a bit open goes down both ways. No bit tells C from D, so they
// share a leaf, with the more specific one first. Equal nodes are made once.
#include "tdgen/model/encodings/decoder_tree.h"

#include <stdlib.h>

#include "support/bits.h"

enum {
  WINDOW_BITS = 64,
  WIDEST_TEST = 8,
  BRANCHES_PER_OPENING = 4,
  SMALL_LEAF = 2,
  MOST_COPIES = 16
};

typedef struct TreeBuilder {
  const Model *model;
  DecoderTree tree;
  NameMap leaves, inner_nodes; // by their contents
} TreeBuilder;

static Text kept_copy(const TreeBuilder *builder, const void *bytes, size_t size) {
  return (Text){arena_copy(builder->model->arena, bytes, size), size};
}

static uint32_t add_node(TreeBuilder *builder, TdbDecoderNode node) {
  PUSH(builder->model->arena, builder->tree.nodes, node);
  return builder->tree.nodes.count - 1;
}

// The openings of one instruction stand together.
static uint32_t add_leaf(TreeBuilder *builder, OpeningArray openings) {
  Arena *arena = builder->model->arena;
  DecoderTree *tree = &builder->tree;
  uint32_t first = tree->candidates.count;
  FOR_EACH (const Opening, opening, openings)
    if (LAST(tree->candidates) != opening->opcode) PUSH(arena, tree->candidates, opening->opcode);
  PUSH(arena, tree->candidates, TDB_NO_OPCODE);
  Text key = kept_copy(builder, &tree->candidates.items[first],
                       (tree->candidates.count - first) * sizeof(TdbOpcode));
  uint32_t *known = name_map_slot(arena, &builder->leaves, key);
  if (*known)
    tree->candidates.count = first;
  else
    *known = add_node(builder, (TdbDecoderNode){.first = first});
  return *known;
}

static uint32_t instruction_count(OpeningArray openings) {
  uint32_t count = 0;
  for (uint32_t i = 0; i < openings.count; i++)
    count += !i || openings.items[i].opcode != openings.items[i - 1].opcode;
  return count;
}

// Its width is 0 if no bit tells any two apart.
static TdbDecoderNode choose_test(OpeningArray openings) {
  uint32_t fixing[WINDOW_BITS] = {0};
  uint64_t zeros = 0, ones = 0;
  FOR_EACH (const Opening, opening, openings) {
    zeros |= opening->fixed & ~opening->bits;
    ones |= opening->bits;
  }
  FOR_EACH (const Opening, opening, openings)
    for (uint64_t rest = opening->fixed & zeros & ones; rest; rest &= rest - 1)
      fixing[__builtin_ctzll(rest)]++;

  TdbDecoderNode best = {0};
  for (unsigned low = 0; low < WINDOW_BITS; low++) {
    if (!fixing[low] || fixing[low] < fixing[best.low_bit]) continue;
    unsigned width = 1;
    while (low + width < WINDOW_BITS && width < WIDEST_TEST && fixing[low + width] == fixing[low] &&
           2U << width <= BRANCHES_PER_OPENING * openings.count)
      width++;
    if (fixing[low] > fixing[best.low_bit] || width > best.width)
      best = (TdbDecoderNode){.low_bit = (uint8_t)low, .width = (uint8_t)width};
  }
  return best;
}

// How many times as many openings its branches have as the node itself.
static double growth_by(TdbDecoderNode node, OpeningArray openings) {
  uint64_t copies = 0;
  FOR_EACH (const Opening, opening, openings)
    copies += 1U << count_ones(zero_extend(~opening->fixed >> node.low_bit, node.width));
  return (double)copies / openings.count;
}

// Instructions whose fixed bits lie in unrelated places would multiply without end. So their copies
// may grow only by the factor `room`, and then they share a leaf.
static uint32_t add_subtree(TreeBuilder *builder, OpeningArray openings, double room) {
  if (!openings.count) return 0;
  TdbDecoderNode node =
      instruction_count(openings) > SMALL_LEAF ? choose_test(openings) : (TdbDecoderNode){0};
  while (node.width && growth_by(node, openings) > room) node.width--;
  if (!node.width) return add_leaf(builder, openings);
  room /= growth_by(node, openings);

  Arena *arena = builder->model->arena;
  uint32_t count = 1U << node.width, contents[1 + (1U << WIDEST_TEST)] = {node.low_bit};
  uint64_t tested = low_ones(node.width) << node.low_bit;
  OpeningArray chosen = {0};
  for (uint64_t value = 0; value < count; value++) {
    chosen.count = 0;
    FOR_EACH (const Opening, opening, openings)
      if (!((opening->bits ^ value << node.low_bit) & opening->fixed & tested))
        PUSH(arena, chosen, *opening);
    contents[1 + value] = add_subtree(builder, chosen, room);
  }
  Text key = kept_copy(builder, contents, (1 + count) * sizeof *contents);
  uint32_t *known = name_map_slot(arena, &builder->inner_nodes, key);
  if (*known) return *known;
  node.first = builder->tree.branches.count;
  for (uint32_t i = 0; i < count; i++) PUSH(arena, builder->tree.branches, contents[1 + i]);
  return *known = add_node(builder, node);
}

typedef struct Contender {
  const Encoding *encoding;
  unsigned fixed_bits;
} Contender;

static int by_specificity(const void *left, const void *right) {
  const Contender *a = left, *b = right;
  if (a->fixed_bits != b->fixed_bits) return a->fixed_bits > b->fixed_bits ? -1 : 1;
  return a->encoding < b->encoding ? -1 : a->encoding > b->encoding;
}

DecoderTree build_decoder_tree(const Model *model) {
  ARRAY(Contender) contenders = {0};
  FOR_EACH (const Instruction, instruction, model->instructions) {
    const Encoding *encoding = encoding_of(model, instruction);
    bool takes_room = false;
    FOR_EACH (const CodePiece, piece, encoding->pieces) takes_room |= piece->size > 0;
    if (encoding->is_decoded && takes_room)
      PUSH(model->arena, contenders, (Contender){encoding, fixed_bit_count(encoding)});
  }
  if (contenders.count)
    qsort(contenders.items, contenders.count, sizeof(Contender), by_specificity);
  OpeningArray *by_space = NEW_ARRAY(model->arena, OpeningArray, model->encodings->spaces.count);
  FOR_EACH (const Contender, contender, contenders)
    add_openings(model, contender->encoding, &by_space[contender->encoding->space]);

  TreeBuilder builder = {.model = model};
  PUSH(model->arena, builder.tree.candidates, TDB_NO_OPCODE);
  add_node(&builder, (TdbDecoderNode){0});
  for (uint32_t space = 0; space < model->encodings->spaces.count; space++) {
    uint32_t root = add_subtree(&builder, by_space[space], MOST_COPIES);
    PUSH(model->arena, builder.tree.roots, root);
  }
  fits_table(model, builder.tree.nodes.count, UINT16_MAX, "nodes in the decoder's tree", NULL);
  return builder.tree;
}
