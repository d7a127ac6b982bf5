#include "deck/deck_print.h"

#include <math.h>

static bool state_uses(const InitialRegion *state, const Keyword *keyword) {
  const size_t offset = keyword->offset;
  const Geometry geometry = state->shape.geometry;
  if (offset == offsetof(InitialRegion, energy)) return isnan(state->pressure);
  if (offset < offsetof(InitialRegion, shape)) return true;
  if (offset == offsetof(InitialRegion, shape.radius)) return geometry == CIRCLE;
  return offset >= offsetof(InitialRegion, shape.max) ? geometry == RECTANGLE
                                                      : geometry != WHOLE_MESH;
}

// A side goes without saying if its axis's keyword gives it.
static bool is_given_by_axis(const Settings *settings, const Keyword *keyword) {
  const size_t first = offsetof(Settings, mesh.side);
  if (keyword->offset < first || keyword->offset >= first + sizeof settings->mesh.side)
    return false;
  return settings->axis_side[(keyword->offset - first) / sizeof settings->mesh.side[X]] !=
         UNLIKE_SIDES;
}

static void print_keyword(FILE *stream, const Keyword *keyword, const void *owner,
                          const char *end) {
  const double value = keyword_get(keyword, owner);
  char text[VALUE_BYTES];
  if (!keyword_is_implied(keyword, value))
    fprintf(stream, " %s=%s%s", keyword->name, keyword_text(keyword, value, text), end);
}

void print_settings(FILE *stream, const Settings *whole) {
  Settings of_tile = *whole;
  of_tile.mesh = whole->tile;
  const Settings *settings = &of_tile;
  fprintf(stream, "\n*clover\n");
  for (int k = 0; k < settings->state_count; k++) {
    const InitialRegion *state = &settings->state[k];
    fprintf(stream, " state %d", state->number);
    for (const Keyword *keyword = state_keywords; keyword->name; keyword++)
      if (state_uses(state, keyword)) print_keyword(stream, keyword, state, "");
    fprintf(stream, "\n");
  }
  for (const Keyword *keyword = setting_keywords; keyword->name; keyword++)
    if (!is_given_by_axis(settings, keyword)) print_keyword(stream, keyword, settings, "\n");
  fprintf(stream, "*endclover\n\n");
}
