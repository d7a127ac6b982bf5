#include "report/copies.h"

#include "base/fatal.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static bool is_same_copy(const Piece *a, const Piece *b) {
  return a->copy[X] == b->copy[X] && a->copy[Y] == b->copy[Y];
}

static int by_place(const void *one, const void *other) {
  const Piece *a = one, *b = other;
  if (a->copy[Y] != b->copy[Y]) return a->copy[Y] - b->copy[Y];
  return a->copy[X] != b->copy[X] ? a->copy[X] - b->copy[X] : a->rank - b->rank;
}

static int by_size(const void *one, const void *other) {
  const uint64_t a = *(const uint64_t *)one, b = *(const uint64_t *)other;
  return (a > b) - (a < b);
}

int64_t next_copy(const Copies *copies, int64_t piece) {
  int64_t next = piece + 1;
  while (next < copies->piece_count && is_same_copy(&copies->piece[piece], &copies->piece[next]))
    next++;
  return next;
}

// Gives each piece its copy's digest, and returns those digests, sorted.
static uint64_t *add_up_pieces(Copies *copies) {
  uint64_t *digests = memory_new((size_t)copies->piece_count, sizeof *digests);
  qsort(copies->piece, (size_t)copies->piece_count, sizeof(Piece), by_place);
  for (int64_t first = 0, end; first < copies->piece_count; first = end, copies->count++) {
    end = next_copy(copies, first);
    for (int64_t k = first; k < end; k++) digests[copies->count] += copies->piece[k].digest;
    for (int64_t k = first; k < end; k++) copies->piece[k].digest = digests[copies->count];
  }
  qsort(digests, (size_t)copies->count, sizeof *digests, by_size);
  return digests;
}

// Returns how many copies have the digest that it chose, or 0 if that stands out in no way.
static int64_t choose_digest(Copies *copies, const uint64_t *digests, const uint64_t *expected) {
  int64_t most = 0;
  for (int64_t first = 0, end = 0; first < copies->count; first = end) {
    while (end < copies->count && digests[end] == digests[first]) end++;
    const bool is_expected = expected && digests[first] == *expected;
    if (end - first <= most && !is_expected) continue;
    most = end - first;
    copies->digest = digests[first];
    if (is_expected) return most;
  }
  return most > 1 ? most : 0;
}

Copies compare_copies(Piece *pieces, int64_t piece_count, const uint64_t *expected) {
  Copies copies = {.piece = pieces, .piece_count = piece_count};
  uint64_t *digests = add_up_pieces(&copies);
  const int64_t agreeing = choose_digest(&copies, digests, expected);
  memory_delete(digests);
  copies.odd_count = copies.count - agreeing;
  copies.piece_count = 0;
  for (int64_t k = 0; k < piece_count; k++)
    if (agreeing == 0 || pieces[k].digest != copies.digest)
      pieces[copies.piece_count++] = pieces[k];
  return copies;
}

bool is_on_new_host(const Copies *copies, int64_t piece, const ByRank *ranks) {
  const Piece *own = &copies->piece[piece];
  const char *host = ranks->rank[own->rank].host;
  for (int64_t k = piece - 1; k >= 0 && is_same_copy(&copies->piece[k], own); k--)
    if (strcmp(ranks->rank[copies->piece[k].rank].host, host) == 0) return false;
  return true;
}

void describe_odd_copies(const Copies *copies, const ByRank *ranks, char text[MESSAGE_BYTES]) {
  static const char rest[] = "; and more, which --json lists";
  if (copies->odd_count == copies->count)
    snprintf(text, MESSAGE_BYTES, "no two of the %" PRId64 " copies agree", copies->count);
  else
    snprintf(text, MESSAGE_BYTES, "%" PRId64 " of the %" PRId64 " copies %s from the rest",
             copies->odd_count, copies->count, copies->odd_count == 1 ? "differs" : "differ");
  for (int64_t k = 0; k < copies->piece_count; k++) {
    const Piece *piece = &copies->piece[k];
    const char *host = ranks->rank[piece->rank].host;
    if (!is_on_new_host(copies, k, ranks)) continue;
    char more[2 * HOST_NAME_BYTES];
    if (k > 0 && is_same_copy(piece - 1, piece))
      snprintf(more, sizeof more, " and %s", host);
    else
      snprintf(more, sizeof more, "%c copy %d, %d on %s", k == 0 ? ':' : ';', piece->copy[X] + 1,
               piece->copy[Y] + 1, host);
    const size_t used = strlen(text);
    const bool fits = used + strlen(more) + sizeof rest <= MESSAGE_BYTES;
    if (snprintf(text + used, MESSAGE_BYTES - used, "%s", fits ? more : rest) < 0 || !fits) return;
  }
}
