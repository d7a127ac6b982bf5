#include "deck/deck_reader.h"

#include <stdarg.h>
#include <stdio.h>

const char *const axis_keywords[AXES] = {"x_boundary", "y_boundary"};
const char *const side_keywords[AXES][ENDS] = {{"left_boundary", "right_boundary"},
                                               {"bottom_boundary", "top_boundary"}};

static void locate(const Reader *reader, int line, char text[MESSAGE_BYTES], const char *format,
                   va_list arguments) {
  const int length =
      line < 0 ? snprintf(text, MESSAGE_BYTES, "%s: ", line == FROM_SET ? "--set" : "--replicate")
               : snprintf(text, MESSAGE_BYTES, "%.400s:%d: ", reader->name, line);
  vsnprintf(text + length, (size_t)(MESSAGE_BYTES - length), format, arguments);
}

bool deck_refuse(const Reader *reader, int line, const char *format, ...) {
  char text[MESSAGE_BYTES];
  va_list arguments;
  va_start(arguments, format);
  locate(reader, line, text, format, arguments);
  va_end(arguments);
  return fail(reader->error, STATUS_REFUSED, "%s", text);
}

void deck_warn(const Reader *reader, int line, const char *format, ...) {
  char text[MESSAGE_BYTES];
  va_list arguments;
  va_start(arguments, format);
  locate(reader, line, text, format, arguments);
  va_end(arguments);
  note(reader->notes, NOTE_WARNING, "%s", text);
}

int deck_line_of(const Reader *reader, const char *name, int fallback) {
  const int line = reader->line_of[find_keyword(setting_keywords, name) - setting_keywords];
  return line ? line : fallback;
}

const char *keyword_of_side(const Reader *reader, Axis axis, int end) {
  const char *own = side_keywords[axis][end];
  return deck_line_of(reader, own, 0) ? own : axis_keywords[axis];
}

Side side_given(const Reader *reader, Axis axis, int end) {
  const Keyword *keyword = find_keyword(setting_keywords, keyword_of_side(reader, axis, end));
  return (Side)keyword_get(keyword, reader->settings);
}

unsigned state_bit(const char *name) {
  return 1U << (find_keyword(state_keywords, name) - state_keywords);
}

Word deck_take(Reader *reader) {
  reader->last = words_take(&reader->words);
  if (reader->is_override) reader->last.line = reader->override_line;
  return reader->last;
}
