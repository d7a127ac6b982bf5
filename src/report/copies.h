// The copies of a periodic problem must all end alike. This finds those that do not, and where.
#pragma once

#include "mesh/box.h"
#include "profile/by_rank.h"

// What one rank holds of one copy.
typedef struct {
  int copy[AXES]; // counted from 0
  int rank;
  uint64_t digest;
} Piece;

typedef struct {
  int64_t count;   // 0 if the run cannot check itself
  uint64_t digest; // the expected one, if any copy has it, or else the commonest
  // The copies with another digest: every one, if no two agree and none is as expected. Each of
  // their pieces has the digest of its whole copy, and a copy's pieces are together.
  int64_t odd_count, piece_count;
  Piece *piece;
} Copies;

// Takes over the pieces of all the ranks. `expected` may be NULL.
Copies compare_copies(Piece *pieces, int64_t piece_count, const uint64_t *expected);

// The place of the first piece of the next copy.
int64_t next_copy(const Copies *copies, int64_t piece);
// Whether no earlier piece of the same copy is on this piece's host.
bool is_on_new_host(const Copies *copies, int64_t piece, const ByRank *ranks);

void describe_odd_copies(const Copies *copies, const ByRank *ranks, char text[MESSAGE_BYTES]);
