#include "fields/image.h"

#include "base/fatal.h"
#include "comm/world.h"
#include "fields/colour_scale.h"
#include "fields/series.h"
#include "fields/tracer_dots.h"

#include <stdio.h>
#include <string.h>

enum { LONG_SIDE = 1024, SHORTEST_SIDE = 32, LEAST_WIDTH = 640, MARGIN = 12, BAR_HEIGHT = 14 };

// What one rank sends: its pixels, counted from the bottom left of the mesh, and their shades row
// by row. The shades of any mirror image follow.
typedef struct {
  Box pixels;
  uint8_t shade[];
} Piece;

// An axisymmetric picture has the mesh above the axis, and its mirror image below.
static int halves_of(const Settings *settings) {
  return settings->axisymmetric ? 2 : 1;
}

static int sign_in_half(ImageField field, int half) {
  return half == 0 ? 1 : sign_in_mirror(field);
}

// Those of one half. The domain keeps its shape, unless that would make it a line.
static Box all_pixels(const Settings *settings) {
  const Mesh *mesh = &settings->mesh;
  const int halves = halves_of(settings);
  const double width = mesh->max[X] - mesh->min[X], height = mesh->max[Y] - mesh->min[Y];
  const double scale = LONG_SIDE / fmax(width, halves * height);
  return box_from(0, max_int((int)lround(scale * width), SHORTEST_SIDE), 0,
                  max_int((int)lround(scale * height), SHORTEST_SIDE / halves));
}

// Pieces lie end to end, so each keeps the next one aligned.
static size_t piece_bytes(const Settings *settings, Box pixels) {
  return sizeof(Piece) +
         (size_t)round_up(halves_of(settings) * (int)box_area(pixels), _Alignof(Piece));
}

typedef struct {
  int first, end;
} Span;

// The cells that a pixel shows, in global indices: the one under its centre, or for a derivative
// all that it covers.
static Span cells_under(const Settings *settings, Box all, Axis axis, int pixel) {
  const int cells = settings->mesh.cells[axis], pixels = all.hi[axis];
  if (is_derivative(settings->image_field) && cells > pixels)
    return (Span){split_point(cells, pixels, pixel), split_point(cells, pixels, pixel + 1)};
  const int centre = split_point(cells, 2 * pixels, 2 * pixel + 1);
  return (Span){centre, centre + 1};
}

// A rank's pixels, and which of its cells each column and row of the picture shows.
typedef struct {
  Box pixels;
  Span cells[AXES][LONG_SIDE];
} View;

static View own_view(const Snapshot *snapshot, Box all) {
  const Chunk *chunk = &snapshot->chunk;
  View view = {0};
  for (Axis axis = X; axis < AXES; axis++) {
    for (int pixel = 0; pixel < all.hi[axis]; pixel++) {
      const Span span = cells_under(snapshot->settings, all, axis, pixel);
      const int first = span.first + chunk->domain.lo[axis],
                end = span.end + chunk->domain.lo[axis];
      view.cells[axis][pixel] = (Span){max_int(first, 0), min_int(end, chunk->cells.hi[axis])};
      view.pixels.lo[axis] += end <= 0;
      view.pixels.hi[axis] += first < chunk->cells.hi[axis];
    }
  }
  return view;
}

// On a coarse mesh most pixels show the same cell as the one before, which spares their work.
static bool is_repeat(const View *view, Axis axis, int pixel) {
  return pixel > view->pixels.lo[axis] &&
         view->cells[axis][pixel].first == view->cells[axis][pixel - 1].first;
}

static void widen(Extremes *extremes, double value) {
  if (value < extremes->least) extremes->least = value;
  if (value > extremes->most) extremes->most = value;
}

static Extremes values_under(const Snapshot *snapshot, const View *view, int x, int y) {
  Extremes values = {INFINITY, -INFINITY};
  for (int j = view->cells[Y][y].first; j < view->cells[Y][y].end; j++)
    for (int i = view->cells[X][x].first; i < view->cells[X][x].end; i++)
      widen(&values, value_of_cell(snapshot, i, j));
  return values;
}

// A scale has no room for what is infinite, nor a logarithm for what is not positive.
static void add_to_scale(Extremes *shown, const Settings *settings, double value) {
  for (int half = 0; half < halves_of(settings); half++) {
    const double seen = sign_in_half(settings->image_field, half) * value;
    if (isfinite(seen) && (seen > 0 || !settings->image_log)) widen(shown, seen);
  }
}

static Scale scale_of(const Snapshot *snapshot, const View *view, Comm *comm) {
  Extremes shown = {INFINITY, -INFINITY};
  for (int y = view->pixels.lo[Y]; y < view->pixels.hi[Y]; y++) {
    if (is_repeat(view, Y, y)) continue;
    for (int x = view->pixels.lo[X]; x < view->pixels.hi[X]; x++) {
      if (is_repeat(view, X, x)) continue;
      const Extremes values = values_under(snapshot, view, x, y);
      add_to_scale(&shown, snapshot->settings, values.least);
      add_to_scale(&shown, snapshot->settings, values.most);
    }
  }
  // Adding zero drops the sign of a zero, which would depend on the order of the ranks.
  shown.least = comm_combine(comm, shown.least, BY_MIN) + 0.0;
  shown.most = comm_combine(comm, shown.most, BY_MAX) + 0.0;
  return scale_for(snapshot->settings, shown);
}

static uint8_t shade_of_pixel(Extremes values, int sign, Scale scale) {
  const uint8_t shade = shade_of(sign * values.most, scale);
  return values.least < values.most
             ? stronger_shade(scale.field, sign, shade, shade_of(sign * values.least, scale))
             : shade;
}

static Piece *own_piece(const Snapshot *snapshot, const View *view, Scale scale) {
  const Box pixels = view->pixels;
  const int width = box_length(pixels, X);
  Piece *piece = memory_new(piece_bytes(snapshot->settings, pixels), 1);
  piece->pixels = pixels;
  uint8_t *row = piece->shade;
  for (int half = 0; half < halves_of(snapshot->settings); half++) {
    const int sign = sign_in_half(scale.field, half);
    for (int y = pixels.lo[Y]; y < pixels.hi[Y]; y++, row += width) {
      if (is_repeat(view, Y, y)) {
        memcpy(row, row - width, (size_t)width);
        continue;
      }
      for (int k = 0, x = pixels.lo[X]; k < width; k++, x++)
        row[k] = is_repeat(view, X, x)
                     ? row[k - 1]
                     : shade_of_pixel(values_under(snapshot, view, x, y), sign, scale);
    }
  }
  return piece;
}

// Ranks share a pixel that covers cells of each.
static void draw_piece(Canvas *canvas, const Settings *settings, const Piece *piece, int left) {
  const int axis = all_pixels(settings).hi[Y];
  const uint8_t *shade = piece->shade;
  for (int half = 0; half < halves_of(settings); half++) {
    const int sign = sign_in_half(settings->image_field, half);
    for (int y = piece->pixels.lo[Y]; y < piece->pixels.hi[Y]; y++) {
      uint8_t *row = &canvas->pixel[(half == 0 ? axis - 1 - y : axis + y) * canvas->width + left];
      for (int x = piece->pixels.lo[X]; x < piece->pixels.hi[X]; x++, shade++)
        row[x] =
            row[x] == PAPER ? *shade : stronger_shade(settings->image_field, sign, row[x], *shade);
    }
  }
}

static void draw_key(Canvas *canvas, int top, const char *title, Scale scale) {
  const int length = canvas->width - 2 * MARGIN, line = top + 2 * MARGIN + BAR_HEIGHT;
  for (int y = top + MARGIN; y < top + MARGIN + BAR_HEIGHT; y++)
    for (int x = 0; x < length; x++)
      canvas_set(canvas, MARGIN + x, y, shade_in_key(x / (length - 1.0), scale));
  char least[VALUE_BYTES], most[VALUE_BYTES];
  snprintf(least, sizeof least, "%.4g", scale.least);
  snprintf(most, sizeof most, "%.4g", scale.most);
  canvas_write(canvas, MARGIN, line, least);
  canvas_write(canvas, (canvas->width - (int)strlen(title) * LETTER_WIDTH) / 2, line, title);
  canvas_write(canvas, canvas->width - MARGIN - (int)strlen(most) * LETTER_WIDTH, line, most);
}

static bool draw_and_save(const Snapshot *snapshot, const char *pieces, size_t bytes, Dots dots,
                          Scale scale, Error *error) {
  const Settings *settings = snapshot->settings;
  Box all = all_pixels(settings);
  all.hi[Y] *= halves_of(settings);
  const char *field = image_field_names[settings->image_field];
  char title[64], description[160], path[FRAME_NAME_BYTES], signature[SIGNATURE_BYTES];
  snprintf(title, sizeof title, "%s%s   time %.4g", scale.is_log ? "log " : "", field,
           snapshot->moment.time);
  snprintf(description, sizeof description, "%s from %.17g to %.17g at time %.17g%s", field,
           scale.least, scale.most, snapshot->moment.time, scale.is_log ? ", on a log scale" : "");
  frame_name(PICTURE_FRAMES, 0, snapshot->moment.step, path);
  frame_signature(settings, snapshot->lineage, signature);

  // H.264 refuses a frame with an odd side.
  Canvas canvas = canvas_create(round_up(max_int(all.hi[X], LEAST_WIDTH), 2),
                                round_up(all.hi[Y] + 3 * MARGIN + BAR_HEIGHT + LETTER_HEIGHT, 2));
  const int left = (canvas.width - all.hi[X]) / 2;
  colour_shades(scale.field, canvas.palette);
  for (size_t at = 0; at < bytes;) {
    const Piece *piece = (const Piece *)(pieces + at);
    draw_piece(&canvas, settings, piece, left);
    at += piece_bytes(settings, piece->pixels);
  }
  draw_dots(&canvas, dots, all, left);
  draw_key(&canvas, all.hi[Y], title, scale);
  const bool ok = png_save(path, &canvas, description, signature, error);
  canvas_destroy(&canvas);
  return ok;
}

// The pixels as made and as gathered, and a byte for each on the canvas; the dots and libpng take
// the rest.
double image_bytes(const Settings *settings) {
  enum { CANVAS_AND_PNG_BYTES = 2 * LONG_SIDE * LONG_SIDE };
  return 2.0 * (double)piece_bytes(settings, all_pixels(settings)) + CANVAS_AND_PNG_BYTES;
}

bool image_write(const Snapshot *snapshot, Comm *comm, Error *error) {
  const Box all = all_pixels(snapshot->settings);
  const Dots dots = gather_dots(snapshot, all, comm);
  const View view = own_view(snapshot, all);
  const Scale scale = scale_of(snapshot, &view, comm);
  Piece *own = own_piece(snapshot, &view, scale);
  size_t bytes;
  char *pieces = comm_gather(comm, own, piece_bytes(snapshot->settings, own->pixels), &bytes);
  const bool ok =
      comm_place(comm).rank != 0 || draw_and_save(snapshot, pieces, bytes, dots, scale, error);
  memory_delete(pieces);
  memory_delete(own);
  memory_delete(dots.dot);
  return ok;
}
