#include "fields/tracer_dump.h"

#include "base/fatal.h"
#include "comm/world.h"

#include <inttypes.h>
#include <stdlib.h>

enum { IDS_PER_BATCH = 1 << 14, END_OF_LIST = -1 };

typedef struct {
  int64_t id;
  double place[AXES];
} Row;

static int64_t batch_count(const Settings *settings) {
  return (lattice_size(tracer_lattice(settings)) + IDS_PER_BATCH - 1) / IDS_PER_BATCH;
}

// A batch as made, as gathered and while it is sorted.
double tracer_dump_bytes(const Settings *settings) {
  if (!has_tracers(settings)) return 0;
  return 3.0 * IDS_PER_BATCH * sizeof(Row) + (double)batch_count(settings) * sizeof(int64_t);
}

// Links each batch's tracers into a list, through `next`. Returns where the lists start.
static int64_t *link_batches(const TracerColumns *tracers, int64_t batches, int64_t *next) {
  int64_t *first = memory_new((size_t)batches, sizeof *first);
  for (int64_t batch = 0; batch < batches; batch++) first[batch] = END_OF_LIST;
  for (int64_t k = 0; k < tracers->count; k++) {
    next[k] = first[tracers->id[k] / IDS_PER_BATCH];
    first[tracers->id[k] / IDS_PER_BATCH] = k;
  }
  return first;
}

static int by_id(const void *one, const void *other) {
  const int64_t a = ((const Row *)one)->id, b = ((const Row *)other)->id;
  return (a > b) - (a < b);
}

static void write_rows(FILE *stream, Row *rows, size_t count, const Mesh *mesh) {
  qsort(rows, count, sizeof *rows, by_id);
  for (const Row *row = rows; row < rows + count; row++) {
    char text[AXES][VALUE_BYTES];
    for (Axis axis = X; axis < AXES; axis++)
      format_exactly(tracer_position(mesh, axis, row->place[axis]), text[axis], VALUE_BYTES);
    fprintf(stream, "%" PRId64 ",%s,%s\n", row->id, text[X], text[Y]);
  }
}

void dump_tracers(FILE *stream, const TracerColumns *tracers, const Settings *settings,
                  Comm *comm) {
  const int64_t batches = batch_count(settings);
  int64_t *next = (int64_t *)tracers->velocity[X], *first = link_batches(tracers, batches, next);
  Row *own = memory_new(IDS_PER_BATCH, sizeof *own);
  if (stream) fputs(TRACER_DUMP_HEAD, stream);
  for (int64_t batch = 0; batch < batches; batch++) {
    size_t count = 0, bytes;
    for (int64_t k = first[batch]; k != END_OF_LIST && count < IDS_PER_BATCH; k = next[k])
      own[count++] = (Row){tracers->id[k], {tracers->place[X][k], tracers->place[Y][k]}};
    Row *all = comm_gather(comm, own, count * sizeof *own, &bytes);
    if (stream) write_rows(stream, all, bytes / sizeof *all, &settings->mesh);
    memory_delete(all);
  }
  memory_delete(own);
  memory_delete(first);
}
