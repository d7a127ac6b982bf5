#include "report/expectation.h"

#include "base/json_reading.h"

#include <errno.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define OF_OLD_SCHEME "of release 0.3, whose accurate scheme has been corrected since"

enum { DIGEST_DIGITS = 16 };

static bool parse_digest(const char *text, char end, uint64_t *digest) {
  *digest = strtoull(text, NULL, 16);
  return strspn(text, "0123456789abcdefABCDEF") == DIGEST_DIGITS && text[DIGEST_DIGITS] == end;
}

// NaN for null, and for what this release cannot read.
static double stored_value(const char *object, const Keyword *keyword) {
  const char *value = json_member(object, keyword->name);
  if (!value) return keyword->default_value;
  if (keyword->kind == TAKES_SWITCH) return json_is(value, "true");
  const char *const *names = keyword_names(keyword);
  for (int k = 0; names && names[k]; k++) {
    char quoted[VALUE_BYTES];
    snprintf(quoted, sizeof quoted, "\"%s\"", names[k]);
    if (json_is(value, quoted)) return k;
  }
  return json_number(value);
}

static bool differs(const char *theirs, const Keyword *keyword, const void *ours) {
  return keyword->role >= SHAPES_ANSWER &&
         !is_same_value(stored_value(theirs, keyword), keyword_get(keyword, ours));
}

static void add_difference(Expectation *e, const char *prefix, const char *name) {
  const size_t used = strlen(e->differences);
  snprintf(e->differences + used, sizeof e->differences - used, "%s%s%s", used ? ", " : "", prefix,
           name);
}

static void compare_settings(const char *theirs, const Settings *ours, Expectation *e) {
  // Many other settings follow from the scheme.
  const double scheme = stored_value(theirs, find_keyword(setting_keywords, "scheme"));
  if (!isnan(scheme) && scheme != ours->scheme) {
    // With either of these, a change of scheme alone would not do.
    if (differs(theirs, find_keyword(setting_keywords, "axisymmetric"), ours)) {
      add_difference(e, "", "scheme, axisymmetric");
      return;
    }
    if (has_inflow(&ours->mesh)) {
      add_difference(e, "", "scheme, an inflow side");
      return;
    }
    snprintf(e->differences, sizeof e->differences,
             "scheme. To run the report's, add this line to the deck: scheme=%s",
             scheme_names[ours->scheme == ACCURATE_SCHEME ? CLOVERLEAF_SCHEME : ACCURATE_SCHEME]);
    return;
  }
  for (const Keyword *keyword = setting_keywords; keyword->name; keyword++)
    if (differs(theirs, keyword, ours)) add_difference(e, "", keyword->name);

  const char *state = json_first_item(json_member(theirs, "states"));
  int k = 0;
  for (; state && k < ours->state_count; state = json_next_item(state), k++) {
    char owner[VALUE_BYTES];
    snprintf(owner, sizeof owner, "state %d's ", ours->state[k].number);
    for (const Keyword *keyword = state_keywords; keyword->name; keyword++)
      if (state_uses(&ours->state[k], keyword) && differs(state, keyword, &ours->state[k]))
        add_difference(e, owner, keyword->name);
  }
  if (state || k < ours->state_count) add_difference(e, "", "the number of states");
}

static bool is_of_one_copy(const char *theirs) {
  return !(json_number(json_member(theirs, "x_repeats")) > 1) &&
         !(json_number(json_member(theirs, "y_repeats")) > 1);
}

static void compare_with_copy(const char *theirs, const Settings *ours, Expectation *e) {
  Settings copy = *ours;
  copy.mesh = ours->tile;
  copy.repeats[X] = json_is(json_member(theirs, "x_repeats"), "1") ? 1 : NOT_REPEATED;
  copy.repeats[Y] = json_is(json_member(theirs, "y_repeats"), "1") ? 1 : NOT_REPEATED;
  compare_settings(theirs, &copy, e);
  e->kinetic_energy *= (double)copy_count(ours);
}

static bool is_accurate_run_of_0_3(const char *json) {
  static const char release[] = "\"0.3.";
  const char *version = json_member(json, "run.build.version");
  return version && strncmp(version, release, strlen(release)) == 0 &&
         json_is(json_member(json, "run.settings.scheme"), "\"accurate\"");
}

// Returns what is wrong with it, or NULL.
static const char *read_report(const char *json, const Settings *settings, Expectation *e) {
  const char *digest = json_member(json, "digest"), *theirs = json_member(json, "run.settings");
  if (!json_end(json) || !theirs || !digest) return "it is not a whole report from --json";
  if (!json_is(json_member(json, "format"), "1")) return "it has the format of a newer release";
  e->kinetic_energy = json_number(json_member(json, "final.kinetic_energy"));
  if (json_number(json_member(json, "exit_code")) > 1 || *digest != '"' ||
      !parse_digest(digest + 1, '"', &e->digest) || isnan(e->kinetic_energy))
    return "its run did not reach its end";
  if (json_is(json_member(json, "run.arithmetic"), "\"fast\"")) e->rounding = FAST_ROUNDING;
  if (json_is(json_member(json, "run.build.exact"), "false")) e->rounding = COMPILERS_ROUNDING;
  if (is_accurate_run_of_0_3(json)) e->outdated = "the expected report is " OF_OLD_SCHEME;
  e->is_of_copy = copies_are_alike(settings) && is_of_one_copy(theirs);
  (e->is_of_copy ? compare_with_copy : compare_settings)(theirs, settings, e);

  const char *tracers = json_member(json, "tracers.digest");
  // A place is counted from the whole mesh's corner, so each copy's tracers round differently.
  e->has_tracers = tracers && !(e->is_of_copy && copy_count(settings) > 1);
  if (tracers && (*tracers != '"' || !parse_digest(tracers + 1, '"', &e->tracer_digest)))
    return "its tracers have no digest";
  return NULL;
}

bool read_expectation(const char *source, const Settings *settings, Expectation *e, Notes *notes,
                      Error *error) {
  *e = (Expectation){.kinetic_energy = NAN};
  if (parse_digest(source, '\0', &e->digest)) {
    if (settings->scheme == ACCURATE_SCHEME) e->outdated = "the digest may be " OF_OLD_SCHEME;
    return true;
  }

  FILE *file = fopen(source, "r");
  if (!file)
    return fail(error, STATUS_REFUSED,
                "--expect needs a digest of %d hex digits or a JSON report, and cannot read %s: %s",
                DIGEST_DIGITS, source, strerror(errno));
  char *json = NULL;
  size_t room = 0;
  const char *fault = getdelim(&json, &room, '\0', file) > 0 ? read_report(json, settings, e)
                                                             : "it is empty, or not a file";
  const char *restart = fault ? NULL : json_member(json, "run.restart");
  if (restart && !json_is(restart, "null"))
    note(notes, NOTE_NOTICE,
         "%s is of a restarted run, whose earlier steps may have had other settings", source);
  free(json);
  fclose(file);
  if (fault) return fail(error, STATUS_REFUSED, "--expect cannot use %s: %s", source, fault);
  if (e->outdated)
    note(notes, NOTE_WARNING, "%s is " OF_OLD_SCHEME "; record its answer again", source);
  if (e->differences[0])
    note(notes, NOTE_WARNING, "%s is the report of other settings; these differ: %s", source,
         e->differences);
  return true;
}

bool owes_digest(const Expectation *e, Rounding rounding) {
  return isnan(e->kinetic_energy) || (rounding == e->rounding && rounding != COMPILERS_ROUNDING);
}
