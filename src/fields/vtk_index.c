// The indexes of a run's VTK files. ParaView cannot group legacy files, so its index is XDMF,
// which points at the arrays within them. Each moment is whole lines, so the files can be extended.
#include "fields/vtk.h"

#include <errno.h>
#include <fcntl.h>
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

// For each kind of file: VisIt's, and then the XDMF under the suffixes that different tools know.
enum { INDEXES_OF_KIND = 3 };
const char *const *vtk_index_names(const Settings *settings) {
  static const char *const all[] = {
      "tracers.visit", "tracers.xmf", "tracers.xdmf", "clover.visit", "clover.xmf",
      "clover.xdmf",   NULL};
  return has_tracers(settings) ? all : all + INDEXES_OF_KIND;
}

#define XDMF_HEAD                                                                                  \
  "<Xdmf Version='2.0'><Domain><Grid Name='clover' GridType='Collection' "                         \
  "CollectionType='Temporal'>\n"
#define XDMF_TAIL "</Grid></Domain></Xdmf>\n"

// The bytes of an index that has this head and tells of steps before `step`, or 0.
static long length_before(const char *path, const char *head, int step) {
  static const char before_step[] = ".00001.";
  FILE *file = fopen(path, "r");
  if (!file) return 0;
  char *line = NULL;
  size_t room = 0;
  long length = 0;
  while (getline(&line, &room, file) > 0 && strchr(line, '\n')) {
    const char *mark = strstr(line, before_step);
    const bool is_kept = length == 0 ? strcmp(line, head) == 0
                                     : mark && strtol(mark + strlen(before_step), NULL, 10) < step;
    if (!is_kept) break;
    length = ftell(file);
  }
  free(line);
  fclose(file);
  return length;
}

// One kind of file at one moment.
typedef struct {
  VtkKind kind;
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

// If the entry does not fit, the old ending is put back. That needs no new space.
static bool extend(const Index *index, const Entry *added, bool is_first, Error *error) {
  const int file = open(index->path, O_WRONLY | O_CREAT | O_CLOEXEC, 0666);
  const off_t kept = is_first
                         ? length_before(index->path, index->head, added->snapshot->moment.step)
                         : lseek(file, 0, SEEK_END) - (off_t)strlen(index->tail);
  char *text = NULL;
  size_t length;
  FILE *entry = file < 0 ? NULL : open_memstream(&text, &length);
  if (entry) {
    fputs(kept > 0 ? "" : index->head, entry);
    index->write_entry(entry, added);
    fputs(index->tail, entry);
  }
  if (!entry || fclose(entry) != 0 || !replace_end(file, kept > 0 ? kept : 0, text)) {
    fail(error, STATUS_SYSTEM, "cannot write %s: %s", index->path, strerror(errno));
    if (file >= 0 && (kept <= 0 || !replace_end(file, kept, index->tail))) unlink(index->path);
  }
  free(text);
  if (file >= 0 && close(file) != 0)
    fail(error, STATUS_SYSTEM, "cannot write %s: %s", index->path, strerror(errno));
  return !failed(error);
}

static void write_array(FILE *stream, const char *file, const char *type, int64_t offset,
                        const char *dimensions) {
  fprintf(stream,
          "<DataItem Format='Binary' Endian='Big' NumberType='%s' Precision='8' Seek='%" PRId64
          "' Dimensions='%s'>%s</DataItem>",
          type, offset, dimensions, file);
}

static void write_part(FILE *stream, Box cells, int rank, int step) {
  char name[VTK_NAME_BYTES], dimensions[VALUE_BYTES];
  const VtkLayout layout = vtk_layout(cells);
  const Box nodes = field_box(XVEL, cells);
  vtk_file_name(VTK_GRID, rank, step, name);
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

// XDMF has no empty arrays. The file is named even so, for length_before() to find the step.
static void write_tracers(FILE *stream, int64_t count, int rank, int step) {
  char name[VTK_NAME_BYTES], dimensions[VALUE_BYTES];
  const VtkTracerLayout layout = vtk_tracer_layout(count);
  vtk_file_name(VTK_TRACERS, rank, step, name);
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

static void write_xdmf_entry(FILE *stream, const Entry *entry) {
  const Moment moment = entry->snapshot->moment;
  fprintf(
      stream,
      "<Grid Name='step %d' GridType='Collection' CollectionType='Spatial'><Time Value='%.17g'/>",
      moment.step, moment.time);
  for (int rank = 0; rank < decomposition_ranks(entry->decomposition); rank++) {
    if (entry->kind == VTK_GRID)
      write_part(stream, decomposition_cells(entry->decomposition, rank), rank, moment.step);
    else
      write_tracers(stream, entry->snapshot->tracers_by_rank[rank], rank, moment.step);
  }
  fputs("</Grid>\n", stream);
}

static void write_visit_entry(FILE *stream, const Entry *entry) {
  char name[VTK_NAME_BYTES];
  for (int rank = 0; rank < decomposition_ranks(entry->decomposition); rank++)
    fprintf(stream, "%s\n", vtk_file_name(entry->kind, rank, entry->snapshot->moment.step, name));
}

bool vtk_add_to_indexes(const Decomposition *decomposition, const Snapshot *snapshot, bool is_first,
                        Error *error) {
  char visit_head[VALUE_BYTES];
  snprintf(visit_head, sizeof visit_head, "!NBLOCKS %d\n", decomposition_ranks(decomposition));
  for (const char *const *name = vtk_index_names(snapshot->settings); *name;
       name += INDEXES_OF_KIND) {
    const Entry entry = {name[INDEXES_OF_KIND] ? VTK_TRACERS : VTK_GRID, decomposition, snapshot};
    const Index indexes[INDEXES_OF_KIND] = {{name[0], visit_head, "", write_visit_entry},
                                            {name[1], XDMF_HEAD, XDMF_TAIL, write_xdmf_entry},
                                            {name[2], XDMF_HEAD, XDMF_TAIL, write_xdmf_entry}};
    for (int k = 0; k < INDEXES_OF_KIND; k++)
      if (!extend(&indexes[k], &entry, is_first, error)) return false;
  }
  return true;
}
