// Checks on the pictures' colour scale.
#include "deck/deck_reader.h"

bool deck_check_image_scale(const Reader *reader) {
  const Settings *s = reader->settings;
  if (s->image_max <= s->image_min)
    return deck_refuse(reader, deck_line_of(reader, "image_max", 0),
                       "image_max (%g) must be more than image_min (%g)", s->image_max,
                       s->image_min);
  if (s->image_log && (s->image_min <= 0 || s->image_max <= 0))
    return deck_refuse(reader, deck_line_of(reader, "image_log", 0),
                       "image_log needs image_min and image_max to be more than zero");
  return true;
}
