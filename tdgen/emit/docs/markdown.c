#include "tdgen/emit/docs/markdown.h"

void put_markdown_text(Buffer *out, Text text) {
  for (const char *c = text.bytes; c < text.bytes + text.size; c++) {
    if ((unsigned char)*c < ' ')
      put_char(out, ' ');
    else if (strchr("\\`*_[]<>|&~#$", *c))
      put_format(out, "&#%d;", *c);
    else
      put_char(out, *c);
  }
}

// Markdown's dialects disagree on backquotes and bars inside a table's code span, but not on HTML.
static void put_code(Buffer *out, Text code) {
  if (!code.size) return;
  if (memchr(code.bytes, '`', code.size) || memchr(code.bytes, '|', code.size)) {
    put_string(out, "<code>");
    put_markdown_text(out, code);
    put_string(out, "</code>");
    return;
  }
  put_char(out, '`');
  for (size_t i = 0; i < code.size; i++)
    put_char(out, (unsigned char)code.bytes[i] < ' ' ? ' ' : code.bytes[i]);
  put_char(out, '`');
}

void begin_table_row(MarkdownTable *table) {
  if (!table->has_rows) {
    put_format(table->out, "\n## %s\n\n| %s |\n|---|", table->title, table->columns);
    for (const char *c = table->columns; *c; c++)
      if (*c == '|') put_string(table->out, "---|");
    put_char(table->out, '\n');
  }
  table->has_rows = true;
  put_char(table->out, '|');
}

static void put_cell(MarkdownTable *table, Text lines, void put_line(Buffer *, Text)) {
  put_char(table->out, ' ');
  while (lines.size) {
    put_line(table->out, take_until(&lines, '\n'));
    put_string(table->out, lines.size ? "<br>" : " ");
  }
  put_char(table->out, '|');
}

void put_text_cell(MarkdownTable *table, const char *text) {
  put_cell(table, text_of(text), put_markdown_text);
}

void put_code_cell(MarkdownTable *table, const char *code) {
  put_cell(table, text_of(code), put_code);
}

void end_table_row(MarkdownTable *table) { put_char(table->out, '\n'); }
