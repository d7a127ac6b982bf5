#include "deck/deck_words.h"

#include "deck/deck_text.h"

#include <stdio.h>
#include <string.h>

#define SEPARATORS " =,"

static bool continues_line(const char *text) {
  if (*text != '\\') return false;
  const char after = text[1 + strspn(text + 1, " ")];
  return after == '\0' || strchr("\n" COMMENT_MARKS, after);
}

// Skips to the next word, and notes what stood before it.
static void skip_gap(Words *words, Word *word) {
  for (bool is_continued = false; *words->rest; words->rest++) {
    const char c = *words->rest;
    if (strchr(COMMENT_MARKS, c)) {
      words->rest += strcspn(words->rest, "\n") - 1;
    } else if (c == '\n') {
      words->line++;
      word->starts_line |= !is_continued;
      is_continued = false;
    } else if (continues_line(words->rest)) {
      is_continued = true;
    } else if (strchr(SEPARATORS, c)) {
      word->follows_equals |= c == '=';
      word->follows_comma |= c == ',';
    } else {
      return;
    }
  }
}

static void copy_word(Word *word, const char *text, size_t length) {
  const bool is_cut = length >= WORD_BYTES;
  if (is_cut) length = WORD_BYTES - sizeof "...";
  memcpy(word->text, text, length);
  snprintf(word->text + length, WORD_BYTES - length, "%s", is_cut ? "..." : "");
  word->is_foreign = strchr(word->text, FOREIGN_CHARACTER) != NULL;
  for (char *c = word->text; (c = strchr(c, FOREIGN_CHARACTER));) *c = '?';
}

Word words_take(Words *words) {
  const Word taken = words->next;
  Word *word = &words->next;
  word->starts_line = word->follows_equals = word->follows_comma = false;
  skip_gap(words, word);
  word->line = words->line;
  size_t length = strcspn(words->rest, "\n" COMMENT_MARKS SEPARATORS);
  if (length > 1 && continues_line(words->rest + length - 1)) length--;
  copy_word(word, words->rest, length);
  words->rest += length;
  const char *after = words->rest + strspn(words->rest, SEPARATORS);
  word->semicolon = *after == ';' ? after : NULL;
  return taken;
}

Words words_of(const char *text) {
  Words words = {.rest = text, .line = 1};
  words_take(&words);
  words.next.starts_line = true;
  return words;
}

bool words_line_goes_on(const Words *words) {
  return words->next.text[0] != '\0' && !words->next.starts_line;
}
