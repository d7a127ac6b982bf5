// Cuts a deck's plain text into words. Comments and continuation marks never show.
#pragma once

#include <stdbool.h>

#define COMMENT_MARKS "!;#"

enum { WORD_BYTES = 256 };

typedef struct {
  char text[WORD_BYTES]; // empty at the deck's end; a longer word is cut, and ends in "..."
  int line;
  bool starts_line; // the first of its line, and that line does not continue another
  bool follows_equals, follows_comma;
  bool is_foreign; // it had a character that the grammar does not know, and has '?' in its place
  const char *semicolon; // the one that starts a comment straight after this word, or NULL
} Word;

typedef struct {
  const char *rest;
  int line;
  Word next; // what words_take() will give
} Words;

Words words_of(const char *text);
Word words_take(Words *words);

// Whether there is a next word, on the line of the one before.
bool words_line_goes_on(const Words *words);
