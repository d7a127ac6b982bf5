// The command line.
#pragma once

#include "solver/solver.h"

// What was not given is NULL or zero; `ranks` is then negative.
typedef struct {
  const char *deck, *log, *json, *trace, *dump, *checkpoint, *restart, *expect, *label;
  const char **overrides;
  int override_count;
  SolverOptions solver;
  int decomposition[AXES], replicate[AXES];
  int ranks, warmup;
  bool profile, peaks, check, settings, strict, quiet, list, help, man_page, version;
} Options;

// The options are to be destroyed even if they are refused.
bool options_parse(int argc, char **argv, Options *options, Error *error);
void options_destroy(Options *options);

typedef enum { IS_SWITCH, IS_TEXT, IS_OVERRIDE, IS_COUNT, IS_PAIR, IS_CHOICE } OptionKind;

typedef struct {
  const char *name; // without its dashes
  OptionKind kind;
  size_t offset; // in the Options
  const char *value, *help;
} Option;

// The parser, --help and the man page all follow it. It ends at a NULL name.
extern const Option known_options[];

// Ignores case.
bool has_suffix(const char *text, const char *suffix);
