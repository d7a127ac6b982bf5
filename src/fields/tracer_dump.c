#include "fields/tracer_dump.h"

#include "base/fatal.h"
#include "comm/world.h"
#include "fields/decimal.h"

enum { IDS_PER_BATCH = 1 << 14, END_OF_LIST = -1 };

typedef struct {
  int64_t id;
  double place[AXES];
} Row;

static int64_t batch_count(const Settings *settings) {
  return (lattice_size(tracer_lattice(settings)) + IDS_PER_BATCH - 1) / IDS_PER_BATCH;
}

// A batch as made and as gathered, and its order.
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

static char *put_id(char *text, int64_t id) {
  int length = 1;
  for (int64_t rest = id; rest >= 10; rest /= 10) length++;
  for (int k = length - 1; k >= 0; k--, id /= 10) text[k] = (char)('0' + id % 10);
  return text + length;
}

static void write_row(FILE *stream, const Row *row, const Mesh *mesh) {
  char text[(1 + AXES) * VALUE_BYTES], *end = put_id(text, row->id);
  for (Axis axis = X; axis < AXES; axis++) {
    *end++ = ',';
    end = put_exactly(end, tracer_position(mesh, axis, row->place[axis]));
  }
  *end++ = '\n';
  fwrite(text, 1, (size_t)(end - text), stream);
}

static void write_batch(FILE *stream, const Row *rows, size_t count, const Mesh *mesh) {
  // Counted from 1, so an id that has flowed out has none.
  size_t *row_of = memory_new(IDS_PER_BATCH, sizeof *row_of);
  for (size_t k = 0; k < count; k++) row_of[rows[k].id % IDS_PER_BATCH] = k + 1;
  for (int k = 0; k < IDS_PER_BATCH; k++)
    if (row_of[k]) write_row(stream, &rows[row_of[k] - 1], mesh);
  memory_delete(row_of);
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
    if (stream) write_batch(stream, all, bytes / sizeof *all, &settings->mesh);
    memory_delete(all);
  }
  memory_delete(own);
  memory_delete(first);
}
