#include "fields/dump.h"

#include "base/memory.h"
#include "comm/world.h"
#include "fields/decimal.h"

static void write_row(FILE *stream, const double *row, size_t count) {
  char text[8192], *end = text;
  for (size_t i = 0; i < count; i++) {
    end = put_exactly(end, row[i]);
    *end++ = i + 1 < count ? ' ' : '\n';
    if (i + 1 < count && end + VALUE_BYTES < text + sizeof text) continue;
    fwrite(text, 1, (size_t)(end - text), stream);
    end = text;
  }
}

void dump_state(FILE *stream, const Snapshot *snapshot, Comm *comm) {
  const Chunk *chunk = &snapshot->chunk;
  FOR_EACH_FIELD (field, STATE_FIELDS) {
    const Box all = field_box(field, chunk->domain),
              own = unshared_box(field, chunk->cells, chunk->domain);
    if (stream)
      fprintf(stream, "%s %d %d\n", field_name(field), box_length(all, X), box_length(all, Y));
    for (int j = all.lo[Y]; j < all.hi[Y]; j++) {
      // Ranks are numbered along x, so their pieces arrive in order.
      const bool has_piece = box_spans(own, Y, j);
      size_t bytes = has_piece ? (size_t)box_length(own, X) * sizeof(double) : 0;
      double *row =
          comm_gather(comm, snapshot_row(snapshot, field, has_piece ? j : 0), bytes, &bytes);
      if (stream) write_row(stream, row, bytes / sizeof *row);
      memory_delete(row);
    }
  }
}
