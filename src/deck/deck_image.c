// Checks on the pictures' colour scale.
#include "deck/deck_reader.h"

static bool refuse_end(const Reader *reader, const char *end, const char *rule) {
  const Settings *s = reader->settings;
  return deck_refuse(reader, deck_line_of(reader, end, 0), "%s is %g, but image_field=%s %s", end,
                     keyword_get(find_keyword(setting_keywords, end), s),
                     image_field_names[s->image_field], rule);
}

static bool check_centred_on_zero(const Reader *reader) {
  static const char rule[] =
      "has a scale centred on zero; give image_min below zero, image_max above it, or both";
  const Settings *s = reader->settings;
  if (s->image_log)
    return deck_refuse(reader, deck_line_of(reader, "image_log", 0),
                       "image_log cannot show vorticity, which has both signs; to bring out weak "
                       "vortices, give a smaller image_max");
  if (s->image_min >= 0) return refuse_end(reader, "image_min", rule);
  return !(s->image_max <= 0) || refuse_end(reader, "image_max", rule);
}

static bool check_never_negative(const Reader *reader) {
  static const char rule[] = "is never below zero";
  const Settings *s = reader->settings;
  if (s->image_min < 0) return refuse_end(reader, "image_min", rule);
  return !(s->image_max <= 0) || refuse_end(reader, "image_max", rule);
}

bool deck_check_image_scale(const Reader *reader) {
  const Settings *s = reader->settings;
  if (s->image_field == IMAGE_VORTICITY && !check_centred_on_zero(reader)) return false;
  if ((s->image_field == IMAGE_SCHLIEREN || s->image_field == IMAGE_MACH) &&
      !check_never_negative(reader))
    return false;
  if (s->image_max <= s->image_min)
    return deck_refuse(reader, deck_line_of(reader, "image_max", 0),
                       "image_max (%g) must be more than image_min (%g)", s->image_max,
                       s->image_min);
  if (s->image_log && (s->image_min <= 0 || s->image_max <= 0))
    return deck_refuse(reader, deck_line_of(reader, "image_log", 0),
                       "image_log needs image_min and image_max to be more than zero");
  return true;
}
