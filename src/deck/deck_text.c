#include "deck/deck_text.h"

#include "base/memory.h"
#include "base/utf8.h"

enum { UNSEEN = 0, BYTE_ORDER_MARK = 0xFEFF, FULL_WIDTH_SHIFT = 0xFEE0 };

// What word processors and web pages put in place of a blank, a minus sign, or nothing.
static const struct {
  uint32_t first, last;
  char plain;
} look_alikes[] = {
    {0x00, 0x00, ' '},     {'\t', '\t', ' '},        {'\v', '\f', ' '},
    {0x1A, 0x1A, ' '},     {0xA0, 0xA0, ' '},        {0x2000, 0x200A, ' '},
    {0x202F, 0x202F, ' '}, {0x205F, 0x205F, ' '},    {0x3000, 0x3000, ' '},
    {0x2010, 0x2015, '-'}, {0x2212, 0x2212, '-'},    {0xFE63, 0xFE63, '-'},
    {'\n', '\n', '\n'},    {0x200B, 0x200F, UNSEEN}, {0x2060, 0x2063, UNSEEN},
    {'\r', '\r', '\n'},    {0xFE00, 0xFE0F, UNSEEN}, {BYTE_ORDER_MARK, BYTE_ORDER_MARK, UNSEEN},
};

static char plain(uint32_t c) {
  if (c > FULL_WIDTH_SHIFT + ' ' && c <= FULL_WIDTH_SHIFT + '~') c -= FULL_WIDTH_SHIFT;
  if (c >= ' ' && c <= '~') return (char)(c >= 'A' && c <= 'Z' ? c - 'A' + 'a' : c);
  for (int k = 0; k < COUNT_OF(look_alikes); k++)
    if (c >= look_alikes[k].first && c <= look_alikes[k].last) return look_alikes[k].plain;
  return FOREIGN_CHARACTER;
}

// The code unit of UTF-8, UTF-16 or UTF-32.
typedef struct {
  size_t bytes;
  bool is_big_endian;
} Unit;

static uint32_t unit_at(const char *bytes, Unit unit) {
  uint32_t value = 0;
  for (size_t k = 0; k < unit.bytes; k++)
    value = value << 8 | (unsigned char)bytes[unit.is_big_endian ? k : unit.bytes - 1 - k];
  return value;
}

// A wide text starts with a byte-order mark, or with a letter that its zeros give away.
static Unit unit_of(const char *bytes, size_t count) {
  static const Unit wide[] = {{4, false}, {4, true}, {2, false}, {2, true}};
  for (int k = 0; k < COUNT_OF(wide) && count >= wide[0].bytes; k++) {
    const uint32_t first = unit_at(bytes, wide[k]);
    if (first == BYTE_ORDER_MARK || (first > 0 && first < 0x80)) return wide[k];
  }
  return (Unit){.bytes = 1};
}

char *deck_text_from_bytes(const char *bytes, size_t count, Error *error) {
  char *text = memory_try_new(count + 1, 1, error), *end = text;
  const Unit unit = unit_of(bytes, count);
  uint32_t previous = 0;
  for (size_t at = 0; text && at + unit.bytes <= count;) {
    // A byte that is not UTF-8 stands for itself, as in Latin-1.
    uint32_t c = unit_at(bytes + at, unit);
    const size_t length = unit.bytes == 1 ? utf8_read(bytes + at, count - at, &c) : unit.bytes;
    at += length > 0 ? length : 1;
    if (plain(c) != UNSEEN && !(previous == '\r' && c == '\n')) *end++ = plain(c);
    previous = c;
  }
  return text;
}
