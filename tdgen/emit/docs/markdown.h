// Writing Markdown tables in which a description's text stays text.
#ifndef TDGEN_EMIT_DOCS_MARKDOWN_H
#define TDGEN_EMIT_DOCS_MARKDOWN_H

#include "support/text.h"

// Start from `(MarkdownTable){out, title, columns}`. A table with no rows is left out.
typedef struct MarkdownTable {
  Buffer *out;
  const char *title;
  const char *columns; // "Name | Bits"
  bool has_rows;
} MarkdownTable;

void begin_table_row(MarkdownTable *table);
// A newline in the text starts another line of the cell.
void put_text_cell(MarkdownTable *table, const char *text);
void put_code_cell(MarkdownTable *table, const char *code);
void end_table_row(MarkdownTable *table);

void put_markdown_text(Buffer *out, Text text);

#endif
