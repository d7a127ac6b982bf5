// Decks that are valid, but probably do not say what was meant. They run as written, with a
// warning.
#include "base/numbers.h"
#include "deck/deck_reader.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

// Each list ends at NULL.
static const char *const *values_needed_by(Geometry geometry) {
  static const char *const needed[][6] = {
      [WHOLE_MESH] = {"energy"},
      [RECTANGLE] = {"energy", "xmin", "xmax", "ymin", "ymax"},
      [CIRCLE] = {"energy", "xmin", "ymin", "radius"},
      [POINT] = {"energy", "xmin", "ymin"},
  };
  return needed[geometry];
}

static bool lacks(const InitialRegion *state, const char *name) {
  return !(state->given & state_bit(name)) &&
         (strcmp(name, "energy") != 0 || isnan(state->pressure));
}

void deck_doubt_next_line(const Reader *reader, const InitialRegion *state) {
  const Word *next = &reader->words.next;
  for (const char *const *name = values_needed_by(state->shape.geometry); *name; name++)
    if (strcmp(next->text, *name) == 0 && lacks(state, *name) &&
        find_keyword(setting_keywords, *name) && !reader->is_override)
      deck_warn(
          reader, next->line,
          "%s sets the domain here; if it was meant for state %d, end that state's line with \\",
          *name, state->number);
}

void deck_doubt_state(const Reader *reader, const InitialRegion *state) {
  char missing[WORD_BYTES] = "";
  int length = 0;
  for (const char *const *name = values_needed_by(state->shape.geometry); *name; name++)
    if (lacks(state, *name))
      length += snprintf(missing + length, sizeof missing - (size_t)length, "%s%s",
                         length ? " or " : "", *name);
  if (length > 0)
    deck_warn(reader, state->line,
              "state %d has no %s, so 0 is used; give a value on the state's line", state->number,
              missing);
}

// Prose may start with a keyword too, but does not go on to give it a value.
static bool reads_as_setting(const Word *first, const Word *second) {
  const Keyword *keyword = find_keyword(setting_keywords, first->text);
  if (!keyword) keyword = find_keyword(state_keywords, first->text);
  if (!keyword && strcmp(first->text, "state") != 0) return false;
  if (second->text[0] == '\0') return keyword && keyword->kind == TAKES_SWITCH;
  double number;
  return second->follows_equals || parse_number(second->text, &number);
}

void deck_doubt_semicolon(const Reader *reader) {
  for (const char *rest = reader->last.semicolon; rest && *rest == ';';) {
    const size_t length = strcspn(++rest, "\n" COMMENT_MARKS);
    char clause[WORD_BYTES] = "";
    memcpy(clause, rest, length < sizeof clause ? length : sizeof clause - 1);
    rest += length;
    Words words = words_of(clause);
    const Word first = words_take(&words);
    if (!reads_as_setting(&first, &words.next)) continue;
    deck_warn(
        reader, reader->last.line,
        "%s is ignored, because ';' starts a comment; to set it, put a blank in place of the ';'",
        first.text);
    return;
  }
}
