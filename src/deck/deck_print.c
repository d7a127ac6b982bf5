#include "deck/deck_print.h"

#include <math.h>

// A pressure stands in place of the energy that it gives.
static bool is_printed(const InitialRegion *state, const Keyword *keyword) {
  if (keyword_is_implied(keyword, keyword_get(keyword, state))) return false;
  return keyword->offset == offsetof(InitialRegion, energy) ? isnan(state->pressure)
                                                            : state_uses(state, keyword);
}

// A side goes without saying if its axis's keyword gives it.
static bool is_given_by_axis(const Settings *settings, const Keyword *keyword) {
  const size_t first = offsetof(Settings, mesh.side);
  if (keyword->offset < first || keyword->offset >= first + sizeof settings->mesh.side)
    return false;
  return settings->axis_side[(keyword->offset - first) / sizeof settings->mesh.side[X]] !=
         UNLIKE_SIDES;
}

static bool goes_without_saying(const Settings *settings, const Keyword *keyword) {
  const double value = keyword_get(keyword, settings);
  const bool is_accurate = settings->scheme == ACCURATE_SCHEME;
  // These two have other defaults than the table's, beyond CloverLeaf.
  if (keyword->offset == offsetof(Settings, scheme))
    return !is_accurate && !beyond_cloverleaf(settings);
  if (keyword->offset == offsetof(Settings, min_timestep) && is_accurate) return isnan(value);
  return keyword_is_implied(keyword, value) || is_given_by_axis(settings, keyword);
}

static void print_keyword(FILE *stream, const Keyword *keyword, const void *owner,
                          const char *end) {
  char text[VALUE_BYTES];
  fprintf(stream, " %s=%s%s", keyword->name,
          keyword_text(keyword, keyword_get(keyword, owner), text), end);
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
      if (is_printed(state, keyword)) print_keyword(stream, keyword, state, "");
    fprintf(stream, "\n");
  }
  for (const Keyword *keyword = setting_keywords; keyword->name; keyword++)
    if (!goes_without_saying(settings, keyword)) print_keyword(stream, keyword, settings, "\n");
  fprintf(stream, "*endclover\n\n");
}
