#include "solver/settings.h"

#include "base/memory.h"
#include "base/numbers.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

// In the order of the log, and of a checkpoint's checksum: add keywords at the end.
#define AT(member) offsetof(Settings, member)
const Keyword setting_keywords[] = {
    {"x_cells", TAKES_WHOLE, POSITIVE, AT(mesh.cells[X]), 10, BINDS_RESTART, ORIGINAL},
    {"y_cells", TAKES_WHOLE, POSITIVE, AT(mesh.cells[Y]), 10, BINDS_RESTART, ORIGINAL},
    {"xmin", TAKES_REAL, ANY_VALUE, AT(mesh.min[X]), 0, BINDS_RESTART, ORIGINAL},
    {"xmax", TAKES_REAL, ANY_VALUE, AT(mesh.max[X]), 100, BINDS_RESTART, ORIGINAL},
    {"ymin", TAKES_REAL, ANY_VALUE, AT(mesh.min[Y]), 0, BINDS_RESTART, ORIGINAL},
    {"ymax", TAKES_REAL, ANY_VALUE, AT(mesh.max[Y]), 100, BINDS_RESTART, ORIGINAL},
    {"x_repeats", TAKES_WHOLE, POSITIVE, AT(repeats[X]), NAN, SHAPES_ANSWER, ORIGINAL},
    {"y_repeats", TAKES_WHOLE, POSITIVE, AT(repeats[Y]), NAN, SHAPES_ANSWER, ORIGINAL},
    {"initial_timestep", TAKES_REAL, POSITIVE, AT(initial_timestep), 0.1, SHAPES_ANSWER, ORIGINAL},
    {"max_timestep", TAKES_REAL, POSITIVE, AT(max_timestep), 1, SHAPES_ANSWER, ORIGINAL},
    {"timestep_rise", TAKES_REAL, POSITIVE, AT(timestep_rise), 1.5, SHAPES_ANSWER, ORIGINAL},
    {"end_time", TAKES_REAL, NOT_NEGATIVE, AT(end_time), 10, SHAPES_ANSWER, ORIGINAL},
    {"end_step", TAKES_WHOLE, NOT_NEGATIVE, AT(end_step), 640000, SHAPES_ANSWER, ORIGINAL},
    {"summary_frequency", TAKES_WHOLE, NOT_NEGATIVE, AT(summary_frequency), 10, INCIDENTAL,
     ORIGINAL},
    {"visit_frequency", TAKES_WHOLE, NOT_NEGATIVE, AT(visit.frequency), 0, INCIDENTAL, ORIGINAL},
    {"image_frequency", TAKES_WHOLE, NOT_NEGATIVE, AT(image.frequency), 0, INCIDENTAL, ORIGINAL},
    {"image_field", TAKES_IMAGE_FIELD, ANY_VALUE, AT(image_field), IMAGE_DENSITY, INCIDENTAL,
     ORIGINAL},
    {"image_min", TAKES_REAL, ANY_VALUE, AT(image_min), NAN, INCIDENTAL, ORIGINAL},
    {"image_max", TAKES_REAL, ANY_VALUE, AT(image_max), NAN, INCIDENTAL, ORIGINAL},
    {"image_log", TAKES_SWITCH, ANY_VALUE, AT(image_log), 0, INCIDENTAL, ORIGINAL},
    {"checkpoint_frequency", TAKES_WHOLE, NOT_NEGATIVE, AT(checkpoint_frequency), 0, INCIDENTAL,
     ORIGINAL},
    {"test_problem", TAKES_WHOLE, NOT_NEGATIVE, AT(test_problem), 0, INCIDENTAL, ORIGINAL},
    {"profiler_on", TAKES_SWITCH, ANY_VALUE, AT(profiler_on), 0, INCIDENTAL, ORIGINAL},
    {"gamma", TAKES_REAL, ABOVE_ONE, AT(gamma), 1.4, BINDS_RESTART, ORIGINAL},
    {"sealed_walls", TAKES_SWITCH, ANY_VALUE, AT(mesh.sealed_walls), 0, BINDS_RESTART, ORIGINAL},
    {"exact_end_time", TAKES_SWITCH, ANY_VALUE, AT(exact_end_time), 0, SHAPES_ANSWER, ORIGINAL},
    {"use_cuda_kernels", TAKES_SWITCH, ANY_VALUE, AT(use_cuda_kernels), 0, INCIDENTAL, ORIGINAL},
    {"cuda_device", TAKES_WHOLE, NOT_NEGATIVE, AT(cuda_device), NAN, INCIDENTAL, ORIGINAL},
    {"x_boundary", TAKES_SIDE, ANY_VALUE, AT(axis_side[X]), REFLECT, INCIDENTAL, ADDED},
    {"y_boundary", TAKES_SIDE, ANY_VALUE, AT(axis_side[Y]), REFLECT, INCIDENTAL, ADDED},
    {"left_boundary", TAKES_SIDE, ANY_VALUE, AT(mesh.side[X][LOW]), REFLECT, BINDS_RESTART, ADDED},
    {"right_boundary", TAKES_SIDE, ANY_VALUE, AT(mesh.side[X][HIGH]), REFLECT, BINDS_RESTART,
     ADDED},
    {"bottom_boundary", TAKES_SIDE, ANY_VALUE, AT(mesh.side[Y][LOW]), REFLECT, BINDS_RESTART,
     ADDED},
    {"top_boundary", TAKES_SIDE, ANY_VALUE, AT(mesh.side[Y][HIGH]), REFLECT, BINDS_RESTART, ADDED},
    {"x_gravity", TAKES_REAL, ANY_VALUE, AT(gravity[X]), 0, BINDS_RESTART, ADDED},
    {"y_gravity", TAKES_REAL, ANY_VALUE, AT(gravity[Y]), 0, BINDS_RESTART, ADDED},
    {"conserve_energy", TAKES_SWITCH, ANY_VALUE, AT(conserve_energy), 0, BINDS_RESTART, ADDED},
    {"timestep_factor", TAKES_REAL, FRACTION, AT(timestep_factor), 1, BINDS_RESTART, ADDED},
    {"min_timestep", TAKES_REAL, POSITIVE, AT(min_timestep), 1e-7, INCIDENTAL, ADDED},
    {"x_tracers", TAKES_WHOLE, NOT_NEGATIVE, AT(tracers[X]), 0, BINDS_RESTART, ADDED},
    {"y_tracers", TAKES_WHOLE, NOT_NEGATIVE, AT(tracers[Y]), 0, BINDS_RESTART, ADDED},
    {"visit_interval", TAKES_REAL, NOT_NEGATIVE, AT(visit.interval), 0, INCIDENTAL, ADDED},
    {"image_interval", TAKES_REAL, NOT_NEGATIVE, AT(image.interval), 0, INCIDENTAL, ADDED},
    {"scheme", TAKES_SCHEME, ANY_VALUE, AT(scheme), CLOVERLEAF_SCHEME, BINDS_RESTART, ADDED},
    {"axisymmetric", TAKES_SWITCH, ANY_VALUE, AT(axisymmetric), 0, BINDS_RESTART, ADDED},
    {0},
};
#undef AT

#define AT(member) offsetof(InitialRegion, member)
const Keyword state_keywords[] = {
    {"density", TAKES_REAL, POSITIVE, AT(density), 0, SHAPES_ANSWER, ORIGINAL},
    {"energy", TAKES_REAL, NOT_NEGATIVE, AT(energy), 0, SHAPES_ANSWER, ORIGINAL},
    {"pressure", TAKES_REAL, NOT_NEGATIVE, AT(pressure), NAN, INCIDENTAL, ADDED},
    {"xvel", TAKES_REAL, ANY_VALUE, AT(velocity[X]), 0, SHAPES_ANSWER, ORIGINAL},
    {"yvel", TAKES_REAL, ANY_VALUE, AT(velocity[Y]), 0, SHAPES_ANSWER, ORIGINAL},
    {"geometry", TAKES_GEOMETRY, ANY_VALUE, AT(shape.geometry), WHOLE_MESH, SHAPES_ANSWER,
     ORIGINAL},
    {"xmin", TAKES_REAL, ANY_VALUE, AT(shape.min[X]), 0, SHAPES_ANSWER, ORIGINAL},
    {"xmax", TAKES_REAL, ANY_VALUE, AT(shape.max[X]), 0, SHAPES_ANSWER, ORIGINAL},
    {"ymin", TAKES_REAL, ANY_VALUE, AT(shape.min[Y]), 0, SHAPES_ANSWER, ORIGINAL},
    {"ymax", TAKES_REAL, ANY_VALUE, AT(shape.max[Y]), 0, SHAPES_ANSWER, ORIGINAL},
    {"radius", TAKES_REAL, NOT_NEGATIVE, AT(shape.radius), 0, SHAPES_ANSWER, ORIGINAL},
    {0},
};

const char *const geometry_names[] = {"background", "rectangle", "circle", "point", NULL};
#define AS_NAME(id, name, ...) name,
const char *const image_field_names[] = {
    STATE_TABLE(AS_NAME) "pressure", "speed", "schlieren", "vorticity", "mach", NULL};
const char *const side_names[] = {"reflect", "outflow", "periodic", "inflow", NULL};
const char *const scheme_names[] = {"cloverleaf", "accurate", NULL};
_Static_assert(sizeof(Side) == sizeof(int), "a named value is stored as an int");

static void set_defaults(const Keyword *keywords, void *owner) {
  for (const Keyword *keyword = keywords; keyword->name; keyword++)
    keyword_set(keyword, owner, keyword->default_value);
}

Settings default_settings(void) {
  Settings settings = {0};
  set_defaults(setting_keywords, &settings);
  return settings;
}

InitialRegion default_state(void) {
  InitialRegion state = {0};
  set_defaults(state_keywords, &state);
  return state;
}

void settings_destroy(Settings *settings) {
  memory_delete(settings->state);
  settings->state = NULL;
  settings->state_count = 0;
}

const char *beyond_cloverleaf(const Settings *s) {
  for (Axis axis = X; axis < AXES; axis++)
    if (s->mesh.side[axis][LOW] != REFLECT || s->mesh.side[axis][HIGH] != REFLECT)
      return "a side that is not a wall";
  if (s->gravity[X] != 0 || s->gravity[Y] != 0) return "gravity";
  if (s->gamma != find_keyword(setting_keywords, "gamma")->default_value)
    return "a gamma other than 1.4";
  for (int k = 0; k < s->state_count; k++)
    if (!isnan(s->state[k].pressure)) return "a state's pressure";
  return NULL;
}

// The mesh's cells, and the ring beyond each inflow side.
static Box with_inflow(const Mesh *mesh) {
  const Side *x = mesh->side[X], *y = mesh->side[Y];
  return box_grow(mesh_box(mesh), reach(-(x[LOW] == INFLOW), x[HIGH] == INFLOW, -(y[LOW] == INFLOW),
                                        y[HIGH] == INFLOW));
}

bool has_inflow(const Mesh *mesh) {
  return box_area(with_inflow(mesh)) > box_area(mesh_box(mesh));
}

bool paints_inflow(const Mesh *mesh, const InitialRegion *state) {
  const Box covered = shape_extent(&state->shape, mesh, with_inflow(mesh));
  return box_area(covered) > box_area(box_overlap(covered, mesh_box(mesh)));
}

int keyword_count(const Keyword *keywords) {
  int count = 0;
  while (keywords[count].name) count++;
  return count;
}

const Keyword *find_keyword(const Keyword *keywords, const char *name) {
  for (const Keyword *keyword = keywords; keyword->name; keyword++)
    if (strcmp(keyword->name, name) == 0) return keyword;
  return NULL;
}

const char *const *keyword_names(const Keyword *keyword) {
  switch (keyword->kind) {
  case TAKES_GEOMETRY: return geometry_names;
  case TAKES_IMAGE_FIELD: return image_field_names;
  case TAKES_SIDE: return side_names;
  case TAKES_SCHEME: return scheme_names;
  default: return NULL;
  }
}

double keyword_get(const Keyword *keyword, const void *owner) {
  const void *stored = (const char *)owner + keyword->offset;
  switch (keyword->kind) {
  case TAKES_REAL: return *(const double *)stored;
  case TAKES_SWITCH: return *(const bool *)stored;
  default: return *(const int *)stored < 0 ? (double)NAN : *(const int *)stored;
  }
}

void keyword_set(const Keyword *keyword, void *owner, double value) {
  void *stored = (char *)owner + keyword->offset;
  switch (keyword->kind) {
  case TAKES_REAL: *(double *)stored = value; break;
  case TAKES_SWITCH: *(bool *)stored = value != 0; break;
  default: *(int *)stored = isnan(value) ? -1 : (int)value;
  }
}

bool state_uses(const InitialRegion *state, const Keyword *keyword) {
  const size_t offset = keyword->offset;
  const Geometry geometry = state->shape.geometry;
  if (offset < offsetof(InitialRegion, shape)) return true;
  if (offset == offsetof(InitialRegion, shape.radius)) return geometry == CIRCLE;
  return offset >= offsetof(InitialRegion, shape.max) ? geometry == RECTANGLE
                                                      : geometry != WHOLE_MESH;
}

double state_value(const InitialRegion *state, const Keyword *keyword) {
  return keyword->role >= SHAPES_ANSWER && state_uses(state, keyword) ? keyword_get(keyword, state)
                                                                      : keyword->default_value;
}

bool is_same_value(double one, double other) {
  return one == other || (isnan(one) && isnan(other));
}

bool keyword_is_implied(const Keyword *keyword, double value) {
  return isnan(value) || (keyword->vintage == ADDED && value == keyword->default_value);
}

const char *keyword_text(const Keyword *keyword, double value, char text[VALUE_BYTES]) {
  const char *const *names = keyword_names(keyword);
  if (names) return names[(int)value];
  format_exactly(value, text, VALUE_BYTES);
  return text;
}
