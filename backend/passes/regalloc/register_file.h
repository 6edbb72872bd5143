// What the allocator asks about the target's classes. Each answer is worked out once for a module.
#ifndef PASSES_REGALLOC_REGISTER_FILE_H
#define PASSES_REGALLOC_REGISTER_FILE_H

#include "mir/registers.h"

typedef struct ClassFacts {
  TdbRegister *order; // the members that may be allocated, callee-saved ones last
  uint32_t count;
  BitWord *units;                // theirs
  uint32_t first_word, end_word; // the words of `units` that are not 0
  TdbRegister *fitted;           // by register: see fit_register
  TdbClass *joined;              // by class: see join_classes
} ClassFacts;

typedef struct RegisterFile {
  Module *module;
  ClassFacts *classes;
  bool *is_callee_saved; // by register
} RegisterFile;

RegisterFile *register_file_of(Module *module);

void learn_class(RegisterFile *file, TdbClass reg_class);

static inline const ClassFacts *class_facts(RegisterFile *file, TdbClass reg_class) {
  if (!file->classes[reg_class].fitted) learn_class(file, reg_class);
  return &file->classes[reg_class];
}

// The member of the class that starts at the same bit as `reg`: itself, a part or a whole.
static inline Register fit_register(RegisterFile *file, Register reg, TdbClass reg_class) {
  return class_facts(file, reg_class)->fitted[reg];
}

// The class for one register that holds values of both. It is 0 if there is none, or if it would
// leave the allocator too little choice.
TdbClass join_classes(RegisterFile *file, TdbClass a, TdbClass b);

// Whether writing `written` can stand for writing any register of `reg_class`, and harms no other.
bool class_stands_for(RegisterFile *file, TdbClass written, TdbClass reg_class);

#endif
