#include "fields/canvas.h"
#include "fields/output.h"

#include <png.h>

const char *png_library(void) {
  return "libpng " PNG_LIBPNG_VER_STRING;
}

// A failed write stays in the stream, and is reported with its cause when that is closed.
static void write_bytes(png_structp png, png_bytep bytes, size_t count) {
  fwrite(bytes, 1, count, png_get_io_ptr(png));
}

static bool encode(png_structp png, png_infop info, const Canvas *canvas, const char *description,
                   const char *source) {
  png_color palette[PALETTE_SIZE];
  for (int k = 0; k < PALETTE_SIZE; k++) {
    const uint32_t colour = canvas->palette[k];
    palette[k] = (png_color){(png_byte)(colour >> 16), (png_byte)(colour >> 8), (png_byte)colour};
  }
  const png_text texts[] = {
      {.compression = PNG_TEXT_COMPRESSION_NONE, .key = "Description", .text = (char *)description},
      {.compression = PNG_TEXT_COMPRESSION_NONE, .key = "Source", .text = (char *)source}};
  if (setjmp(png_jmpbuf(png))) return false;
  png_set_IHDR(png, info, (png_uint_32)canvas->width, (png_uint_32)canvas->height, 8,
               PNG_COLOR_TYPE_PALETTE, PNG_INTERLACE_NONE, PNG_COMPRESSION_TYPE_DEFAULT,
               PNG_FILTER_TYPE_DEFAULT);
  png_set_PLTE(png, info, palette, PALETTE_SIZE);
  png_set_text(png, info, texts, COUNT_OF(texts));
  png_write_info(png, info);
  for (int y = 0; y < canvas->height; y++)
    png_write_row(png, canvas->pixel + (ptrdiff_t)y * canvas->width);
  png_write_end(png, info);
  return true;
}

bool png_save(const char *path, const Canvas *canvas, const char *description, const char *source,
              Error *error) {
  Output file = {.path = path, .is_in_series = true};
  if (!output_begin(&file, error)) return false;
  png_structp png = png_create_write_struct(PNG_LIBPNG_VER_STRING, NULL, NULL, NULL);
  png_infop info = png_create_info_struct(png);
  png_set_write_fn(png, file.stream, write_bytes, NULL);
  const bool is_encoded = info && encode(png, info, canvas, description, source);
  png_destroy_write_struct(&png, &info);
  if (is_encoded) return output_finish(&file, error);
  output_abandon(&file);
  return fail(error, STATUS_SYSTEM, "libpng could not make %s", path);
}
