#include "app/options.h"

#include "base/fatal.h"
#include "deck/spelling.h"

#include <ctype.h>
#include <getopt.h>
#include <limits.h>
#include <stdlib.h>
#include <string.h>

#define AT(member) offsetof(Options, member)

const Option known_options[] = {
    {"file", IS_TEXT, AT(deck), "DECK", "the deck (default clover.in)"},
    {"in", IS_TEXT, AT(deck), "DECK", "the same as --file"},
    {"out", IS_TEXT, AT(log), "FILE", "the log (default clover.out)"},
    {"json", IS_TEXT, AT(json), "FILE", "also write a JSON report"},
    {"label", IS_TEXT, AT(label), "TEXT", "a name for the run, in the report and in comparisons"},
    {"expect", IS_TEXT, AT(expect), "X",
     "judge the run against a digest, or an earlier JSON report"},
    {"warmup", IS_COUNT, AT(warmup), "N", "leave the first N steps out of the figure of merit"},
    {"dump", IS_TEXT, AT(dump), "DIR", "write the final fields as text, to DIR/fields.txt"},
    {"checkpoint", IS_TEXT, AT(checkpoint), "FILE",
     "save the state as HDF5, at the end or on a signal"},
    {"restart", IS_TEXT, AT(restart), "FILE", "resume from a checkpoint"},
    {"profile", IS_SWITCH, AT(profile), "", "show where the time went"},
    {"trace", IS_TEXT, AT(trace), "FILE", "write a timeline: .svg, or .json for Perfetto"},
    {"set", IS_OVERRIDE, 0, "KEY=VALUE", "change a keyword, or a state: \"state 2 energy=4\""},
    {"replicate", IS_PAIR, AT(replicate), "PxQ",
     "repeat the problem P times along x and Q along y"},
    {"backend", IS_TEXT, AT(solver.backend), "NAME",
     "openmp (default), loops, omp-target, cuda or hip"},
    {"schedule", IS_TEXT, AT(solver.schedule), "NAME",
     "fused (default, if the back end has it) or per-kernel"},
    {"arithmetic", IS_TEXT, AT(solver.arithmetic), "NAME",
     "exact (default), or fast: CloverLeaf's scheme, rounded otherwise"},
    {"decomposition", IS_PAIR, AT(decomposition), "PxQ",
     "ranks along x and y (default: the least halo)"},
    {"block", IS_PAIR, AT(solver.block), "WxH",
     "the most cells in a block of the CPU's fused step"},
    {"overlap", IS_CHOICE, AT(solver.overlap), "MODE",
     "compute while halos travel: true, false or auto (default)"},
    {"device", IS_TEXT, AT(solver.device), "N|NAME", "the GPU (default: by rank within the node)"},
    {"staging-buffer", IS_CHOICE, AT(solver.staging), "MODE",
     "halos via host memory: true, false or auto (default)"},
    {"list", IS_SWITCH, AT(list), "", "list the devices, and run nothing"},
    {"peaks", IS_SWITCH, AT(peaks), "", "measure the machine's bandwidth and arithmetic, as JSON"},
    {"check", IS_SWITCH, AT(check), "", "print the settings and memory needed, and run nothing"},
    {"ranks", IS_COUNT, AT(ranks), "N", "with --check: plan a run of N ranks, from one process"},
    {"settings", IS_SWITCH, AT(settings), "", "print the deck's settings as JSON, and run nothing"},
    {"strict", IS_SWITCH, AT(strict), "", "refuse a deck that has warnings"},
    {"quiet", IS_SWITCH, AT(quiet), "", "keep the steps off standard output"},
    {"version", IS_SWITCH, AT(version), "", "print the version and how it was built"},
    {"help", IS_SWITCH, AT(help), "", "print a summary of the options"},
    {"man-page", IS_SWITCH, AT(man_page), "", "print the man page's source"},
    {0},
};

static bool refuse_unknown(const char *argument, Error *error) {
  char name[64];
  snprintf(name, sizeof name, "%.*s", (int)strcspn(argument, "="), argument);
  Guess guess = {.word = name};
  for (const Option *option = known_options; option->name; option++)
    guess_consider(&guess, option->name);
  if (guess.meant)
    return fail(error, STATUS_REFUSED, "unknown option %s; did you mean --%s?", name, guess.meant);
  return fail(error, STATUS_REFUSED, "unknown option %s; --help lists them", name);
}

static bool parse_count(const char *text, int *count) {
  char *end;
  const long value = strtol(text, &end, 10);
  *count = (int)value;
  return value >= 0 && value <= INT_MAX && *end == '\0';
}

static bool parse_pair(const char *text, int pair[AXES]) {
  for (Axis axis = X; axis < AXES; axis++) {
    char *end;
    const long value = strtol(text, &end, 10);
    const bool ends_well = axis == X ? *end == 'x' || *end == 'X' : *end == '\0';
    if (value < 1 || value > INT_MAX || !ends_well) return false;
    pair[axis] = (int)value;
    text = end + 1;
  }
  return true;
}

static bool parse_choice(const char *text, Choice *choice) {
  static const char *const names[] = {
      [CHOICE_AUTO] = "auto", [CHOICE_ON] = "true", [CHOICE_OFF] = "false"};
  for (*choice = CHOICE_AUTO; *choice <= CHOICE_OFF; ++*choice)
    if (strcmp(text, names[*choice]) == 0) return true;
  return false;
}

static bool apply(const Option *option, const char *value, Options *options, Error *error) {
  void *target = (char *)options + option->offset;
  if (option->kind == IS_SWITCH) {
    *(bool *)target = true;
    return !value || fail(error, STATUS_REFUSED, "--%s takes no value", option->name);
  }
  if (!value || !*value)
    return fail(error, STATUS_REFUSED, "--%s needs a value: %s", option->name, option->value);
  switch (option->kind) {
  case IS_OVERRIDE: options->overrides[options->override_count++] = value; return true;
  case IS_COUNT:
    return parse_count(value, target) ||
           fail(error, STATUS_REFUSED, "--%s needs a whole number from 0 to %d, not '%s'",
                option->name, INT_MAX, value);
  case IS_PAIR:
    return parse_pair(value, target) ||
           fail(error, STATUS_REFUSED, "--%s needs two counts, such as 4x2, not '%s'", option->name,
                value);
  case IS_CHOICE:
    return parse_choice(value, target) ||
           fail(error, STATUS_REFUSED, "--%s takes true, false or auto, not '%s'", option->name,
                value);
  default: *(const char **)target = value; return true;
  }
}

bool has_suffix(const char *text, const char *suffix) {
  return strlen(text) >= strlen(suffix) &&
         strcasecmp(text + strlen(text) - strlen(suffix), suffix) == 0;
}

static bool take_deck(const char *name, const char **bare_deck, Options *options, Error *error) {
  if (*bare_deck)
    return fail(error, STATUS_REFUSED, "two decks are named: %s and %s", *bare_deck, name);
  options->deck = *bare_deck = name;
  return true;
}

// `argument` is the option as it was typed, and getopt_long() has found it at `index`, or not at
// all.
static bool take_option(const char *argument, int index, Options *options, Error *error) {
  const Option *option = index < 0 ? NULL : &known_options[index];
  // An abbreviation would stop working when a later release adds an option.
  if (!option || strcspn(argument, "=") != strlen("--") + strlen(option->name))
    return refuse_unknown(argument, error);
  const bool took_an_option = optarg && !strchr(argument, '=') && strncmp(optarg, "--", 2) == 0;
  return apply(option, took_an_option ? NULL : optarg, options, error);
}

static bool check_values(const Options *options, Error *error) {
  if (options->trace && !has_suffix(options->trace, ".svg") && !has_suffix(options->trace, ".json"))
    return fail(error, STATUS_REFUSED, "--trace needs a name that ends in .svg or .json, not %s",
                options->trace);
  if (options->ranks == 0) return fail(error, STATUS_REFUSED, "--ranks needs at least 1");
  if (options->ranks > 0 && !options->check)
    return fail(error, STATUS_REFUSED,
                "--ranks only plans a run, with --check; start ranks with mpirun");
  for (const char *c = options->label; c && *c; c++)
    if (iscntrl((unsigned char)*c))
      return fail(error, STATUS_REFUSED,
                  "--label takes one line of text, with no control characters");
  return true;
}

bool options_parse(int argc, char **argv, Options *options, Error *error) {
  enum { BARE_WORD = 1, FIRST_OPTION = 256 };
  struct option table[COUNT_OF(known_options)] = {{0}};
  for (int k = 0; known_options[k].name; k++)
    table[k] =
        (struct option){known_options[k].name,
                        known_options[k].kind == IS_SWITCH ? optional_argument : required_argument,
                        NULL, FIRST_OPTION + k};

  *options = (Options){
      .log = "clover.out", .ranks = -1, .overrides = memory_new((size_t)argc, sizeof(char *))};
  const char *bare_deck = NULL;
  for (int at = optind, found;
       !failed(error) && (found = getopt_long(argc, argv, "-:h", table, NULL)) != -1; at = optind) {
    if (found == BARE_WORD)
      take_deck(optarg, &bare_deck, options, error);
    else if (strcmp(argv[at], "-h") == 0)
      options->help = true;
    else
      take_option(argv[at], (found == ':' ? optopt : found) - FIRST_OPTION, options, error);
  }
  for (int k = optind; k < argc && !failed(error); k++)
    take_deck(argv[k], &bare_deck, options, error);
  return !failed(error) && check_values(options, error);
}

void options_destroy(Options *options) {
  memory_delete(options->overrides);
}
