#include "report/hosts.h"

#include <inttypes.h>
#include <string.h>

// The JSON report has them all.
enum { MOST_LINES = 50 };

static void print_slow_hosts(FILE *stream, const ByRank *ranks) {
  const char *last_host = "";
  int lines = 0;
  for (int k = 0; k < ranks->workers && lines < MOST_LINES; k++) {
    const RankAccount *each = &ranks->rank[k];
    if (each->blame == NOT_BLAMED || strcmp(each->host, last_host) == 0) continue;
    last_host = each->host;
    lines++;
    fprintf(stream, " Slow host      %s: rank %d, on CPUs %s, computed for %.3g s", each->host, k,
            each->cpus, each->compute_seconds);
    if (each->blame == SHORT_OF_CPU)
      fprintf(stream, ", and had a CPU for only %.0f %% of the run\n", 100 * cpu_share(each));
    else
      fprintf(stream, ", at the same work as the rest\n");
  }
}

void print_ranks(FILE *stream, const ByRank *ranks) {
  if (ranks->workers < 2) return;
  const int slowest = slowest_rank(ranks);
  fprintf(stream, " Slowest rank   %d, on %s: it computed for %.3g s, and the median for %.3g s\n",
          slowest, ranks->rank[slowest].host, ranks->rank[slowest].compute_seconds,
          median_compute_seconds(ranks));
  print_slow_hosts(stream, ranks);
}

void print_copies(FILE *stream, const Copies *copies, const ByRank *ranks) {
  if (copies->count > copies->odd_count)
    fprintf(stream, " Copies         %" PRId64 " of %" PRId64 " have the digest %016" PRIx64 "\n",
            copies->count - copies->odd_count, copies->count, copies->digest);
  int lines = 0;
  for (int64_t k = 0; k < copies->piece_count && lines < MOST_LINES; lines++) {
    const Piece *first = &copies->piece[k];
    fprintf(stream, " Odd copy       %d, %d has the digest %016" PRIx64 ", on", first->copy[X] + 1,
            first->copy[Y] + 1, first->digest);
    for (const int64_t end = next_copy(copies, k); k < end; k++)
      if (is_on_new_host(copies, k, ranks))
        fprintf(stream, " %s", ranks->rank[copies->piece[k].rank].host);
    fputc('\n', stream);
  }
}

void open_rank(Json *json, const ByRank *ranks, int rank) {
  json_open(json, NULL, '{');
  json_whole(json, "rank", rank);
  json_string(json, "host", ranks->rank[rank].host);
  json_string(json, "cpus", ranks->rank[rank].cpus);
}

void write_ranks(Json *json, const ByRank *ranks) {
  static const char *const reasons[] = {
      [NOT_BLAMED] = NULL, [SLOW_AT_SAME_WORK] = "same work", [SHORT_OF_CPU] = "short of CPU"};
  json_open(json, "by_rank", '[');
  for (int k = 0; k < ranks->count; k++) {
    const RankAccount *each = &ranks->rank[k];
    open_rank(json, ranks, k);
    json_whole(json, "cells", each->cells);
    json_real(json, "compute_seconds", each->compute_seconds);
    json_real(json, "wait_seconds", each->wait_seconds);
    json_real(json, "cpu_seconds", each->cpu_seconds);
    json_string(json, "blame", reasons[each->blame]);
    json_close(json, '}');
  }
  json_close(json, ']');
}

static void write_digest(Json *json, uint64_t digest, bool is_known) {
  char text[17];
  snprintf(text, sizeof text, "%016" PRIx64, digest);
  json_string(json, "digest", is_known ? text : NULL);
}

static void write_odd_copy(Json *json, const Copies *copies, int64_t first, const ByRank *ranks) {
  const int64_t end = next_copy(copies, first);
  json_open(json, NULL, '{');
  json_whole(json, "x", copies->piece[first].copy[X] + 1);
  json_whole(json, "y", copies->piece[first].copy[Y] + 1);
  write_digest(json, copies->piece[first].digest, true);
  json_open(json, "ranks", '[');
  for (int64_t k = first; k < end; k++) json_whole(json, NULL, copies->piece[k].rank);
  json_close(json, ']');
  json_open(json, "hosts", '[');
  for (int64_t k = first; k < end; k++)
    if (is_on_new_host(copies, k, ranks))
      json_string(json, NULL, ranks->rank[copies->piece[k].rank].host);
  json_close(json, ']');
  json_close(json, '}');
}

void write_copies(Json *json, const Copies *copies, const ByRank *ranks) {
  if (copies->count == 0) {
    json_null(json, "copies");
    return;
  }
  json_open(json, "copies", '{');
  json_whole(json, "count", copies->count);
  write_digest(json, copies->digest, copies->odd_count < copies->count);
  json_open(json, "odd", '[');
  for (int64_t k = 0; k < copies->piece_count; k = next_copy(copies, k))
    write_odd_copy(json, copies, k, ranks);
  json_close(json, ']');
  json_close(json, '}');
}
