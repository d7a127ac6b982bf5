// The indexes of a run's VTK files. ParaView cannot group legacy files, so its index is XDMF,
// which points at the arrays within them. Each moment is whole lines, so the files can be extended.
#include "fields/vtk.h"

#include "fields/output.h"

#include <fcntl.h>
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

// For each kind of file: VisIt's, and then the XDMF under the suffixes that different tools know.
enum { INDEXES_OF_KIND = 3 };
static const char *const index_names[] = {
    "tracers.visit", "tracers.xmf", "tracers.xdmf", "clover.visit", "clover.xmf",
    "clover.xdmf",   NULL};

static const char *const *indexes_of(FrameKind kind) {
  return kind == TRACER_FRAMES ? index_names : index_names + INDEXES_OF_KIND;
}

const char *const *vtk_index_names(const Settings *settings) {
  return indexes_of(has_tracers(settings) ? TRACER_FRAMES : GRID_FRAMES);
}

#define VISIT_HEAD "!NBLOCKS "
#define XDMF_HEAD                                                                                  \
  "<Xdmf Version='2.0'><Domain><Grid Name='clover' GridType='Collection' "                         \
  "CollectionType='Temporal'>\n"
#define XDMF_TAIL "</Grid></Domain></Xdmf>\n"

// Whether this program wrote it: it has one of our heads, and then names a frame of that kind.
static bool is_own_index(const char *path, FrameKind kind) {
  char start[1024], name[FRAME_NAME_BYTES];
  if (!read_start(path, start, sizeof start)) return false;
  if (strncmp(start, XDMF_HEAD, strlen(XDMF_HEAD)) == 0) return true;
  char *first = strchr(start, '\n');
  if (strncmp(start, VISIT_HEAD, strlen(VISIT_HEAD)) != 0 || !first) return false;
  snprintf(name, sizeof name, "%.*s", (int)strcspn(first + 1, "\n"), first + 1);
  return frame_step(kind, name) >= 0;
}

bool vtk_check_indexes(const Settings *settings, Error *error) {
  for (const char *const *name = index_names; *name; name++) {
    if (name < vtk_index_names(settings) && !is_own_index(*name, TRACER_FRAMES)) continue;
    if (is_stream(*name)) return not_a_plain_file(*name, error);
    if (!can_replace(*name, &(struct stat){0})) return cannot_write(*name, error);
  }
  return true;
}

// Copies the head, and the lines of steps before `step`. Returns whether there were any.
static bool copy_before(const char *path, int step, FILE *copy) {
  static const char before_step[] = ".00001.";
  FILE *file = fopen(path, "re");
  char *line = NULL;
  size_t room = 0;
  long count = 0;
  for (; file && getline(&line, &room, file) > 0 && strchr(line, '\n'); count++) {
    const char *mark = strstr(line, before_step);
    if (count > 0 && !(mark && strtol(mark + strlen(before_step), NULL, 10) < step)) break;
    fputs(line, copy);
  }
  free(line);
  if (file) fclose(file);
  return count > 1;
}

static bool cut_index(const char *path, const char *tail, int step, Error *error) {
  Output index = {.path = path, .is_in_series = true};
  if (!output_begin(&index, error)) return false;
  if (!copy_before(path, step, index.stream)) {
    output_abandon(&index);
    return output_withdraw(&index, error);
  }
  fputs(tail, index.stream);
  return output_finish(&index, error);
}

bool vtk_cut_indexes(FrameKind kind, int step, Error *error) {
  for (int k = 0; k < INDEXES_OF_KIND; k++) {
    const char *path = indexes_of(kind)[k];
    remove_partials(path);
    if (is_own_index(path, kind) && !cut_index(path, k == 0 ? "" : XDMF_TAIL, step, error))
      return false;
  }
  return true;
}

// One kind of file at one moment.
typedef struct {
  FrameKind kind;
  const Decomposition *decomposition;
  const Snapshot *snapshot;
} Entry;

typedef struct {
  const char *path, *head, *tail;
  void (*write_entry)(FILE *stream, const Entry *entry);
} Index;

// Makes `text` all that the file holds from `offset` on.
static bool replace_end(int file, off_t offset, const char *text) {
  for (ssize_t written = 0; *text; text += written, offset += written)
    if ((written = pwrite(file, text, strlen(text), offset)) < 0) return false;
  return ftruncate(file, offset) == 0;
}

// To write an index afresh at each step would cost the square of their number, so it grows in
// place, by one write. If that does not fit, the old ending is put back, which needs no new space.
static bool extend(const Index *index, const Entry *added, Error *error) {
  const int file = open(index->path, O_WRONLY | O_CLOEXEC);
  const off_t kept = lseek(file, 0, SEEK_END) - (off_t)strlen(index->tail);
  char *text = NULL;
  size_t length;
  FILE *entry = file < 0 ? NULL : open_memstream(&text, &length);
  if (entry) {
    index->write_entry(entry, added);
    fputs(index->tail, entry);
  }
  if (!entry || fclose(entry) != 0 || !replace_end(file, kept, text)) {
    cannot_write(index->path, error);
    if (file >= 0 && !replace_end(file, kept, index->tail)) unlink(index->path);
  }
  free(text);
  if (file >= 0 && close(file) != 0) cannot_write(index->path, error);
  return !failed(error);
}

static bool add_entry(const Index *index, const Entry *added, Error *error) {
  char start[sizeof XDMF_HEAD];
  if (is_own_index(index->path, added->kind) && read_start(index->path, start, sizeof start) &&
      strncmp(start, index->head, strlen(index->head)) == 0)
    return extend(index, added, error);
  Output file = {.path = index->path, .is_in_series = true};
  if (!output_begin(&file, error)) return false;
  fputs(index->head, file.stream);
  index->write_entry(file.stream, added);
  fputs(index->tail, file.stream);
  return output_finish(&file, error);
}

static void write_array(FILE *stream, const char *file, const char *type, int64_t offset,
                        const char *dimensions) {
  fprintf(stream,
          "<DataItem Format='Binary' Endian='Big' NumberType='%s' Precision='8' Seek='%" PRId64
          "' Dimensions='%s'>%s</DataItem>",
          type, offset, dimensions, file);
}

static void write_part(FILE *stream, Box cells, int rank, int step) {
  char name[FRAME_NAME_BYTES], dimensions[VALUE_BYTES];
  const VtkLayout layout = vtk_layout(cells);
  const Box nodes = field_box(XVEL, cells);
  frame_name(GRID_FRAMES, rank, step, name);
  fprintf(stream,
          "<Grid Name='rank %d'><Topology TopologyType='2DRectMesh' Dimensions='%d "
          "%d'/><Geometry GeometryType='VXVY'>",
          rank, box_length(nodes, Y), box_length(nodes, X));
  for (Axis axis = X; axis < AXES; axis++) {
    snprintf(dimensions, sizeof dimensions, "%d", box_length(nodes, axis));
    write_array(stream, name, "Float", layout.coordinates[axis], dimensions);
  }
  fputs("</Geometry>", stream);
  FOR_EACH_FIELD (field, VTK_FIELDS) {
    const Box box = field_box(field, cells);
    snprintf(dimensions, sizeof dimensions, "%d %d", box_length(box, Y), box_length(box, X));
    fprintf(stream, "<Attribute Name='%s' Center='%s'>", vtk_field_name(field),
            stagger(field, X) ? "Node" : "Cell");
    write_array(stream, name, "Float", layout.field[field], dimensions);
    fputs("</Attribute>", stream);
  }
  fputs("</Grid>", stream);
}

// ParaView's default reader draws nothing without them. The file has a 1 before each point's
// number.
static void write_vertices(FILE *stream, const char *file, int64_t offset, int64_t count) {
  fprintf(stream,
          "<Topology TopologyType='Polyvertex' NumberOfElements='%" PRId64 "' NodesPerElement='1'>"
          "<DataItem ItemType='HyperSlab' Dimensions='%" PRId64 "'>"
          "<DataItem Format='XML' NumberType='Int' Dimensions='3 1'>1 2 %" PRId64 "</DataItem>"
          "<DataItem Format='Binary' Endian='Big' NumberType='Int' Precision='4' Seek='%" PRId64
          "' Dimensions='%" PRId64 "'>%s</DataItem></DataItem></Topology>",
          count, count, count, offset, 2 * count, file);
}

// XDMF has no empty arrays. The file is named even so, for copy_before() to find the step.
static void write_tracers(FILE *stream, int64_t count, int rank, int step) {
  char name[FRAME_NAME_BYTES], dimensions[VALUE_BYTES];
  const VtkTracerLayout layout = vtk_tracer_layout(count);
  frame_name(TRACER_FRAMES, rank, step, name);
  if (count == 0) {
    fprintf(stream, "<Information Name='empty' Value='%s'/>", name);
    return;
  }
  fprintf(stream, "<Grid Name='rank %d'>", rank);
  write_vertices(stream, name, layout.vertices, count);
  fputs("<Geometry GeometryType='XYZ'>", stream);
  snprintf(dimensions, sizeof dimensions, "%" PRId64 " 3", count);
  write_array(stream, name, "Float", layout.points, dimensions);
  fputs("</Geometry><Attribute Name='id' Center='Node'>", stream);
  snprintf(dimensions, sizeof dimensions, "%" PRId64, count);
  write_array(stream, name, "Int", layout.ids, dimensions);
  fputs("</Attribute></Grid>", stream);
}

bool xdmf_can_index(const Decomposition *decomposition, const Snapshot *snapshot) {
  for (int rank = 0; rank < decomposition_ranks(decomposition); rank++) {
    const int64_t tracers = snapshot->tracers_by_rank ? snapshot->tracers_by_rank[rank] : 0;
    if (vtk_layout(decomposition_cells(decomposition, rank)).field[YVEL] > UINT32_MAX ||
        vtk_tracer_layout(tracers).ids > UINT32_MAX)
      return false;
  }
  return true;
}

static void write_xdmf_entry(FILE *stream, const Entry *entry) {
  if (!xdmf_can_index(entry->decomposition, entry->snapshot)) return;
  const Moment moment = entry->snapshot->moment;
  fprintf(
      stream,
      "<Grid Name='step %d' GridType='Collection' CollectionType='Spatial'><Time Value='%.17g'/>",
      moment.step, moment.time);
  for (int rank = 0; rank < decomposition_ranks(entry->decomposition); rank++) {
    if (entry->kind == GRID_FRAMES)
      write_part(stream, decomposition_cells(entry->decomposition, rank), rank, moment.step);
    else
      write_tracers(stream, entry->snapshot->tracers_by_rank[rank], rank, moment.step);
  }
  fputs("</Grid>\n", stream);
}

static void write_visit_entry(FILE *stream, const Entry *entry) {
  char name[FRAME_NAME_BYTES];
  for (int rank = 0; rank < decomposition_ranks(entry->decomposition); rank++)
    fprintf(stream, "%s\n", frame_name(entry->kind, rank, entry->snapshot->moment.step, name));
}

bool vtk_add_to_indexes(const Decomposition *decomposition, const Snapshot *snapshot,
                        Error *error) {
  char visit_head[VALUE_BYTES];
  snprintf(visit_head, sizeof visit_head, VISIT_HEAD "%d\n", decomposition_ranks(decomposition));
  for (const char *const *name = vtk_index_names(snapshot->settings); *name;
       name += INDEXES_OF_KIND) {
    const Entry entry = {name[INDEXES_OF_KIND] ? TRACER_FRAMES : GRID_FRAMES, decomposition,
                         snapshot};
    const Index indexes[INDEXES_OF_KIND] = {{name[0], visit_head, "", write_visit_entry},
                                            {name[1], XDMF_HEAD, XDMF_TAIL, write_xdmf_entry},
                                            {name[2], XDMF_HEAD, XDMF_TAIL, write_xdmf_entry}};
    for (int k = 0; k < INDEXES_OF_KIND; k++)
      if (!add_entry(&indexes[k], &entry, error)) return false;
  }
  return true;
}
