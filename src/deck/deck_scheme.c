// Which scheme solves a deck, and what follows from that. A deck that CloverLeaf can run gets
// CloverLeaf's answer, and any other gets the accurate one.
#include "deck/deck_reader.h"

#include <math.h>
#include <stdio.h>

// CloverLeaf's viscosity divides by the squared pressure gradient, or by this if that is less.
#define GRADIENT_FLOOR 1e-16
// Most of a flow's gradients are far under the steepest that it starts with. At this margin the
// floor moves Sod's density by 1e-4, and at a hundredth of it by 1e-2.
#define FLOOR_MARGIN 1e4

static const char *const always_on[] = {"conserve_energy", "sealed_walls", "exact_end_time"};

static void choose(Settings *s, SchemeName scheme, const char *subject, const char *rest) {
  s->scheme = scheme;
  snprintf(s->why_scheme, sizeof s->why_scheme, "%s %s", subject, rest);
}

// A keyword that belongs to CloverLeaf's scheme, or NULL.
static const char *cloverleaf_keyword(const Reader *reader) {
  if (deck_line_of(reader, "conserve_energy", 0)) return "conserve_energy";
  if (deck_line_of(reader, "sealed_walls", 0)) return "sealed_walls";
  return reader->settings->test_problem != NO_TEST ? "test_problem" : NULL;
}

static void choose_scheme(const Reader *reader, const SchemeName *resumed) {
  Settings *s = reader->settings;
  if (deck_line_of(reader, "scheme", 0))
    choose(s, s->scheme, "the deck", "says so");
  else if (resumed)
    choose(s, *resumed, "the checkpoint", "is of that scheme");
  else if (has_inflow(&s->mesh))
    choose(s, ACCURATE_SCHEME, "the deck has", "an inflow side");
  else if (s->axisymmetric)
    choose(s, ACCURATE_SCHEME, "the deck is", "axisymmetric");
  else if (cloverleaf_keyword(reader))
    choose(s, CLOVERLEAF_SCHEME, "the deck names", cloverleaf_keyword(reader));
  else if (beyond_cloverleaf(s))
    choose(s, ACCURATE_SCHEME, "the deck has", beyond_cloverleaf(s));
  else
    choose(s, CLOVERLEAF_SCHEME, "CloverLeaf", "can run the deck");
}

static bool settle_accurate(const Reader *reader) {
  Settings *s = reader->settings;
  for (int k = 0; k < COUNT_OF(always_on); k++) {
    const Keyword *keyword = find_keyword(setting_keywords, always_on[k]);
    const int line = deck_line_of(reader, keyword->name, 0);
    if (line && keyword_get(keyword, s) == 0)
      return deck_refuse(reader, line,
                         "%s cannot be turned off under the accurate scheme, which runs because "
                         "%s; leave it out%s",
                         keyword->name, s->why_scheme,
                         has_inflow(&s->mesh) || s->axisymmetric ? ""
                                                                 : ", or give scheme=cloverleaf");
    keyword_set(keyword, s, true);
  }
  // Any default for these would depend on the units.
  if (!deck_line_of(reader, "initial_timestep", 0)) s->initial_timestep = NAN;
  if (!deck_line_of(reader, "max_timestep", 0)) s->max_timestep = NAN;
  if (!deck_line_of(reader, "min_timestep", 0)) s->min_timestep = NAN;
  if (!deck_line_of(reader, "end_step", 0))
    s->end_step = NO_END_STEP;
  else if (!deck_line_of(reader, "end_time", 0))
    s->end_time = NAN;
  for (int k = 0; k < s->state_count; k++) s->state[k].shape.is_centred = true;
  return true;
}

static bool refuse_inflow(const Reader *reader) {
  const Settings *s = reader->settings;
  for (Axis axis = X; axis < AXES; axis++) {
    for (int end = LOW; end < ENDS; end++) {
      if (s->mesh.side[axis][end] != INFLOW) continue;
      const char *name = keyword_of_side(reader, axis, end);
      return deck_refuse(
          reader, deck_line_of(reader, name, 0),
          "%s=inflow needs scheme=accurate, but the scheme is cloverleaf, because %s", name,
          s->why_scheme);
    }
  }
  return true;
}

static bool refuse_axisymmetry(const Reader *reader) {
  const Settings *s = reader->settings;
  const int line = deck_line_of(reader, "scheme", deck_line_of(reader, "axisymmetric", 0));
  return !s->axisymmetric ||
         deck_refuse(reader, line,
                     "axisymmetric needs scheme=accurate, but the scheme is cloverleaf, because %s",
                     s->why_scheme);
}

// The steepest that the states can give: by their pressures, by meeting each other or a wall, or by
// their weight.
static double pressure_gradient(const Settings *s) {
  double least = INFINITY, most = 0, densest = 0;
  for (int k = 0; k < s->state_count; k++) {
    const double pressure = (s->gamma - 1) * s->state[k].density * s->state[k].energy;
    least = fmin(least, pressure);
    most = fmax(most, pressure);
    densest = fmax(densest, s->state[k].density);
  }
  double gradient = 0;
  for (Axis axis = X; axis < AXES; axis++) {
    const Side *side = s->mesh.side[axis];
    const bool has_wall = s->mesh.sealed_walls && (side[LOW] == REFLECT || side[HIGH] == REFLECT);
    double slowest = has_wall ? 0 : INFINITY, fastest = -slowest;
    for (int k = 0; k < s->state_count; k++) {
      slowest = fmin(slowest, s->state[k].velocity[axis]);
      fastest = fmax(fastest, s->state[k].velocity[axis]);
    }
    const double jump = fmax(most - least, densest * (fastest - slowest) * (fastest - slowest));
    gradient = fmax(gradient, jump / (2 * mesh_spacing(&s->mesh, axis)));
    gradient = fmax(gradient, densest * fabs(s->gravity[axis]));
  }
  return gradient;
}

static void notice_floor(const Reader *reader) {
  const double gradient = pressure_gradient(reader->settings);
  if (gradient > 0 && gradient * gradient < FLOOR_MARGIN * GRADIENT_FLOOR)
    note(reader->notes, NOTE_NOTICE,
         "the deck's pressure gradients are about %.2g, so the floor of %g that CloverLeaf's "
         "scheme puts under their square weakens its viscosity, and shocks may ring; "
         "scheme=accurate works in any units",
         gradient, GRADIENT_FLOOR);
}

bool deck_settle_scheme(const Reader *reader, const SchemeName *resumed) {
  choose_scheme(reader, resumed);
  if (reader->settings->scheme == ACCURATE_SCHEME) return settle_accurate(reader);
  notice_floor(reader);
  return refuse_axisymmetry(reader) && refuse_inflow(reader);
}
