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
// - Of a symbol's entry in the module, a sink takes the name, whether it is private or verbatim,
//   and the place for errors. These do not change once an event has named it. The rest comes as
//   events, before or after the definition, and the last of a kind holds. Without them a defined
//   symbol is local, and has no type and no size. An entry that no event names is not in the file.
// - A sink skips only comments. If its format cannot hold something, it fails the compilation. No
//   event follows a failure, so a sink keeps its memory in the module's arena.
// - Only `finish` refuses a fixup, a branch, an alias, a size or an `advance` for its value. The
//   assembler may try a file with guesses first, and then drops the sink before that event.
#ifndef OUTPUT_STREAMER_H
#define OUTPUT_STREAMER_H

#include "mir/module.h"
#include "mir/unwind.h"
#include "tdbackend/tables/encodings.h"

// Sections

typedef enum SectionKind {
  SECTION_BYTES,
  SECTION_ZEROS, // takes no room in the file, and holds nothing else
  SECTION_NOTES,
  SECTION_CONSTRUCTORS, // this and the next two hold the addresses of functions
  SECTION_DESTRUCTORS,
  SECTION_EARLY_CONSTRUCTORS,
  SECTION_NUMBERED, // bytes, with the ELF type that the section gives
} SectionKind;

typedef enum SectionFlag {
  SECTION_LOADED = 1 << 0,
  SECTION_WRITABLE = 1 << 1,
  SECTION_EXECUTABLE = 1 << 2,
  SECTION_THREAD_LOCAL = 1 << 3,
  SECTION_MERGEABLE = 1 << 4, // the linker may keep one of several equal entries
  SECTION_STRINGS = 1 << 5,   // what it merges runs up to an entry that is zero
  SECTION_RETAINED = 1 << 6,  // the linker keeps it, though nothing refers to it
  SECTION_EXCLUDED = 1 << 7,  // the linker leaves it out of a program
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
  uint32_t elf_type;   // of SECTION_NUMBERED
} Section;

// Room up to a place in the current section.
typedef struct Gap {
  uint64_t bytes;      // a power of two for `align_with`, and an offset for `advance`
  uint64_t most_bytes; // unless 0, `align_with` places nothing where it would take more
  bool has_filler;     // if not, `align_with` fills as `align` does, and `advance` with zeros
  uint8_t filler;
  SourceOffset source;
} Gap;

// Symbols, labels and values

typedef enum Binding {
  BINDING_GLOBAL,
  BINDING_WEAK,
  BINDING_UNIQUE, // global, and one for a whole process; it comes with SYMBOL_TYPE_OBJECT
} Binding;

typedef enum SymbolType {
  SYMBOL_TYPE_FUNCTION,
  SYMBOL_TYPE_OBJECT,
  SYMBOL_TYPE_THREAD_LOCAL,
  SYMBOL_TYPE_INDIRECT_FUNCTION, // a function that returns the address to use for the symbol
  SYMBOL_TYPE_NONE,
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
static inline bool same_label(Label a, Label b) { return a.kind == b.kind && a.symbol == b.symbol; }
static inline bool names_symbol(Label label) {
  return label.kind == LABEL_SYMBOL || label.kind == LABEL_LOCAL_ALIAS;
}

// relocation(label + addend - base). Without a label it is a number, and has no base. It may still
// have a relocation, as in `%hi(0x12345678)`, whose symbol then has the address 0.
typedef struct SymbolicValue {
  Label label, base;
  int64_t addend;
  TdbRelocation relocation; // one of the description's, or 0 for the value as it is
} SymbolicValue;

static inline bool same_value(const SymbolicValue *a, const SymbolicValue *b) {
  return same_label(a->label, b->label) && same_label(a->base, b->base) && a->addend == b->addend &&
         a->relocation == b->relocation;
}

// Where `label` has put a symbol.
typedef struct Place {
  uint32_t section; // a number for each section; 0 if no `label` event has defined the symbol
  uint64_t offset;
} Place;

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

// An entry for the linker, which the file gets whatever its value is.
typedef struct StatedRelocation {
  SymbolicValue place; // a label of this file in any section, and an addend
  SymbolicValue value; // a label or none, and an addend
  TdbElfRelocationId type;
  SourceOffset source;
} StatedRelocation;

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

// One of the target's instructions. Only the assembler sends a pseudo, which the encoder expands.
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

// The encoding is one of DWARF's DW_EH_PE_ numbers: of 2, 4 or 8 bytes or a pointer's size,
// absolute or from its own place, and perhaps indirect.
typedef struct UnwindPointer {
  SymbolId symbol; // 0 for none
  uint8_t encoding;
} UnwindPointer;

// What an entry of the unwind table has besides its rules. Zeroed, it is what most have.
typedef struct UnwindTraits {
  UnwindPointer personality, language_data;
  bool is_signal_frame;
  bool has_return_column; // if not, the return address has the target's usual number
  uint32_t return_column;
} UnwindTraits;

// Lines and columns count from 1, and 0 is unknown.
typedef struct SourcePosition {
  uint32_t file, line, column;
} SourcePosition;

// Whole lines of assembly, which may hold instructions: the description's, or inline assembly. Or,
// for text, one of the target's own directives that the assembler has read.
typedef struct TargetLines {
  const char *const *texts; // then null
  Label name;               // it stands between each two texts
  SourceOffset source;
  TdbFeatures features;   // that hold for them, and after them
  const Section *section; // the current one; null before a function
  // Inline assembly may leave another section current, so a `section` comes next.
  bool is_inline;
  const Label *names;               // unless null, these stand between the texts in turn
  const SourceOffset *line_sources; // unless null, each line has one; they last for the module
  int64_t depth; // the offset in the unwind rule for the frame's address; 0 if it is as on entry
} TargetLines;

// A sink makes this the first member of its own struct, and fills all of it.
typedef struct Streamer Streamer;
struct Streamer {
  Module *module;

  // Starts the section or goes on in it. It may be the current one.
  void (*section)(Streamer *out, const Section *section);
  // To a power of two, with instructions that do nothing if the section is executable.
  void (*align)(Streamer *out, uint64_t bytes);
  // The section becomes that aligned, even where nothing is placed.
  void (*align_with)(Streamer *out, const Gap *gap);
  // To an offset from the section's start, which must not lie behind.
  void (*advance)(Streamer *out, const Gap *gap);
  void (*label)(Streamer *out, Label label);

  void (*binding)(Streamer *out, SymbolId symbol, Binding binding);
  void (*visibility)(Streamer *out, SymbolId symbol, Visibility visibility);
  void (*symbol_type)(Streamer *out, SymbolId symbol, SymbolType type);
  // A number, or the distance between two labels in one section.
  void (*symbol_size)(Streamer *out, SymbolId symbol, const SymbolicValue *size);
  // Global zeros that the linker places, once for all files that ask.
  void (*common)(Streamer *out, SymbolId symbol, uint64_t size, uint32_t alignment);
  // The value is a number, or a label, which may be an alias too, and an addend.
  void (*alias)(Streamer *out, Label label, const SymbolicValue *value);
  // The name of the source, for the table of symbols.
  void (*file_symbol)(Streamer *out, Text name);

  // None of these aligns.
  void (*bytes)(Streamer *out, Text bytes);
  void (*integers)(Streamer *out, const Integers *integers);
  void (*zeros)(Streamer *out, uint64_t count);
  void (*fixup)(Streamer *out, const Fixup *fixup);
  void (*relocation)(Streamer *out, const StatedRelocation *relocation);

  // These place nothing. They enclose a function and its jump tables, and do not nest.
  void (*begin_function)(Streamer *out, SymbolId symbol);
  void (*end_function)(Streamer *out);
  // Those of the code that follows. It comes before the first instruction.
  void (*features)(Streamer *out, TdbFeatures features);
  void (*instruction)(Streamer *out, const StreamInstr *instr);
  // Instructions that are encoded already, and hold no symbol. They count as code, not as data.
  void (*machine_code)(Streamer *out, Text bytes);

  // These enclose the code of one entry of the unwind table. A rule holds from where it stands.
  void (*begin_unwind)(Streamer *out);
  void (*end_unwind)(Streamer *out);
  void (*unwind_rule)(Streamer *out, const UnwindRule *rule);
  // Any other rule, as the bytes of DWARF's call frame instructions.
  void (*unwind_bytes)(Streamer *out, Text bytes);
  // At most once in an entry, anywhere in it.
  void (*unwind_traits)(Streamer *out, const UnwindTraits *traits);

  // Files are numbered from 1 without gaps, each before its first position.
  void (*source_file)(Streamer *out, uint32_t number, Text path);
  // That of the instructions that follow.
  void (*source_position)(Streamer *out, SourcePosition position);

  void (*target_lines)(Streamer *out, const TargetLines *lines);
  void (*comment)(Streamer *out, Text text);
  // Null in a sink that has no layout. It lays the sections out as `finish` would, refuses nothing,
  // and fills in `places`, which is zeroed and has a row for each of the module's symbols. Only
  // `finish` may follow.
  void (*measure)(Streamer *out, Place *places);
  void (*finish)(Streamer *out);
};

// Makes a sink in the module's arena. It appends to `output`, which its owner may empty between
// events.
typedef Streamer *OpenSink(Module *module, Buffer *output);

#endif
