#include "tdgen/records/store.h"

LetId follow_let(Records *records, const char *field, Location at) {
  PUSH(records->arena, records->lets, (FollowedLet){.report = {.field = field, .location = at}});
  return FIRST_FOLLOWED_LET + records->lets.count - 1;
}

void note_let_overridden(Records *records, LetId let, const Value *value, Location by,
                         const Value *overriding_value) {
  if (let < FIRST_FOLLOWED_LET) return;
  DeadLet *report = &records->lets.items[let - FIRST_FOLLOWED_LET].report;
  if (report->value) return;
  report->overridden_at = by;
  if (value == overriding_value) return;
  report->value = value;
  report->overriding_value = overriding_value;
}

void note_let_kept(Records *records, LetId let) {
  if (let >= FIRST_FOLLOWED_LET)
    records->lets.items[let - FIRST_FOLLOWED_LET].has_reached_def = true;
}

DeadLetArray find_dead_lets(const Records *records) {
  DeadLetArray dead = {0};
  FOR_EACH (const FollowedLet, let, records->lets)
    if (!let->has_reached_def && let->report.overridden_at) PUSH(records->arena, dead, let->report);
  return dead;
}
