#include "api/jit_names.h"

#include <stdlib.h>

static Global **bucket_of(const JitNames *names, Text name) {
  return &names->buckets[text_hash(name) % names->bucket_count];
}

// Each joins the end of its new bucket, so that the definitions of one name keep their order.
static void move_chain(const JitNames *to, Global *chain) {
  while (chain) {
    Global *global = chain, **end = bucket_of(to, global->name);
    chain = global->next;
    global->next = NULL;
    while (*end) end = &(*end)->next;
    *end = global;
  }
}

bool reserve_jit_names(JitNames *names, size_t more) {
  if (names->count + more <= names->bucket_count) return true;
  JitNames larger = {.bucket_count = 2 * (names->count + more), .count = names->count};
  larger.buckets = (Global **)calloc(larger.bucket_count, sizeof(Global *));
  if (!larger.buckets) return false;
  for (size_t i = 0; i < names->bucket_count; i++) move_chain(&larger, names->buckets[i]);
  release_jit_names(names);
  *names = larger;
  return true;
}

void add_jit_name(JitNames *names, Global *global) {
  Global **bucket = bucket_of(names, global->name);
  global->next = *bucket;
  *bucket = global;
  names->count++;
}

void remove_jit_name(JitNames *names, const Global *global) {
  Global **link = bucket_of(names, global->name);
  while (*link != global) link = &(*link)->next;
  *link = global->next;
  names->count--;
}

Global *find_jit_name(const JitNames *names, Text name) {
  Global *global = names->count ? *bucket_of(names, name) : NULL;
  while (global && !text_equal(global->name, name)) global = global->next;
  return global;
}

void release_jit_names(JitNames *names) { free((void *)names->buckets); }
