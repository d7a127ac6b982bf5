#include "deck/spelling.h"

#include "mesh/box.h"

#include <stdio.h>
#include <string.h>

enum { LONGEST_COMPARED = 40 };

// Underscores and hyphens are left out: people swap and drop them freely.
static int letters_of(const char *word, char letters[LONGEST_COMPARED]) {
  int count = 0;
  for (; *word && count < LONGEST_COMPARED; word++)
    if (*word != '_' && *word != '-') letters[count++] = *word;
  return count;
}

// The fewest letters to add, drop, change or swap with a neighbour.
static int edit_distance(const char *a, int a_length, const char *b, int b_length) {
  int cost[LONGEST_COMPARED + 1][LONGEST_COMPARED + 1];
  for (int i = 0; i <= a_length; i++) {
    for (int j = 0; j <= b_length; j++) {
      int least = max_int(i, j);
      if (i > 0 && j > 0)
        least = min_int(min_int(cost[i - 1][j], cost[i][j - 1]) + 1,
                        cost[i - 1][j - 1] + (a[i - 1] != b[j - 1]));
      if (i > 1 && j > 1 && a[i - 1] == b[j - 2] && a[i - 2] == b[j - 1])
        least = min_int(least, cost[i - 2][j - 2] + 1);
      cost[i][j] = least;
    }
  }
  return cost[a_length][b_length];
}

// A part follows a mark, or is an axis at the word's end.
static bool starts_part(const char *word, size_t at) {
  return at == 0 || strchr("_-", word[at - 1]) || (strchr("xyz", word[at]) && !word[at + 1]);
}

// The least distance, over the parts that the word could be read from, round to its start.
static int distance_between(const char *word, const char *letters, int length) {
  int least = LONGEST_COMPARED;
  for (size_t at = 0; word[at] && at < LONGEST_COMPARED; at++) {
    if (!starts_part(word, at)) continue;
    char turned[2 * LONGEST_COMPARED + 1], own[LONGEST_COMPARED] = "";
    snprintf(turned, sizeof turned, "%.*s%.*s", LONGEST_COMPARED, word + at, (int)at, word);
    const int own_length = letters_of(turned, own);
    least = min_int(least, edit_distance(own, own_length, letters, length));
  }
  return least;
}

void guess_consider(Guess *guess, const char *candidate) {
  char letters[LONGEST_COMPARED] = "";
  const int length = letters_of(candidate, letters);
  const int distance = distance_between(guess->word, letters, length);
  if (distance > (length <= 6 ? 1 : 2)) return;
  if (!guess->meant || distance < guess->distance)
    *guess = (Guess){guess->word, candidate, NULL, distance};
  else if (distance == guess->distance && !guess->rival && strcmp(candidate, guess->meant) != 0)
    guess->rival = candidate;
}
