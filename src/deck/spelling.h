// Finds the word that a misspelling was meant to be.
#pragma once

#include <stdbool.h>

typedef struct {
  const char *word;
  const char *meant; // the nearest candidate so far that is near enough, or NULL
  const char *rival; // one that is as near, or NULL
  int distance;
} Guess;

// The parts of a word may be in another order, as in gravity_y.
void guess_consider(Guess *guess, const char *candidate);
