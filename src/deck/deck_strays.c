// Words that set nothing: other ports' keywords, keywords out of place, and misspellings.
#include "base/numbers.h"
#include "deck/deck_reader.h"
#include "deck/spelling.h"

#include <string.h>

// Each list ends at NULL.
static const char *const foreign_words[] = {"use_fortran_kernels",
                                            "use_c_kernels",
                                            "use_oa_kernels",
                                            "use_opencl_kernels",
                                            "use_vector_loops",
                                            "opencl_device",
                                            "opencl_usefirst",
                                            "tiles_per_chunk",
                                            "tiles_per_problem",
                                            "tiles_per_task",
                                            "ratio",
                                            "background",
                                            NULL};
static const char *const foreign_words_with_names[] = {"opencl_vendor", "opencl_type", NULL};
static const char *const three_dimensional_words[] = {"z_cells", "zmin", "zmax", "zvel", NULL};
static const char *const structure_words[] = {"state", "*endclover", NULL};
// Other languages' comment marks. The first kind must stand alone to count.
static const char *const comment_words[] = {"c", "rem", "*", "--", "::", "'", NULL};
static const char *const comment_prefixes[] = {"//", "/*", "(*", "%", NULL};

static bool is_among(const char *const *list, const char *text) {
  while (*list && strcmp(*list, text) != 0) list++;
  return *list != NULL;
}

// NULL if the word has none.
static const char *foreign_comment_mark(const char *text) {
  for (const char *const *prefix = comment_prefixes; *prefix; prefix++)
    if (strncmp(text, *prefix, strlen(*prefix)) == 0) return *prefix;
  return is_among(comment_words, text) ? text : NULL;
}

static bool is_keyword(const char *text) {
  return find_keyword(setting_keywords, text) || find_keyword(state_keywords, text) ||
         is_among(structure_words, text);
}

static void skip_values(Reader *reader, bool takes_name) {
  const Word *next = &reader->words.next;
  double number;
  while (words_line_goes_on(&reader->words) && !is_keyword(next->text) &&
         (takes_name || next->follows_equals || parse_number(next->text, &number))) {
    deck_take(reader);
    takes_name = false;
  }
}

static Guess guess_word(const char *text, bool is_in_state) {
  const Keyword *const tables[] = {is_in_state ? state_keywords : setting_keywords,
                                   is_in_state ? setting_keywords : state_keywords};
  Guess guess = {.word = text};
  for (int k = 0; k < COUNT_OF(tables); k++)
    for (const Keyword *keyword = tables[k]; keyword->name; keyword++)
      guess_consider(&guess, keyword->name);
  for (const char *const *word = structure_words; *word; word++) guess_consider(&guess, *word);
  return guess;
}

bool deck_read_stray(Reader *reader, const Word *word, bool is_in_state) {
  const char *text = word->text;
  if (word->is_foreign)
    return deck_refuse(reader, word->line,
                       "'%s' has a character that is not plain ASCII, shown here as ?; retype the "
                       "word, or write ! before a comment",
                       text);
  const bool takes_name = is_among(foreign_words_with_names, text);
  if (takes_name || is_among(foreign_words, text)) {
    note(reader->notes, NOTE_NO_EFFECT, "%s", text);
    skip_values(reader, takes_name);
    return true;
  }
  if (is_among(three_dimensional_words, text))
    return deck_refuse(reader, word->line, "%s belongs to a 3D deck, and this solver is 2D", text);
  if (is_keyword(text) && is_in_state)
    return deck_refuse(reader, word->line,
                       "%s cannot stand within a state, which runs to the end of its line", text);
  if (is_keyword(text))
    return deck_refuse(reader, word->line,
                       "%s belongs on a state's line; end that line with \\ to continue it", text);

  double number;
  if (parse_number(text, &number))
    return deck_refuse(reader, word->line, "the number %s has no keyword before it", text);
  const Guess guess = guess_word(text, is_in_state);
  const char *mark = foreign_comment_mark(text);
  if (guess.meant && mark)
    return deck_refuse(reader, word->line, "'%s' does not start a comment; write ! for one", mark);
  if (guess.meant)
    return deck_refuse(reader, word->line, "unknown word '%s'; did you mean %s%s%s?", text,
                       guess.meant, guess.rival ? " or " : "", guess.rival ? guess.rival : "");
  if (reader->is_override) return deck_refuse(reader, word->line, "unknown keyword '%s'", text);
  if (mark)
    deck_warn(reader, word->line,
              "'%s' does not start a comment, so the rest of its line is read; write ! for one",
              mark);
  else
    deck_warn(reader, word->line, "unknown word '%s' is ignored", text);
  skip_values(reader, false);
  return true;
}
