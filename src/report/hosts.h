// What the log and the JSON report say of each rank, and of the hosts that were slow or wrong.
#pragma once

#include "base/json.h"
#include "report/copies.h"

void print_ranks(FILE *stream, const ByRank *ranks);
void print_copies(FILE *stream, const Copies *copies, const ByRank *ranks);

void write_ranks(Json *json, const ByRank *ranks);
void write_copies(Json *json, const Copies *copies, const ByRank *ranks);
// Opens an object that says where the rank ran.
void open_rank(Json *json, const ByRank *ranks, int rank);
