// Pixels to draw on, counted from the top left. A pixel is an index into the palette.
#pragma once

#include "base/error.h"

#include <stdint.h>

enum { SHADES = 254, PAPER = SHADES, INK, PALETTE_SIZE, LETTER_WIDTH = 12, LETTER_HEIGHT = 18 };

typedef struct {
  int width, height;
  uint8_t *pixel;
  uint32_t palette[PALETTE_SIZE]; // as 0xRRGGBB. The SHADES are the drawer's to set
} Canvas;

Canvas canvas_create(int width, int height);
void canvas_destroy(Canvas *canvas);

void canvas_set(Canvas *canvas, int x, int y, long index);

// It has only the characters of numbers, and of the pictures' titles.
void canvas_write(Canvas *canvas, int x, int y, const char *text);

// png_libpng.c, or png_absent.c in a build without that library, where png_library() is NULL.
const char *png_library(void);
bool png_save(const char *path, const Canvas *canvas, const char *description, const char *source,
              Error *error);
