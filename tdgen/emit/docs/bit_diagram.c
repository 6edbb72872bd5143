// Each piece is a row of cells, highest bit first. Pieces that are whole fixed bytes share a row.
//
//    15   12 11  8 7        0
//   +-------+-----+----------+
//   | 0110  | rd  | imm{8-1} |  if (any_of $imm)
//   +-------+-----+----------+
#include "tdgen/emit/docs/bit_diagram.h"

#include "support/bits.h"

typedef struct Drawing {
  const Model *model;
  const Encoding *encoding;
  Buffer positions, border, labels;
} Drawing;

static const char *slice_label(const Drawing *drawing, const CodePiece *piece, TdbBitSlice slice) {
  const EncodedField *field = &drawing->encoding->fields.items[slice.field];
  Arena *arena = drawing->model->arena;
  const char *inverted = piece->bits & low_ones(slice.width) << slice.piece_bit ? "~" : "";
  if (field->stored == low_ones(slice.width))
    return format_string(arena, "%s%s", inverted, field->name);
  if (slice.width == 1)
    return format_string(arena, "%s%s{%u}", inverted, field->name, slice.field_bit);
  return format_string(arena, "%s%s{%u-%u}", inverted, field->name,
                       slice.field_bit + slice.width - 1, slice.field_bit);
}

static void add_cell(Drawing *drawing, const char *label, unsigned high, unsigned low) {
  Arena *arena = drawing->model->arena;
  const char *left = format_string(arena, "%u", high);
  const char *right = high == low ? "" : format_string(arena, " %u", low);
  int width = (int)strlen(label) + 2, least = (int)(strlen(left) + strlen(right));
  if (width < least) width = least;
  put_format(&drawing->positions, " %s%*s", left, width - (int)strlen(left), right);
  put_format(&drawing->labels, "| %-*s", width - 1, label);
  put_char(&drawing->border, '+');
  for (int i = 0; i < width; i++) put_char(&drawing->border, '-');
}

static const TdbBitSlice *slice_ending_at(const CodePiece *piece, unsigned end) {
  FOR_EACH (const TdbBitSlice, slice, piece->slices)
    if (slice->piece_bit + slice->width == end) return slice;
  return NULL;
}

static void add_cells(Drawing *drawing, const CodePiece *piece) {
  for (unsigned end = 8U * piece->size, start; end; end = start) {
    const TdbBitSlice *slice = slice_ending_at(piece, end);
    Buffer digits = {.arena = drawing->model->arena};
    for (start = end; start && !slice_ending_at(piece, start); start--)
      put_char(&digits, !(piece->fixed >> (start - 1) & 1)
                            ? '?'
                            : (char)('0' + (piece->bits >> (start - 1) & 1)));
    if (slice) start = slice->piece_bit;
    add_cell(drawing, slice ? slice_label(drawing, piece, *slice) : buffer_string(&digits),
             piece->first_bit + end - 1, piece->first_bit + start);
  }
}

static const char *condition_of(const Drawing *drawing, const CodePiece *piece) {
  const Model *model = drawing->model;
  if (piece->guard == EXPR_TRUE) return "";
  Scope scope = {0};
  for (uint32_t i = 0; i < drawing->encoding->fields.count; i++)
    bind_operand(model, &scope, drawing->encoding->fields.items[i].name, i);
  return format_string(model->arena, "  if %s", expr_to_string(model, &scope, piece->guard));
}

static bool is_plain_bytes(const CodePiece *piece) {
  return piece->guard == EXPR_TRUE && !piece->slices.count;
}

void put_bit_diagram(Buffer *out, const Model *model, const Encoding *encoding,
                     const char *indent) {
  Buffer empty = {.arena = model->arena};
  Drawing drawing = {model, encoding, empty, empty, empty};
  FOR_EACH (const CodePiece, piece, encoding->pieces) {
    add_cells(&drawing, piece);
    if (!drawing.labels.size ||
        (piece < &LAST(encoding->pieces) && is_plain_bytes(piece) && is_plain_bytes(piece + 1)))
      continue;
    const char *border = buffer_string(&drawing.border);
    put_format(out, "%s %.*s\n", indent,
               TEXT_ARGS(text_trimmed(buffer_text(&drawing.positions), " ")));
    put_format(out, "%s%s+\n", indent, border);
    put_format(out, "%s%s|%s\n", indent, buffer_string(&drawing.labels),
               condition_of(&drawing, piece));
    put_format(out, "%s%s+\n", indent, border);
    drawing.positions.size = drawing.border.size = drawing.labels.size = 0;
  }
}
