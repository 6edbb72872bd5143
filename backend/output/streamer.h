// The output of a compilation as a stream of events. Producers decide what a file holds and know no
// format; a sink writes one format and knows no IR. For `int x = 7;` a sink hears:
//
//     section(.data)  symbol_type(x, object)  binding(x, global)  align(4)
//     label(x)  integers(4 bytes each: 7)  symbol_size(x, 4)
//
// The contract:
//
// - Events come in the file's order. Each that places something does so at the end of the current
//   section, so a `section` comes before the first of them. `finish` comes last.
// - What an event points to lasts only for the call. A sink copies what it keeps.
// - A label is defined at most once, by `label`, `alias` or `common`, and may be used before that.
//   A symbol that is used and never defined is another file's.
// - Of a symbol's entry in the module, a sink takes the name, whether it is private, and the place
//   for errors. These do not change once an event has named it. The rest comes as events, before or
//   after the definition. Without them a defined symbol is local, and has no type and no size.
// - A sink skips only comments. If its format cannot hold something, it fails the compilation. No
//   event follows a failure, so a sink keeps its memory in the module's arena.
#ifndef OUTPUT_STREAMER_H
#define OUTPUT_STREAMER_H

#include "mir/module.h"
#include "mir/unwind.h"

// Sections

typedef enum SectionKind {
  SECTION_BYTES,
  SECTION_ZEROS, // takes no room in the file, and holds nothing else
  SECTION_NOTES,
  SECTION_CONSTRUCTORS, // this and the next two hold the addresses of functions
  SECTION_DESTRUCTORS,
  SECTION_EARLY_CONSTRUCTORS,
} SectionKind;

typedef enum SectionFlag {
  SECTION_LOADED = 1 << 0,
  SECTION_WRITABLE = 1 << 1,
  SECTION_EXECUTABLE = 1 << 2,
  SECTION_THREAD_LOCAL = 1 << 3,
  SECTION_MERGEABLE = 1 << 4, // the linker may keep one of several equal entries
  SECTION_STRINGS = 1 << 5,   // what it merges runs up to an entry that is zero
  SECTION_RETAINED = 1 << 6,  // the linker keeps it, though nothing refers to it
} SectionFlag;
typedef uint8_t SectionFlags;

// Two are the same section if they agree in name, comdat and instance.
typedef struct Section {
  Text name;
  SectionKind kind;
  SectionFlags flags;
  uint32_t entry_size; // bytes, if it is mergeable
  Text comdat;         // the name of its group, or empty
  SymbolId linked_to;  // unless 0, the linker keeps it exactly if it keeps that symbol
  uint32_t instance;   // unless 0, it stays apart from other sections of its name
} Section;

// Symbols, labels and values

typedef enum Binding { BINDING_GLOBAL, BINDING_WEAK } Binding;
typedef enum SymbolType {
  SYMBOL_TYPE_FUNCTION,
  SYMBOL_TYPE_OBJECT,
  SYMBOL_TYPE_THREAD_LOCAL
} SymbolType;

typedef enum LabelKind {
  LABEL_NONE,
  LABEL_SYMBOL,
  LABEL_LOCAL_ALIAS, // a second, private name of a symbol, which no other object can take
  LABEL_BLOCK,       // known only between `begin_function` and `end_function`
  LABEL_HERE,        // where the event that holds it starts
} LabelKind;

typedef struct Label {
  LabelKind kind;
  union {
    SymbolId symbol;
    uint32_t block; // small enough to index an array
  };
} Label;

static inline Label symbol_label(SymbolId symbol) { return (Label){LABEL_SYMBOL, {symbol}}; }
static inline bool names_symbol(Label label) {
  return label.kind == LABEL_SYMBOL || label.kind == LABEL_LOCAL_ALIAS;
}

// relocation(label + addend - base). Without a label it is a number, and has no base.
typedef struct SymbolicValue {
  Label label, base;
  int64_t addend;
  TdbRelocation relocation; // one of the description's, or 0 for the value as it is
} SymbolicValue;

// Data

// The sink puts the bytes of each in the target's order.
typedef struct Integers {
  const uint64_t *values; // each fits the size
  uint32_t count;
  uint8_t size;          // 1, 2, 4 or 8 bytes
  bool are_bit_patterns; // people read them best in hexadecimal
} Integers;

// An integer that only the layout or the linker can work out.
typedef struct Fixup {
  SymbolicValue value;
  uint8_t size; // 1, 2, 4 or 8 bytes
  SourceOffset source;
} Fixup;

// Code

typedef enum StreamOperandKind { STREAM_REGISTER, STREAM_NUMBER, STREAM_ADDRESS } StreamOperandKind;

typedef struct StreamOperand {
  StreamOperandKind kind;
  union {
    TdbRegister reg; // 0 for none
    int64_t number;  // divided by its slot's scale
    SymbolicValue address;
  };
} StreamOperand;

// One of the target's instructions, and no pseudo.
typedef struct StreamInstr {
  TdbOpcode opcode;
  SourceOffset source;
  const StreamOperand *operands;     // one for each that its TdbInstrInfo lists
  const struct MemoryAccess *memory; // for the description's guards; null if unknown
} StreamInstr;

// CFI_FORMS says which of the last two a kind has.
typedef struct UnwindRule {
  CfiKind kind;
  uint32_t dwarf_register;
  int64_t offset;
} UnwindRule;

// Lines and columns count from 1, and 0 is unknown.
typedef struct SourcePosition {
  uint32_t file, line, column;
} SourcePosition;

// Whole lines of assembly as the description gives them. They may hold instructions.
typedef struct TargetLines {
  const char *const *texts; // then null
  Label name;               // it stands between each two texts
  SourceOffset source;
} TargetLines;

// A sink makes this the first member of its own struct, and fills all of it.
typedef struct Streamer Streamer;
struct Streamer {
  Module *module;

  // Starts the section or goes on in it. It may be the current one.
  void (*section)(Streamer *out, const Section *section);
  // To a power of two, with instructions that do nothing if the section is executable.
  void (*align)(Streamer *out, uint64_t bytes);
  void (*label)(Streamer *out, Label label);

  void (*binding)(Streamer *out, SymbolId symbol, Binding binding);
  void (*visibility)(Streamer *out, SymbolId symbol, Visibility visibility);
  void (*symbol_type)(Streamer *out, SymbolId symbol, SymbolType type);
  // A number, or the distance between two labels in one section.
  void (*symbol_size)(Streamer *out, SymbolId symbol, const SymbolicValue *size);
  // Global zeros that the linker places, once for all files that ask.
  void (*common)(Streamer *out, SymbolId symbol, uint64_t size, uint32_t alignment);
  void (*alias)(Streamer *out, Label label, const SymbolicValue *value);

  // None of these aligns.
  void (*bytes)(Streamer *out, Text bytes);
  void (*integers)(Streamer *out, const Integers *integers);
  void (*zeros)(Streamer *out, uint64_t count);
  void (*fixup)(Streamer *out, const Fixup *fixup);

  // These place nothing. They enclose a function and its jump tables, and do not nest.
  void (*begin_function)(Streamer *out, SymbolId symbol);
  void (*end_function)(Streamer *out);
  // Those of the code that follows. It comes before the first instruction.
  void (*features)(Streamer *out, TdbFeatures features);
  void (*instruction)(Streamer *out, const StreamInstr *instr);

  // These enclose the code of one entry of the unwind table. A rule holds from where it stands.
  void (*begin_unwind)(Streamer *out);
  void (*end_unwind)(Streamer *out);
  void (*unwind_rule)(Streamer *out, const UnwindRule *rule);

  // Files are numbered from 1 without gaps, each before its first position.
  void (*source_file)(Streamer *out, uint32_t number, Text path);
  // That of the instructions that follow.
  void (*source_position)(Streamer *out, SourcePosition position);

  void (*target_lines)(Streamer *out, const TargetLines *lines);
  void (*comment)(Streamer *out, Text text);
  void (*finish)(Streamer *out);
};

// Makes a sink in the module's arena. It appends to `output`, which its owner may empty between
// events.
typedef Streamer *OpenSink(Module *module, Buffer *output);

#endif
