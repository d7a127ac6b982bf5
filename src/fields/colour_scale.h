// From the values that a picture shows to shades, and from shades to colours.
#pragma once

#include "solver/settings.h"

#include <stdint.h>

typedef struct {
  double least, most;
} Extremes;

typedef struct {
  ImageField field;
  double least, most;
  bool is_log;
} Scale;

// An end that the deck does not fix follows from the extremes of what the picture shows.
Scale scale_for(const Settings *settings, Extremes shown);

// A higher value never has a lower shade.
uint8_t shade_of(double value, Scale scale);
// At a `share` of the way along the scale's key, from 0 to 1.
uint8_t shade_in_key(double share, Scale scale);

// Of two shades of a derivative, the one further from zero's. A tie goes to the side of `sign`.
uint8_t stronger_shade(ImageField field, int sign, uint8_t one, uint8_t other);

// Sets the colour of each of the canvas's SHADES, as 0xRRGGBB.
void colour_shades(ImageField field, uint32_t *palette);
