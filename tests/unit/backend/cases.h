// For tests that share a fixture. The file defines `Case`, which holds a test's function, and
// `run_case`, which sets the fixture up and calls it.
#ifndef TESTS_CASES_H
#define TESTS_CASES_H

#define CASE(check)                                                                                \
  {                                                                                                \
    .name = #check, .test_func = run_case, .initial_state = &(Case) { check }                      \
  }

#endif
