// The records as the rest of tdgen sees them: what printing them does not show.
#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>
#include <stdlib.h>

#include <cmocka.h>

#include "tdgen/records/load.h"

typedef struct Fixture {
  Arena arena;
  Sources sources;
  Diagnostics diagnostics;
  const Records *records;
} Fixture;

static int set_up(void **state) {
  Fixture *fixture = *state = calloc(1, sizeof *fixture);
  fixture->sources.arena = &fixture->arena;
  fixture->diagnostics = (Diagnostics){.sources = &fixture->sources, .stream = stderr};
  return 0;
}

static int tear_down(void **state) {
  Fixture *fixture = *state;
  arena_release(&fixture->arena);
  free(fixture);
  return 0;
}

static void load(Fixture *fixture, const char *text) {
  FILE *file = tmpfile();
  assert_true(file && fputs(text, file) >= 0 && !fflush(file));
  InputOptions options = {.path = format_string(&fixture->arena, "/dev/fd/%d", fileno(file))};
  fixture->records = load_records(&fixture->arena, &fixture->diagnostics, &options);
  fclose(file);
  assert_non_null(fixture->records);
}

static const Record *def(const Fixture *fixture, const char *name) {
  const Record *record = find_def(fixture->records, text_of(name));
  assert_non_null(record);
  return record;
}

static uint32_t line_of(const Fixture *fixture, Location at) {
  return place_of(&fixture->sources, at).line;
}

static void equal_values_are_one_value(void **state) {
  Fixture *fixture = *state;
  load(fixture, "def o;\n"
                "def a { dag d = (o 5, \"xy\"); bits<3> b = 5; string s = \"x\"; }\n"
                "def b { dag d = !con((o !add(2, 3)), (o \"x\" # \"y\")); bits<3> b = {1, 0b01};\n"
                "        string s = [{x}]; }");
  const Record *a = def(fixture, "a"), *b = def(fixture, "b");
  assert_ptr_equal(record_field(a, "d"), record_field(b, "d"));
  assert_ptr_equal(record_field(a, "b"), record_field(b, "b"));
  assert_ptr_not_equal(record_field(a, "s"), record_field(b, "s"));
  assert_null(record_field(a, "absent"));
}

static void fields_know_where_they_were_set(void **state) {
  Fixture *fixture = *state;
  load(fixture, "class A { int kept = 1; int inner = 1; int outer = 1; }\n"
                "multiclass M { def _x : A {\n"
                "  let inner = 2; } }\n"
                "let outer = 3 in\n"
                "defm d : M;");
  const Record *record = def(fixture, "d_x");
  const uint32_t lines[] = {1, 3, 4};
  assert_int_equal(record_field_count(record), COUNT_OF(lines));
  for (uint32_t i = 0; i < COUNT_OF(lines); i++) {
    Field field = record_field_at(record, i);
    assert_int_equal(value_int_or(field.value, 0), i + 1);
    assert_int_equal(line_of(fixture, field.set_at), lines[i]);
    assert_int_equal(field.set_by_let, i > 0);
  }
}

static void the_trail_goes_through_loops(void **state) {
  Fixture *fixture = *state;
  load(fixture, "multiclass Inner<int n> { foreach i = !range(n) in def _ # i; }\n"
                "multiclass Outer<int n> { defm _in : Inner<n>; }\n"
                "defm d : Outer<1>;");
  LocationList trail = record_trail(def(fixture, "d_in_0"));
  assert_int_equal(trail.count, 2);
  assert_int_equal(line_of(fixture, trail.items[0]), 2);
  assert_int_equal(line_of(fixture, trail.items[1]), 3);
}

static void an_instance_is_where_it_is_written(void **state) {
  Fixture *fixture = *state;
  load(fixture, "class A<int n> { int v = n; }\n"
                "class Holder<A a> { A held = a; }\n"
                "class B<int n> : Holder<A<n>>;\n"
                "def d : B<1>;");
  const Record *instance = value_def(record_field(def(fixture, "d"), "held"));
  assert_true(record_is_anonymous(instance));
  assert_int_equal(line_of(fixture, record_location(instance)), 3);
}

static void only_a_let_that_never_survives_is_dead(void **state) {
  Fixture *fixture = *state;
  load(fixture, "class A { int x = 0; }\n"
                "multiclass Dead { def a : A { let x = 1; } }\n"
                "multiclass Alive { def b : A { let x = 2; } }\n"
                "let x = 3 in defm p : Dead, Alive;\n"
                "defm q : Alive;");
  DeadLetArray dead = find_dead_lets(fixture->records);
  assert_int_equal(dead.count, 1);
  assert_int_equal(line_of(fixture, dead.items->location), 2);
  assert_int_equal(line_of(fixture, dead.items->overridden_at), 4);
  assert_int_equal(value_int_or(dead.items->value, 0), 1);
  assert_int_equal(value_int_or(dead.items->overriding_value, 0), 3);
}

static void names_sort_by_bytes_or_by_numbers(void **state) {
  Fixture *fixture = *state;
  load(fixture, "def R2; def R10; def R1;");
  const Records *records = fixture->records;
  RecordList bytes = sorted_by_name(records, all_defs(records), ORDER_BYTES);
  RecordList numbers = sorted_by_name(records, all_defs(records), ORDER_NUMERIC);
  assert_string_equal(record_name(bytes.items[1]), "R10");
  assert_string_equal(record_name(numbers.items[1]), "R2");
}

enum { WIDTH = 200, WIDEST_RANGE = 90, ROUNDS = 50, LETS = 12 };

// Writes a `let` for a random range, in either direction, and does the same to the model.
static void write_random_let(Buffer *text, Bit *model, unsigned *seed) {
  int width = 1 + rand_r(seed) % WIDEST_RANGE, low = rand_r(seed) % (WIDTH - width + 1);
  int source = rand_r(seed) % (WIDTH - width + 1), number = rand_r(seed);
  bool is_reversed = rand_r(seed) % 2;
  BitState kind = (BitState)(BIT_ONE + rand_r(seed) % 3);
  put_format(text, "let Inst{%d...%d} = ", is_reversed ? low : low + width - 1,
             is_reversed ? low + width - 1 : low);
  if (width < 31) number &= (1 << width) - 1;
  if (kind == BIT_REFERENCE)
    put_format(text, "operand{%d-%d};", source + width - 1, source);
  else
    put_format(text, kind == BIT_UNSET ? "?;" : "%d;", number);
  for (int i = 0; i < width; i++) {
    Bit *bit = &model[is_reversed ? low + width - 1 - i : low + i];
    *bit = (Bit){.state = kind, .source_bit = kind == BIT_REFERENCE ? source + i : 0};
    if (kind == BIT_ONE && (i >= 31 || !(number >> i & 1))) bit->state = BIT_ZERO;
  }
}

static void runs_of_bits_act_like_an_array_of_them(void **state) {
  Fixture *fixture = *state;
  for (unsigned round = 0, seed = 1; round < ROUNDS; round++) {
    Bit model[WIDTH] = {0};
    Buffer text = {.arena = &fixture->arena};
    put_format(&text, "def d { bits<%d> operand; bits<%d> Inst = 0;", WIDTH, WIDTH);
    for (int i = 0; i < LETS; i++) write_random_let(&text, model, &seed);
    put_char(&text, '}');
    load(fixture, buffer_string(&text));
    const Value *bits = record_field(def(fixture, "d"), "Inst");
    assert_int_equal(bits_width(bits), WIDTH);
    for (uint32_t i = 0; i < WIDTH; i++) {
      assert_int_equal(bits_at(bits, i).state, model[i].state);
      assert_int_equal(bits_at(bits, i).source_bit, model[i].source_bit);
    }
  }
}

#define TEST(name) cmocka_unit_test_setup_teardown(name, set_up, tear_down)

int main(void) {
  const struct CMUnitTest tests[] = {
      TEST(equal_values_are_one_value),
      TEST(fields_know_where_they_were_set),
      TEST(the_trail_goes_through_loops),
      TEST(an_instance_is_where_it_is_written),
      TEST(only_a_let_that_never_survives_is_dead),
      TEST(names_sort_by_bytes_or_by_numbers),
      TEST(runs_of_bits_act_like_an_array_of_them),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
