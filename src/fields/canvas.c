#include "fields/canvas.h"

#include "base/fatal.h"

#include <math.h>
#include <string.h>

// Even steps along Inferno, by Nathaniel Smith and Stefan van der Walt (CC0).
static const uint32_t colour_map[] = {0x000004, 0x0b0724, 0x210c4a, 0x3d0965, 0x57106e, 0x71196e,
                                      0x8a226a, 0xa32c61, 0xbc3754, 0xd24644, 0xe45a31, 0xf1731d,
                                      0xf98e09, 0xfcac11, 0xf9cb35, 0xf2ea69, 0xfcffa4};

enum { ZOOM = 2, GLYPH_PITCH = LETTER_WIDTH / ZOOM };

static const char *const glyph_names[] = {"0123456789.-+", "degimnprstuylo"};
static const char *const glyphs[][LETTER_HEIGHT / ZOOM] = {
    {
        ".###. ..#.. .###. ####. ...#. ##### ..##. ##### .###. .###. ..... ..... .....",
        "#...# .##.. #...# ....# ..##. #.... .#... ....# #...# #...# ..... ..... ..#..",
        "#..## ..#.. ....# ....# .#.#. ####. #.... ...#. #...# #...# ..... ..... ..#..",
        "#.#.# ..#.. ...#. .###. #..#. ....# ####. ..#.. .###. .#### ..... ##### #####",
        "##..# ..#.. ..#.. ....# ##### ....# #...# .#... #...# ....# ..... ..... ..#..",
        "#...# ..#.. .#... ....# ...#. #...# #...# .#... #...# ...#. .##.. ..... ..#..",
        ".###. .###. ##### ####. ...#. .###. .###. .#... .###. .##.. .##.. ..... .....",
        "..... ..... ..... ..... ..... ..... ..... ..... ..... ..... ..... ..... .....",
        "..... ..... ..... ..... ..... ..... ..... ..... ..... ..... ..... ..... .....",
    },
    {
        "....# ..... ..... ..#.. ..... ..... ..... ..... ..... .#... ..... ..... .##.. .....",
        "....# ..... ..... ..... ..... ..... ..... ..... ..... .#... ..... ..... ..#.. .....",
        ".#### .###. .#### .##.. ##.#. ####. ####. #.##. .#### ####. #...# #...# ..#.. .###.",
        "#...# #...# #...# ..#.. #.#.# #...# #...# ##..# #.... .#... #...# #...# ..#.. #...#",
        "#...# ##### #...# ..#.. #.#.# #...# #...# #.... .###. .#... #...# #...# ..#.. #...#",
        "#...# #.... #...# ..#.. #.#.# #...# #...# #.... ....# .#..# #...# #...# ..#.. #...#",
        ".#### .###. .#### .###. #.#.# #...# ####. #.... ####. ..##. .#### .#### .###. .###.",
        "..... ..... ....# ..... ..... ..... #.... ..... ..... ..... ..... ....# ..... .....",
        "..... ..... .###. ..... ..... ..... #.... ..... ..... ..... ..... .###. ..... .....",
    },
};

Canvas canvas_create(int width, int height) {
  const size_t count = (size_t)width * (size_t)height;
  return (Canvas){width, height, memset(memory_new(count, 1), PAPER, count)};
}

void canvas_destroy(Canvas *canvas) {
  memory_delete(canvas->pixel);
}

void canvas_set(Canvas *canvas, int x, int y, long index) {
  if (x >= 0 && x < canvas->width && y >= 0 && y < canvas->height)
    canvas->pixel[y * canvas->width + x] = (uint8_t)index;
}

void canvas_write(Canvas *canvas, int x, int y, const char *text) {
  for (; *text; text++, x += LETTER_WIDTH) {
    for (int set = 0; set < COUNT_OF(glyph_names); set++) {
      const char *name = strchr(glyph_names[set], *text);
      for (int row = 0; name && row < LETTER_HEIGHT; row++)
        for (int column = 0; column < LETTER_WIDTH; column++)
          if (glyphs[set][row / ZOOM][(name - glyph_names[set]) * GLYPH_PITCH + column / ZOOM] ==
              '#')
            canvas_set(canvas, x + column, y + row, INK);
    }
  }
}

uint32_t palette_colour(int index) {
  if (index >= SHADES) return index == PAPER ? 0x202024 : 0xe8e8e8;
  const double place = index * (COUNT_OF(colour_map) - 1.0) / (SHADES - 1);
  const uint32_t below = colour_map[(int)floor(place)], above = colour_map[(int)ceil(place)];
  const double weight = place - floor(place);
  uint32_t colour = 0;
  for (int shift = 0; shift < 24; shift += 8)
    colour |=
        (uint32_t)lround((1 - weight) * (below >> shift & 0xFF) + weight * (above >> shift & 0xFF))
        << shift;
  return colour;
}
