#include "fields/vtk.h"

#include "fields/output.h"

#include <endian.h>
#include <inttypes.h>
#include <stdarg.h>
#include <string.h>

// CloverLeaf's files spell the velocities their own way.
const char *vtk_field_name(Field field) {
  if (field == XVEL) return "x_vel";
  return field == YVEL ? "y_vel" : field_name(field);
}

// With no stream it only counts, which is how the layout is known without writing.
typedef struct {
  FILE *stream;
  int64_t position;
} Writer;

static void put_text(Writer *writer, const char *format, ...) PRINTF_LIKE(2);

static void put_text(Writer *writer, const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  writer->position += writer->stream ? vfprintf(writer->stream, format, arguments)
                                     : vsnprintf(NULL, 0, format, arguments);
  va_end(arguments);
}

enum { AT_ONCE = 512 };

static int batch_from(int64_t done, int64_t count) {
  return count - done < AT_ONCE ? (int)(count - done) : AT_ONCE;
}

// Doubles or 64-bit integers. The format is big-endian.
static void put_values(Writer *writer, const void *values, int64_t count) {
  uint64_t swapped[AT_ONCE];
  writer->position += count * (int64_t)sizeof(double);
  for (int64_t done = 0; done < count && writer->stream; done += AT_ONCE) {
    const int now = batch_from(done, count);
    memcpy(swapped, (const uint64_t *)values + done, (size_t)now * sizeof *swapped);
    for (int k = 0; k < now; k++) swapped[k] = htobe64(swapped[k]);
    fwrite(swapped, sizeof(double), (size_t)now, writer->stream);
  }
}

static void put_coordinates(Writer *writer, const Snapshot *snapshot, Box nodes,
                            VtkLayout *layout) {
  for (int axis = 0; axis < 3; axis++) {
    const int count = axis < AXES ? box_length(nodes, axis) : 1;
    put_text(writer, "\n%c_COORDINATES %d double\n", "XYZ"[axis], count);
    layout->coordinates[axis] = writer->position;
    for (int k = 0; k < count; k++) {
      const double place =
          snapshot && axis < AXES
              ? mesh_node(&snapshot->settings->mesh, axis, global_index(&snapshot->chunk, axis, k))
              : 0;
      put_values(writer, &place, 1);
    }
  }
}

static void put_fields(Writer *writer, const Snapshot *snapshot, Box box, FieldSet fields,
                       VtkLayout *layout) {
  put_text(writer, "FIELD FieldData %d", __builtin_popcount(fields));
  FOR_EACH_FIELD (field, fields) {
    put_text(writer, "\n%s 1 %" PRId64 " double\n", vtk_field_name(field), box_area(box));
    layout->field[field] = writer->position;
    for (int j = 0; j < box_length(box, Y); j++)
      put_values(writer, snapshot ? snapshot_row(snapshot, field, j) : NULL, box_length(box, X));
  }
}

static void put_head(Writer *writer, const Snapshot *snapshot, const char *dataset) {
  char title[SIGNATURE_BYTES];
  put_text(writer, VTK_START "%*s\nBINARY\nDATASET %s\n", SIGNATURE_BYTES - 1,
           snapshot ? frame_signature(snapshot->settings, snapshot->lineage, title) : "", dataset);
  put_text(writer, "FIELD FieldData 1\nTIME 1 1 double\n");
  put_values(writer, snapshot ? &snapshot->moment.time : NULL, 1);
}

static VtkLayout put_file(Writer *writer, const Snapshot *snapshot, Box cells) {
  const FieldSet velocities = SET_OF(XVEL) | SET_OF(YVEL);
  const Box nodes = field_box(XVEL, cells);
  VtkLayout layout = {0};
  put_head(writer, snapshot, "RECTILINEAR_GRID");
  put_text(writer, "\nDIMENSIONS %d %d 1", box_length(nodes, X), box_length(nodes, Y));
  put_coordinates(writer, snapshot, nodes, &layout);
  put_text(writer, "\nCELL_DATA %" PRId64 "\n", box_area(cells));
  put_fields(writer, snapshot, cells, VTK_FIELDS & ~velocities, &layout);
  put_text(writer, "\nPOINT_DATA %" PRId64 "\n", box_area(nodes));
  put_fields(writer, snapshot, nodes, velocities, &layout);
  put_text(writer, "\n");
  return layout;
}

VtkLayout vtk_layout(Box cells) {
  return put_file(&(Writer){0}, NULL, cells);
}

static void put_points(Writer *writer, const Snapshot *snapshot, int64_t count) {
  if (!snapshot) put_values(writer, NULL, 3 * count);
  double point[AT_ONCE][3] = {{0}};
  for (int64_t done = 0; done < count && snapshot; done += AT_ONCE) {
    const int64_t now = batch_from(done, count);
    for (Axis axis = X; axis < AXES; axis++)
      for (int k = 0; k < now; k++)
        point[k][axis] = tracer_position(&snapshot->settings->mesh, axis,
                                         snapshot->tracers.place[axis][done + k]);
    put_values(writer, point, 3 * now);
  }
}

// A viewer draws only cells, so each point is one: a pair of 32-bit numbers, 1 and its own.
static void put_vertices(Writer *writer, int64_t count) {
  if (!writer->stream) put_values(writer, NULL, count);
  int64_t pair[AT_ONCE];
  for (int64_t done = 0; done < count && writer->stream; done += AT_ONCE) {
    for (int k = 0; k < AT_ONCE; k++) pair[k] = (INT64_C(1) << 32) + done + k;
    put_values(writer, pair, batch_from(done, count));
  }
}

static VtkTracerLayout put_tracer_file(Writer *writer, const Snapshot *snapshot, int64_t count) {
  VtkTracerLayout layout = {0};
  put_head(writer, snapshot, "POLYDATA");
  put_text(writer, "\nPOINTS %" PRId64 " double\n", count);
  layout.points = writer->position;
  put_points(writer, snapshot, count);
  if (count > 0) put_text(writer, "\nVERTICES %" PRId64 " %" PRId64 "\n", count, 2 * count);
  layout.vertices = writer->position;
  put_vertices(writer, count);
  put_text(writer, "\nPOINT_DATA %" PRId64 "\nFIELD FieldData 1\nid 1 %" PRId64 " vtktypeint64\n",
           count, count);
  layout.ids = writer->position;
  put_values(writer, snapshot ? snapshot->tracers.id : NULL, count);
  put_text(writer, "\n");
  return layout;
}

VtkTracerLayout vtk_tracer_layout(int64_t count) {
  return put_tracer_file(&(Writer){0}, NULL, count);
}

static bool write_file(FrameKind kind, const Snapshot *snapshot, int rank, Error *error) {
  char name[FRAME_NAME_BYTES];
  Output file = {.path = frame_name(kind, rank, snapshot->moment.step, name), .is_in_series = true};
  if (!output_begin(&file, error)) return false;
  if (kind == GRID_FRAMES)
    put_file(&(Writer){file.stream, 0}, snapshot, snapshot->chunk.cells);
  else
    put_tracer_file(&(Writer){file.stream, 0}, snapshot, snapshot->tracers.count);
  return output_finish(&file, error);
}

bool vtk_write(const Snapshot *snapshot, int rank, Error *error) {
  if (snapshot->tracers.count > INT32_MAX / 2)
    return fail(error, STATUS_SYSTEM,
                "rank %d has %" PRId64 " tracers, and a VTK file holds at most %d", rank,
                snapshot->tracers.count, INT32_MAX / 2);
  return write_file(GRID_FRAMES, snapshot, rank, error) &&
         (!has_tracers(snapshot->settings) || write_file(TRACER_FRAMES, snapshot, rank, error));
}
