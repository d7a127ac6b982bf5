#include "report/known_answers.h"

#include <stdio.h>
#include <string.h>

static const KnownAnswer answers[] = {
    // Published by UK-MAC, with CloverLeaf.
    {1, {10, 2}, 1.82280367310258},
    {2, {960, 960}, 1.19316898756307},
    {3, {960, 960}, 2.58984003503994},
    {4, {3840, 3840}, 0.307475452287895},
    {5, {3840, 3840}, 4.85350315783719},
    // Published by UoB-HPC, with its C++ port.
    {168, {3840, 3840}, 0.02465082},
    {287, {1920, 960}, 0.6062609},
    {487, {1920, 1920}, 0.6088288},
};

const KnownAnswer *known_answer(int number) {
  for (int k = 0; k < COUNT_OF(answers); k++)
    if (answers[k].number == number) return &answers[k];
  return NULL;
}

// The published answers are of CloverLeaf's own physics. Tracers do not act on the gas.
static const char *added_physics(const Settings *settings) {
  for (const Keyword *keyword = setting_keywords; keyword->name; keyword++)
    if (keyword->vintage == ADDED && keyword->role >= SHAPES_ANSWER &&
        !strstr(keyword->name, "tracers") &&
        keyword_get(keyword, settings) != keyword->default_value)
      return keyword->name;
  return NULL;
}

bool doubt_test_problem(const Settings *settings, char warning[MESSAGE_BYTES]) {
  const int number = settings->test_problem, *cells = settings->mesh.cells;
  const KnownAnswer *known = known_answer(number);
  const bool has_its_mesh = known && cells[X] == known->cells[X] && cells[Y] == known->cells[Y];
  if (number == NO_TEST || (has_its_mesh && !added_physics(settings))) return false;
  if (has_its_mesh && settings->scheme == ACCURATE_SCHEME)
    snprintf(
        warning, MESSAGE_BYTES,
        "test_problem %d has the answer of CloverLeaf's scheme, not the accurate one's: expect "
        "the test to fail, with exit code 1. Turn it off with --set test_problem=0",
        number);
  else if (has_its_mesh)
    snprintf(
        warning, MESSAGE_BYTES,
        "test_problem %d does not set %s, so its answer may not apply, and the test may fail, with "
        "exit code 1. Turn it off with --set test_problem=0",
        number, added_physics(settings));
  else if (known)
    snprintf(warning, MESSAGE_BYTES,
             "test_problem %d has a mesh of %dx%d cells, not %dx%d, so its answer does not apply: "
             "expect the test to fail, with exit code 1. Turn it off with --set test_problem=0",
             number, known->cells[X], known->cells[Y], cells[X], cells[Y]);
  else
    snprintf(warning, MESSAGE_BYTES,
             "test_problem %d has no known answer, so the run gets no verdict; there are answers "
             "for 1 to 5, 168, 287 and 487",
             number);
  return true;
}

const char built_in_deck[] =
    "*clover\n"
    "state 1 density=0.2 energy=1\n"
    "state 2 density=1 energy=2.5 geometry=rectangle xmin=0 xmax=5 ymin=0 ymax=2\n"
    "x_cells=10 y_cells=2 xmax=10 ymax=2\n"
    "initial_timestep=0.04 max_timestep=0.04 end_time=3\n"
    "test_problem 1\n";
