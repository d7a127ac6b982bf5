#include "base/utf8.h"

#include <stdbool.h>

size_t utf8_read(const char *text, size_t count, uint32_t *character) {
  static const uint32_t least_of_length[] = {[2] = 0x80, [3] = 0x800, [4] = 0x10000};
  const unsigned char *byte = (const unsigned char *)text;
  *character = byte[0];
  if (byte[0] < 0x80) return 1;
  const size_t length = byte[0] >= 0xF0 ? 4 : byte[0] >= 0xE0 ? 3 : 2;
  if (byte[0] < 0xC0 || byte[0] >= 0xF8 || length > count) return 0;
  uint32_t value = byte[0] & 0x7FU >> length;
  for (size_t k = 1; k < length; k++) {
    if ((byte[k] & 0xC0) != 0x80) return 0;
    value = value << 6 | (byte[k] & 0x3F);
  }
  const bool is_surrogate = value >= 0xD800 && value <= 0xDFFF;
  if (value < least_of_length[length] || value > 0x10FFFF || is_surrogate) return 0;
  *character = value;
  return length;
}
