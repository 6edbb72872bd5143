// The tree that takes the decoder from an instruction's first bytes to a few candidates.
#ifndef TDGEN_MODEL_ENCODINGS_DECODER_TREE_H
#define TDGEN_MODEL_ENCODINGS_DECODER_TREE_H

#include "tdgen/model/encodings/encodings.h"

// As in TdbDecoderTree.
typedef struct DecoderTree {
  ARRAY(TdbDecoderNode) nodes;
  IndexArray branches;
  ARRAY(TdbOpcode) candidates;
  IndexArray roots; // by space
} DecoderTree;

// Of the instructions that are decoded and take room.
DecoderTree build_decoder_tree(const Model *model);

#endif
