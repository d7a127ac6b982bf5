#include "fields/image.h"

#include "base/fatal.h"
#include "comm/world.h"
#include "fields/series.h"
#include "fields/tracer_dots.h"

#include <stdio.h>
#include <string.h>

enum { LONG_SIDE = 1024, SHORTEST_SIDE = 32, LEAST_WIDTH = 640, MARGIN = 12, BAR_HEIGHT = 14 };

// What one rank sends: its pixels, counted from the bottom left, and their shades row by row.
typedef struct {
  Box pixels;
  uint8_t shade[];
} Piece;

// The domain keeps its shape, unless that would make it a line.
static Box all_pixels(const Mesh *mesh) {
  const double width = mesh->max[X] - mesh->min[X], height = mesh->max[Y] - mesh->min[Y];
  const double scale = LONG_SIDE / fmax(width, height);
  return box_from(0, max_int((int)lround(scale * width), SHORTEST_SIDE), 0,
                  max_int((int)lround(scale * height), SHORTEST_SIDE));
}

// The cell under a pixel's centre, in local indices.
static int cell_under(const Chunk *chunk, Box all, Axis axis, int pixel) {
  return chunk->domain.lo[axis] +
         split_point(box_length(chunk->domain, axis), 2 * all.hi[axis], 2 * pixel + 1);
}

// Pieces lie end to end, so each keeps the next one aligned.
static size_t piece_bytes(Box pixels) {
  return sizeof(Piece) + (size_t)round_up((int)box_area(pixels), _Alignof(Piece));
}

// A rank's pixels, and the cell that each column and row of the picture shows.
typedef struct {
  Box pixels;
  int cell[AXES][LONG_SIDE];
} View;

static View own_view(const Chunk *chunk, Box all) {
  View view = {0};
  for (Axis axis = X; axis < AXES; axis++) {
    for (int pixel = 0; pixel < all.hi[axis]; pixel++) {
      const int cell = view.cell[axis][pixel] = cell_under(chunk, all, axis, pixel);
      view.pixels.lo[axis] += cell < 0;
      view.pixels.hi[axis] += cell < chunk->cells.hi[axis];
    }
  }
  return view;
}

// On a coarse mesh most pixels show the same cell as the one before, which spares their work.
static bool is_repeat(const View *view, Axis axis, int pixel) {
  return pixel > view->pixels.lo[axis] && view->cell[axis][pixel] == view->cell[axis][pixel - 1];
}

typedef struct {
  double least, most;
  bool is_log;
} Scale;

// An end that the deck does not fix is the picture's own. A logarithm ignores what is not positive.
static Scale scale_of(const Snapshot *snapshot, const View *view, Comm *comm) {
  const Settings *settings = snapshot->settings;
  double least = INFINITY, most = -INFINITY;
  for (int y = view->pixels.lo[Y]; y < view->pixels.hi[Y]; y++) {
    if (is_repeat(view, Y, y)) continue;
    for (int x = view->pixels.lo[X]; x < view->pixels.hi[X]; x++) {
      if (is_repeat(view, X, x)) continue;
      const double value = value_of_cell(snapshot, view->cell[X][x], view->cell[Y][y]);
      if (settings->image_log && value <= 0) continue;
      least = value < least ? value : least;
      most = value > most ? value : most;
    }
  }
  least = comm_combine(comm, least, BY_MIN);
  most = comm_combine(comm, most, BY_MAX);
  if (least > most) least = most = 1;
  return (Scale){isnan(settings->image_min) ? fmin(least, settings->image_max)
                                            : settings->image_min,
                 isnan(settings->image_max) ? fmax(most, settings->image_min) : settings->image_max,
                 settings->image_log};
}

// From 0 to 1.
static double level_of(double value, Scale scale) {
  if (value <= scale.least) return 0;
  if (value >= scale.most) return 1;
  const double level = scale.is_log
                           ? (log(value) - log(scale.least)) / (log(scale.most) - log(scale.least))
                           : (value - scale.least) / (scale.most - scale.least);
  return level > 0 ? level : 0; // ends that a logarithm cannot tell apart give NaN
}

static Piece *own_piece(const Snapshot *snapshot, const View *view, Scale scale) {
  const Box pixels = view->pixels;
  const int width = box_length(pixels, X);
  Piece *piece = memory_new(piece_bytes(pixels), 1);
  piece->pixels = pixels;
  uint8_t *row = piece->shade;
  for (int y = pixels.lo[Y]; y < pixels.hi[Y]; y++, row += width) {
    if (is_repeat(view, Y, y)) {
      memcpy(row, row - width, (size_t)width);
      continue;
    }
    for (int k = 0, x = pixels.lo[X]; k < width; k++, x++)
      row[k] = is_repeat(view, X, x)
                   ? row[k - 1]
                   : shade_at(level_of(value_of_cell(snapshot, view->cell[X][x], view->cell[Y][y]),
                                       scale));
  }
  return piece;
}

static void draw_pieces(Canvas *canvas, const char *pieces, size_t bytes, Box all, int left) {
  for (size_t at = 0; at < bytes; at += piece_bytes(((const Piece *)(pieces + at))->pixels)) {
    const Piece *piece = (const Piece *)(pieces + at);
    const int width = box_length(piece->pixels, X);
    const uint8_t *row = piece->shade;
    for (int y = piece->pixels.lo[Y]; y < piece->pixels.hi[Y]; y++, row += width)
      memcpy(&canvas->pixel[(all.hi[Y] - 1 - y) * canvas->width + left + piece->pixels.lo[X]], row,
             (size_t)width);
  }
}

static void draw_key(Canvas *canvas, int top, const char *title, Scale scale) {
  const int length = canvas->width - 2 * MARGIN, line = top + 2 * MARGIN + BAR_HEIGHT;
  for (int y = top + MARGIN; y < top + MARGIN + BAR_HEIGHT; y++)
    for (int x = 0; x < length; x++)
      canvas_set(canvas, MARGIN + x, y, shade_at(x / (length - 1.0)));
  char least[VALUE_BYTES], most[VALUE_BYTES];
  snprintf(least, sizeof least, "%.4g", scale.least);
  snprintf(most, sizeof most, "%.4g", scale.most);
  canvas_write(canvas, MARGIN, line, least);
  canvas_write(canvas, (canvas->width - (int)strlen(title) * LETTER_WIDTH) / 2, line, title);
  canvas_write(canvas, canvas->width - MARGIN - (int)strlen(most) * LETTER_WIDTH, line, most);
}

static bool draw_and_save(const Snapshot *snapshot, const char *pieces, size_t bytes, Dots dots,
                          Scale scale, Error *error) {
  const Box all = all_pixels(&snapshot->settings->mesh);
  const char *field = image_field_names[snapshot->settings->image_field];
  char title[64], description[160], path[FRAME_NAME_BYTES], signature[SIGNATURE_BYTES];
  snprintf(title, sizeof title, "%s%s   time %.4g", scale.is_log ? "log " : "", field,
           snapshot->moment.time);
  snprintf(description, sizeof description, "%s from %.17g to %.17g at time %.17g%s", field,
           scale.least, scale.most, snapshot->moment.time, scale.is_log ? ", on a log scale" : "");
  frame_name(PICTURE_FRAMES, 0, snapshot->moment.step, path);
  frame_signature(snapshot->settings, snapshot->lineage, signature);

  // H.264 refuses a frame with an odd side.
  Canvas canvas = canvas_create(round_up(max_int(all.hi[X], LEAST_WIDTH), 2),
                                round_up(all.hi[Y] + 3 * MARGIN + BAR_HEIGHT + LETTER_HEIGHT, 2));
  const int left = (canvas.width - all.hi[X]) / 2;
  draw_pieces(&canvas, pieces, bytes, all, left);
  draw_dots(&canvas, dots, all, left);
  draw_key(&canvas, all.hi[Y], title, scale);
  const bool ok = png_save(path, &canvas, description, signature, error);
  canvas_destroy(&canvas);
  return ok;
}

// The pixels as made and as gathered, and a byte for each on the canvas; the dots and libpng take
// the rest.
double image_bytes(const Mesh *mesh) {
  enum { CANVAS_AND_PNG_BYTES = 2 * LONG_SIDE * LONG_SIDE };
  return 2.0 * (double)piece_bytes(all_pixels(mesh)) + CANVAS_AND_PNG_BYTES;
}

bool image_write(const Snapshot *snapshot, Comm *comm, Error *error) {
  const Box all = all_pixels(&snapshot->settings->mesh);
  const Dots dots = gather_dots(snapshot, all, comm);
  const View view = own_view(&snapshot->chunk, all);
  const Scale scale = scale_of(snapshot, &view, comm);
  Piece *own = own_piece(snapshot, &view, scale);
  size_t bytes;
  char *pieces = comm_gather(comm, own, piece_bytes(own->pixels), &bytes);
  const bool ok =
      comm_place(comm).rank != 0 || draw_and_save(snapshot, pieces, bytes, dots, scale, error);
  memory_delete(pieces);
  memory_delete(own);
  memory_delete(dots.dot);
  return ok;
}
