// What a mesh that is turned about its bottom side cannot have.
#include "deck/deck_reader.h"

static bool check_axis_is_wall(const Reader *reader) {
  const char *name = keyword_of_side(reader, Y, LOW);
  const bool is_own = name != axis_keywords[Y];
  const Side bottom = side_given(reader, Y, LOW);
  if (bottom == REFLECT) return true;
  return deck_refuse(reader, deck_line_of(reader, name, 0),
                     "%s is %s, but the bottom side of an axisymmetric mesh is its axis, which "
                     "must be reflect; %s",
                     name, side_names[bottom],
                     is_own || bottom == PERIODIC ? "leave it out"
                                                  : "set the outer side alone with top_boundary");
}

static bool check_top_is_not_periodic(const Reader *reader) {
  const char *name = keyword_of_side(reader, Y, HIGH);
  return side_given(reader, Y, HIGH) != PERIODIC ||
         deck_refuse(reader, deck_line_of(reader, name, 0),
                     "%s is periodic, but the top side of an axisymmetric mesh lies opposite its "
                     "axis; give reflect, outflow or inflow",
                     name);
}

bool deck_check_axisymmetry(const Reader *reader) {
  const Settings *s = reader->settings;
  if (!s->axisymmetric) return true;
  if (s->mesh.min[Y] != 0)
    return deck_refuse(reader, deck_line_of(reader, "ymin", 0),
                       "ymin is %g, but y is the radius in an axisymmetric mesh, and must start at "
                       "0, on the axis",
                       s->mesh.min[Y]);
  if (s->gravity[Y] != 0)
    return deck_refuse(reader, deck_line_of(reader, "y_gravity", 0),
                       "y_gravity is %g, but gravity must lie along the axis of an axisymmetric "
                       "mesh; give x_gravity",
                       s->gravity[Y]);
  if (s->repeats[Y] > 1)
    return deck_refuse(reader, deck_line_of(reader, "y_repeats", 0),
                       "y_repeats is %d, but an axisymmetric mesh can be repeated only along its "
                       "axis, as with x_repeats=%d or --replicate %dx1",
                       s->repeats[Y], s->repeats[Y], s->repeats[Y]);
  return check_axis_is_wall(reader) && check_top_is_not_periodic(reader);
}
