// Pixels to draw on, counted from the top left. A pixel is an index into the palette.
#pragma once

#include "base/error.h"

#include <stdint.h>

enum { SHADES = 254, PAPER = SHADES, INK, PALETTE_SIZE, LETTER_WIDTH = 12, LETTER_HEIGHT = 18 };

typedef struct {
  int width, height;
  uint8_t *pixel;
} Canvas;

Canvas canvas_create(int width, int height);
void canvas_destroy(Canvas *canvas);

void canvas_set(Canvas *canvas, int x, int y, long index);

// The nearest to a `level` from 0 to 1, along a colour map whose lightness rises evenly.
INLINE uint8_t shade_at(double level) {
  return (uint8_t)(((int)(2 * (level * (SHADES - 1))) + 1) / 2);
}

// It has only the characters of numbers, and of the pictures' titles.
void canvas_write(Canvas *canvas, int x, int y, const char *text);

// As 0xRRGGBB.
uint32_t palette_colour(int index);

// png_libpng.c, or png_absent.c in a build without that library, where png_library() is NULL.
const char *png_library(void);
bool png_save(const char *path, const Canvas *canvas, const char *description, const char *source,
              Error *error);
