#include "fields/colour_scale.h"

#include "fields/canvas.h"

#include <math.h>
#include <stdlib.h>

// Vorticity and the Mach number have half of the shades on each side of a pivot.
enum { HALF = SHADES / 2 };

// Waves are far weaker than shocks, so a schlieren picture darkens as 1 - exp(-gain * level).
#define SCHLIEREN_GAIN 20.0
// A logarithm of the gradient would otherwise spend its shades on rounding errors.
#define SCHLIEREN_LOG_RANGE 1e4

// Even steps along Inferno, by Nathaniel Smith and Stefan van der Walt (CC0).
static const uint32_t inferno[] = {0x000004, 0x0b0724, 0x210c4a, 0x3d0965, 0x57106e, 0x71196e,
                                   0x8a226a, 0xa32c61, 0xbc3754, 0xd24644, 0xe45a31, 0xf1731d,
                                   0xf98e09, 0xfcac11, 0xf9cb35, 0xf2ea69, 0xfcffa4};

static const uint32_t greys[] = {0xffffff, 0x000000};
static const uint32_t clockwise[] = {0x08285c, 0x2468b4, 0x80b8dc, 0xf8f8f8};
static const uint32_t anticlockwise[] = {0xf8f8f8, 0xf4a078, 0xcc3c30, 0x640418};
// These two do not meet, so that the sonic line shows.
static const uint32_t subsonic[] = {0x081838, 0x205c9c, 0x88c4e4};
static const uint32_t supersonic[] = {0xfff4b0, 0xfca43c, 0xd83820, 0x640418};

static Scale centred_on_zero(const Settings *settings, Extremes shown) {
  const double given = fmax(settings->image_max, -settings->image_min);
  const double reach = isnan(given) ? fmax(fabs(shown.least), fabs(shown.most)) : given;
  return (Scale){settings->image_field,
                 isnan(settings->image_min) ? 0 - reach : settings->image_min,
                 isnan(settings->image_max) ? reach : settings->image_max, false};
}

Scale scale_for(const Settings *settings, Extremes shown) {
  if (shown.least > shown.most) shown = (Extremes){1, 1};
  if (settings->image_field == IMAGE_VORTICITY) return centred_on_zero(settings, shown);
  const double most =
      isnan(settings->image_max) ? fmax(shown.most, settings->image_min) : settings->image_max;
  if (settings->image_field == IMAGE_SCHLIEREN)
    shown.least = settings->image_log ? most / SCHLIEREN_LOG_RANGE : 0;
  const double least = isnan(settings->image_min) ? fmin(shown.least, most) : settings->image_min;
  return (Scale){settings->image_field, least, most, settings->image_log};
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

// The nearest of `count` to a level from 0 to 1.
static uint8_t shade_at(double level, int count) {
  return (uint8_t)(((int)(2 * (level * (count - 1))) + 1) / 2);
}

// Beyond an end of the scale a value takes that end's shade, even if it is past the pivot.
static uint8_t shade_about(double pivot, double value, Scale scale) {
  value = fmin(fmax(value, scale.least), scale.most);
  if (value < pivot) {
    scale.most = fmin(scale.most, pivot);
    return shade_at(level_of(value, scale), HALF);
  }
  scale.least = fmax(scale.least, pivot);
  return HALF + shade_at(level_of(value, scale), HALF);
}

static bool has_pivot(ImageField field) {
  return field == IMAGE_VORTICITY || field == IMAGE_MACH;
}

static uint8_t shade_of_level(double level, Scale scale) {
  if (scale.field == IMAGE_SCHLIEREN && !scale.is_log)
    level = expm1(-SCHLIEREN_GAIN * level) / expm1(-SCHLIEREN_GAIN);
  return shade_at(level, SHADES);
}

uint8_t shade_of(double value, Scale scale) {
  return has_pivot(scale.field) ? shade_about(scale.field == IMAGE_MACH ? 1 : 0, value, scale)
                                : shade_of_level(level_of(value, scale), scale);
}

uint8_t shade_in_key(double share, Scale scale) {
  if (!has_pivot(scale.field)) return shade_of_level(share, scale);
  return shade_of(scale.is_log ? scale.least * pow(scale.most / scale.least, share)
                               : scale.least + share * (scale.most - scale.least),
                  scale);
}

uint8_t stronger_shade(ImageField field, int sign, uint8_t one, uint8_t other) {
  const int twice_zero = field == IMAGE_VORTICITY ? SHADES - 1 : 0;
  const int lead = abs(2 * one - twice_zero) - abs(2 * other - twice_zero);
  return (lead != 0 ? lead : sign * (one - other)) > 0 ? one : other;
}

static void blend(const uint32_t *stops, int stop_count, uint32_t *colours, int count) {
  for (int index = 0; index < count; index++) {
    const double place = index * (stop_count - 1.0) / (count - 1), weight = place - floor(place);
    const uint32_t below = stops[(int)floor(place)], above = stops[(int)ceil(place)];
    colours[index] = 0;
    for (int shift = 0; shift < 24; shift += 8)
      colours[index] |= (uint32_t)lround((1 - weight) * (below >> shift & 0xFF) +
                                         weight * (above >> shift & 0xFF))
                        << shift;
  }
}

void colour_shades(ImageField field, uint32_t *palette) {
  switch (field) {
  case IMAGE_SCHLIEREN: blend(greys, COUNT_OF(greys), palette, SHADES); break;
  case IMAGE_VORTICITY:
    blend(clockwise, COUNT_OF(clockwise), palette, HALF);
    blend(anticlockwise, COUNT_OF(anticlockwise), palette + HALF, HALF);
    break;
  case IMAGE_MACH:
    blend(subsonic, COUNT_OF(subsonic), palette, HALF);
    blend(supersonic, COUNT_OF(supersonic), palette + HALF, HALF);
    break;
  default: blend(inferno, COUNT_OF(inferno), palette, SHADES);
  }
}
