// The value that follows a keyword.
#include "base/numbers.h"
#include "deck/deck_reader.h"
#include "deck/spelling.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

enum { LARGEST_WHOLE = 2147483647 };

static bool is_in_range(double value, Range range) {
  switch (range) {
  case NOT_NEGATIVE: return value >= 0;
  case POSITIVE: return value > 0;
  case ABOVE_ONE: return value > 1;
  case FRACTION: return value > 0 && value <= 1;
  default: return true;
  }
}

static bool next_is_number(const Reader *reader) {
  double unused;
  return words_line_goes_on(&reader->words) && parse_number(reader->words.next.text, &unused);
}

static bool read_number(Reader *reader, const Keyword *keyword, const Word *given, double *value) {
  static const char *const range_names[] = {"", "zero or more", "more than zero", "more than 1",
                                            "more than zero and at most 1"};
  const char *name = keyword->name, *text = given->text;
  if (!parse_number(text, value))
    return deck_refuse(reader, given->line, "%s needs a number, not '%s'", name, text);
  if (next_is_number(reader)) {
    const Word *extra = &reader->words.next;
    if (extra->follows_comma)
      return deck_refuse(
          reader, given->line,
          "%s is given '%s,%s', but a comma separates words; write decimals with a point", name,
          text, extra->text);
    return deck_refuse(reader, given->line, "%s takes one number, but '%s' follows '%s'", name,
                       extra->text, text);
  }
  if (!isfinite(*value) || (keyword->kind == TAKES_WHOLE && *value > LARGEST_WHOLE))
    return deck_refuse(reader, given->line, "%s is too large: %s", name, text);
  if (keyword->kind == TAKES_WHOLE && *value != floor(*value))
    return deck_refuse(reader, given->line, "%s needs a whole number, not %s", name, text);
  if (!is_in_range(*value, keyword->range))
    return deck_refuse(reader, given->line, "%s must be %s, not %s", name,
                       range_names[keyword->range], text);
  return true;
}

static bool parse_switch(const char *text, bool *is_on) {
  static const char *const spellings[] = {"0",      "1",   "false", "true", ".false.",
                                          ".true.", "off", "on",    "no",   "yes"};
  for (int k = 0; k < COUNT_OF(spellings); k++) {
    if (strcmp(text, spellings[k]) != 0) continue;
    *is_on = k % 2;
    return true;
  }
  return false;
}

static bool read_switch(Reader *reader, const Keyword *keyword, bool *is_on) {
  const Word *next = &reader->words.next;
  *is_on = true;
  if (!words_line_goes_on(&reader->words)) return true;
  const bool is_value = parse_switch(next->text, is_on);
  if (!is_value && !next->follows_equals && !next_is_number(reader)) return true;
  const Word given = deck_take(reader);
  return is_value ||
         deck_refuse(reader, given.line, "%s is a switch: give it alone, or 1 or 0, not '%s'",
                     keyword->name, given.text);
}

static bool read_name(Reader *reader, const Keyword *keyword, const Word *given, int *index) {
  const bool is_geometry = keyword->kind == TAKES_GEOMETRY;
  if (is_geometry && (strcmp(given->text, "sphere") == 0 || strcmp(given->text, "cuboid") == 0))
    return deck_refuse(reader, given->line,
                       "geometry %s belongs to a 3D deck, and this solver is 2D", given->text);
  const char *const *names = keyword_names(keyword);
  Guess guess = {.word = given->text};
  for (*index = 0; names[*index]; ++*index) {
    if (strcmp(given->text, names[*index]) == 0) return true;
    guess_consider(&guess, names[*index]);
  }
  if (guess.meant)
    return deck_refuse(reader, given->line, "unknown %s '%s'; did you mean %s?", keyword->name,
                       given->text, guess.meant);
  char choices[WORD_BYTES] = "";
  // A state's first geometry is no choice: it is what state 1 has.
  for (int k = is_geometry, length = 0; names[k]; k++)
    length += snprintf(choices + length, sizeof choices - (size_t)length, "%s%s",
                       length == 0    ? ""
                       : names[k + 1] ? ", "
                                      : " or ",
                       names[k]);
  return deck_refuse(reader, given->line, "unknown %s '%s'; give %s", keyword->name, given->text,
                     choices);
}

bool deck_read_value(Reader *reader, const Keyword *keyword, const Word *word, void *owner) {
  void *target = (char *)owner + keyword->offset;
  if (keyword->kind == TAKES_SWITCH) return read_switch(reader, keyword, target);
  if (!words_line_goes_on(&reader->words))
    return deck_refuse(reader, word->line, "%s has no value", keyword->name);
  const Word given = deck_take(reader);
  if (keyword_names(keyword)) return read_name(reader, keyword, &given, target);

  double value;
  if (!read_number(reader, keyword, &given, &value)) return false;
  keyword_set(keyword, owner, value);
  return true;
}
