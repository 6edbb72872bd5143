// The ELF reader on each class and byte order, and the loader on several objects at once.
#include <setjmp.h>
#include <stdarg.h>
#include <stdio.h>

#include <cmocka.h>

#include "api/compilation.h"
#include "loader/loader.h"
#include "tdbackend/tables/objects.h"

typedef struct Fixture {
  Compilation compilation;
  TdbTarget target;
} Fixture;

static Module *start(Fixture *fixture, const char *triple, const char *data_layout) {
  Compilation *compilation = &fixture->compilation;
  fixture->target = *tdb_find_target(tdb_targets, triple);
  if (data_layout) fixture->target.data_layout = data_layout;
  init_compilation(compilation);
  start_module(&compilation->module, &compilation->arena, &compilation->function_arena,
               &fixture->target);
  return &compilation->module;
}

#define ASSERT_FAILS(fixture, call, part)                                                          \
  do {                                                                                             \
    Buffer *error = &(fixture).compilation.module.error;                                           \
    error->size = 0;                                                                               \
    if (!setjmp((fixture).compilation.escape)) call;                                               \
    if (!strstr(buffer_string(error), part)) fail_msg("'%s' is not in '%s'", part, error->bytes);  \
  } while (0)

#define EXPECT_SUCCESS(fixture)                                                                    \
  if (setjmp((fixture).compilation.escape))                                                        \
  fail_msg("%s", buffer_string(&(fixture).compilation.module.error))

// The reader

typedef struct Sample {
  Buffer bytes;
  unsigned word;
  bool is_big_endian;
} Sample;

static void put(Sample *sample, unsigned size, uint64_t value) {
  for (unsigned i = 0; i < size; i++)
    put_char(&sample->bytes, (char)(value >> 8 * (sample->is_big_endian ? size - 1 - i : i)));
}

static void put_header(Sample *sample, uint16_t machine, uint64_t section_headers) {
  bool is_wide = sample->word == 8;
  put_string(&sample->bytes, ELFMAG);
  put(sample, 1, is_wide ? ELFCLASS64 : ELFCLASS32);
  put(sample, 1, sample->is_big_endian ? ELFDATA2MSB : ELFDATA2LSB);
  put(sample, 1, EV_CURRENT);
  while (sample->bytes.size < EI_NIDENT) put(sample, 1, 0);
  const uint64_t fields[][2] = {{2, ET_REL},
                                {2, machine},
                                {4, EV_CURRENT},
                                {sample->word, 0},
                                {sample->word, 0},
                                {sample->word, section_headers},
                                {4, 0},
                                {2, is_wide ? 64 : 52},
                                {2, 0},
                                {2, 0},
                                {2, is_wide ? 64 : 40},
                                {2, 0},
                                {2, SHN_XINDEX}};
  for (size_t i = 0; i < COUNT_OF(fields); i++) put(sample, fields[i][0], fields[i][1]);
}

static void put_symbol(Sample *sample, uint32_t name, uint64_t value, uint16_t section) {
  put(sample, 4, name);
  if (sample->word == 4) put(sample, 4, value), put(sample, 4, 0);
  put(sample, 1, name ? ELF64_ST_INFO(STB_WEAK, STT_FUNC) : 0);
  put(sample, 1, 0);
  put(sample, 2, section);
  if (sample->word == 8) put(sample, 8, value), put(sample, 8, 0);
}

// An object whose counts and section numbers all take the extended form.
static Text sample_object(Arena *arena, uint16_t machine, unsigned word, bool is_big_endian) {
  enum { TEXT = 1, NAMES, SYMBOLS, INDEXES, RELOCATIONS, COUNT, BODY = 64, HEADERS = 256 };
  Sample sample = {{.arena = arena}, word, is_big_endian};
  size_t starts[COUNT + 1];
  put_header(&sample, machine, HEADERS);
  while (sample.bytes.size < BODY) put(&sample, 1, 0);
  starts[TEXT] = sample.bytes.size;
  put_string(&sample.bytes, "12345678");
  starts[NAMES] = sample.bytes.size;
  put_text(&sample.bytes, TEXT("\0code\0f\0"));
  starts[SYMBOLS] = sample.bytes.size;
  put_symbol(&sample, 0, 0, SHN_UNDEF);
  put_symbol(&sample, 6, 4, SHN_XINDEX);
  starts[INDEXES] = sample.bytes.size;
  put(&sample, 4, 0), put(&sample, 4, TEXT);
  starts[RELOCATIONS] = sample.bytes.size;
  put(&sample, word, 2);
  put(&sample, word, word == 8 ? ELF64_R_INFO(1, 250) : ELF32_R_INFO(1, 250));
  put(&sample, word, (uint64_t)-5);
  starts[COUNT] = sample.bytes.size;
  while (sample.bytes.size < HEADERS) put(&sample, 1, 0);

  const struct {
    uint32_t type, link, info;
  } sections[COUNT] = {
      {SHT_NULL, NAMES, 0},   {SHT_PROGBITS, 0, 0},           {SHT_STRTAB, 0, 0},
      {SHT_SYMTAB, NAMES, 1}, {SHT_SYMTAB_SHNDX, SYMBOLS, 0}, {SHT_RELA, SYMBOLS, TEXT}};
  for (unsigned i = 0; i < COUNT; i++) {
    const uint64_t fields[][2] = {{4, i == TEXT},
                                  {4, sections[i].type},
                                  {word, i == TEXT ? SHF_ALLOC | SHF_EXECINSTR : 0},
                                  {word, 0},
                                  {word, i ? starts[i] : 0},
                                  {word, i ? starts[i + 1] - starts[i] : COUNT},
                                  {4, sections[i].link},
                                  {4, sections[i].info},
                                  {word, 4},
                                  {word, 0}};
    for (size_t j = 0; j < COUNT_OF(fields); j++) put(&sample, fields[j][0], fields[j][1]);
  }
  return buffer_text(&sample.bytes);
}

static void check_sample(const char *data_layout, unsigned word, bool is_big_endian) {
  static Fixture fixture;
  Module *module = start(&fixture, "riscv64", data_layout);
  EXPECT_SUCCESS(fixture);
  const TdbTarget *const targets[] = {&fixture.target, NULL};
  Text bytes = sample_object(module->arena, EM_RISCV, word, is_big_endian);
  assert_ptr_equal(find_elf_target(targets, bytes), &fixture.target);
  assert_null(
      find_elf_target(targets, sample_object(module->arena, EM_RISCV, word, !is_big_endian)));
  assert_null(
      find_elf_target(targets, sample_object(module->arena, EM_RISCV, 12 - word, is_big_endian)));

  const ElfFile *file = read_elf_file(module, bytes);
  assert_int_equal(file->sections.count, 6);
  const ElfFileSection *code = &file->sections.items[1];
  assert_true(text_is(code->name, "code") && text_is(code->bytes, "12345678"));
  const ElfFileSymbol *symbol = &file->symbols.items[1];
  assert_true(text_is(symbol->name, "f") && symbol->value == 4 && symbol->section == 1);
  assert_true(symbol->binding == STB_WEAK && symbol->type == STT_FUNC);
  assert_int_equal(code->relocations.count, 1);
  const ElfFileRelocation *relocation = code->relocations.items;
  assert_true(relocation->offset == 2 && relocation->symbol == 1 && relocation->addend == -5);

  ASSERT_FAILS(fixture, add_object(new_loader(module, &(Surroundings){0}), "a.o", file),
               "a.o: error: at code+0x2: 'f' has a relocation of type 250, for which");
  release_compilation(&fixture.compilation);
}

static void each_class_and_byte_order_is_read(void **state) {
  (void)state;
  check_sample("e-p:32:32", 4, false);
  check_sample("E-p:16:16", 4, true);
  check_sample("e-p:64:64", 8, false);
  check_sample("E-p:64:64", 8, true);
}

static void check_refusal(size_t size, size_t at, char byte, const char *cause) {
  static Fixture fixture;
  Module *module = start(&fixture, "riscv64", NULL);
  Text whole = sample_object(module->arena, EM_RISCV, 8, false);
  char *bytes = arena_copy(module->arena, whole.bytes, size);
  if (at) bytes[at] = byte;
  ASSERT_FAILS(fixture, read_elf_file(module, (Text){bytes, size}), cause);
  release_compilation(&fixture.compilation);
}

static void malformed_files_are_refused(void **state) {
  (void)state;
  enum { NAMES = 72, SYMBOL = 104, INDEX = 132, RELOCATION = 136, CODE = 320, SIZE = 640 };
  for (size_t size = SELFMAG; size < SIZE; size++) check_refusal(size, 0, 0, "is malformed");
  check_refusal(SIZE, EI_CLASS, 3, "its class is neither");
  check_refusal(SIZE, offsetof(Elf64_Ehdr, e_type), ET_CORE, "of type 4 is no object");
  check_refusal(SIZE, offsetof(Elf64_Ehdr, e_machine), 8, "the file is for ELF machine 8 (64-bit");
  check_refusal(SIZE, CODE + offsetof(Elf64_Shdr, sh_offset) + 7, -1, "section 1 runs past");
  check_refusal(SIZE, CODE + offsetof(Elf64_Shdr, sh_size) + 7, -1, "section 1 runs past");
  check_refusal(SIZE, CODE + offsetof(Elf64_Shdr, sh_addralign), 3, "not a power of two");
  check_refusal(SIZE, NAMES + 7, 'x', "a name runs past the end of its string table");
  check_refusal(SIZE, SYMBOL, 8, "a name lies outside its string table");
  check_refusal(SIZE, INDEX, 6, "a symbol refers to section 6, which is not there");
  check_refusal(SIZE, RELOCATION + 12, 2, "refers to symbol 2, which is not there");
}

// The loader

static void add_ir(Module *module, Loader *loader, const char *name, const char *ir) {
  TdbOptions options = {.target = module->target, .writes_object = true};
  TdbResult result = tdb_compile_ir(&options, ir, strlen(ir));
  if (result.error) fail_msg("%s", result.error);
  Text object = {arena_copy(module->arena, result.output, result.output_size), result.output_size};
  tdb_release(&result);
  add_object(loader, name, read_elf_file(module, object));
}

static uint64_t address_of(const Loader *loader, const char *name) {
  Exports exports = list_exports(loader);
  FOR_EACH (const Export, export, exports)
    if (text_is(export->name, name)) return export->definition.address;
  fail_msg("'%s' is not defined", name);
  return 0;
}

static uint64_t word_at(const Loader *loader, const uint8_t *image, uint64_t start,
                        const char *name) {
  return elf_number((ElfMachine){0}, (const char *)image + (address_of(loader, name) - start), 8);
}

static void several_objects_are_linked(void **state) {
  (void)state;
  static Fixture fixture;
  Module *module = start(&fixture, "riscv64", NULL);
  EXPECT_SUCCESS(fixture);
  Loader *loader = new_loader(module, &(Surroundings){0});
  add_ir(module, loader, "a.o",
         "$group = comdat any\n"
         "@member = global i64 1, comdat($group)\n"
         "@chosen = weak global i64 2\n"
         "@room = common global i8 0\n"
         "@first = global i64 0, section \"set\"\n"
         "@between = global i64 0, section \"other\"\n"
         "@later = external global i64\n"
         "@__stop_set = external global i64\n"
         "@to_later = global ptr @later\n"
         "@to_end = global ptr @__stop_set");
  add_ir(module, loader, "b.o",
         "$group = comdat any\n"
         "@member = global i64 3, comdat($group)\n"
         "@chosen = global i64 4\n"
         "@room = common global [100 x i8] zeroinitializer, align 64\n"
         "@second = global i64 0, section \"set\"\n"
         "@later = global ptr @member");
  resolve_symbols(loader);
  const uint64_t start = 0xffffffff80000000;
  ImageLayout layout = lay_out_image(loader, start, 4096);
  uint8_t *image = arena_zalloc(module->arena, layout.end_of_bytes - start);
  write_image(loader, image);

  assert_int_equal(word_at(loader, image, start, "member"), 1);
  assert_int_equal(word_at(loader, image, start, "chosen"), 4);
  assert_int_equal(word_at(loader, image, start, "later"), address_of(loader, "member"));
  assert_int_equal(word_at(loader, image, start, "to_later"), address_of(loader, "later"));
  assert_int_equal(word_at(loader, image, start, "to_end"), address_of(loader, "first") + 16);
  assert_int_equal(address_of(loader, "room") % 64, 0);
  assert_int_equal(address_of(loader, "room") + 100, layout.whole.end);

  ASSERT_FAILS(fixture, lay_out_image(loader, UINT64_MAX - 63, 1),
               "does not fit addresses of 64 bits");
  ASSERT_FAILS(fixture, add_ir(module, loader, "c.o", "@chosen = global i64 5"),
               "c.o: error: 'chosen' is defined in b.o too");
  release_compilation(&fixture.compilation);
}

static bool find_far_away(Surroundings *surroundings, Text name, bool is_offered,
                          Definition *definition) {
  (void)surroundings, (void)name, (void)is_offered;
  definition->address = UINT64_C(1) << 44;
  return true;
}

static void link_far_call(Module *module) {
  Surroundings surroundings = {.find = find_far_away};
  Loader *loader = new_loader(module, &surroundings);
  add_ir(module, loader, "a.o",
         "declare void @far()\ndefine void @f() { call void @far()\n ret void }");
  resolve_symbols(loader);
  write_image(loader, arena_zalloc(module->arena, lay_out_image(loader, 0, 1).end_of_bytes));
}

static void check_stub(const char *triple) {
  static Fixture fixture;
  Module *module = start(&fixture, triple, NULL);
  EXPECT_SUCCESS(fixture);
  link_far_call(module);
  TdbObjectTables without_stub = *fixture.target.objects;
  without_stub.stub = 0;
  fixture.target.objects = &without_stub;
  ASSERT_FAILS(fixture, link_far_call(module), "for 'far' comes to 0xfffffffff");
  release_compilation(&fixture.compilation);
}

static void a_far_call_needs_the_stub(void **state) {
  (void)state;
  check_stub("aarch64");
  check_stub("riscv64");
  check_stub("x86_64");
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(each_class_and_byte_order_is_read),
      cmocka_unit_test(malformed_files_are_refused),
      cmocka_unit_test(several_objects_are_linked),
      cmocka_unit_test(a_far_call_needs_the_stub),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
