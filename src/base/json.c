#include "base/json.h"

#include "base/numbers.h"
#include "base/utf8.h"

#include <inttypes.h>
#include <math.h>

enum { REPLACEMENT_CHARACTER = 0xFFFD };

static void write_quoted(FILE *stream, const char *text) {
  fputc('"', stream);
  while (*text) {
    uint32_t character;
    const size_t length = utf8_read(text, SIZE_MAX, &character);
    if (length == 0 || character < ' ')
      fprintf(stream, "\\u%04x", length == 0 ? REPLACEMENT_CHARACTER : character);
    else if (*text == '"' || *text == '\\')
      fprintf(stream, "\\%c", *text);
    else
      fwrite(text, 1, length, stream);
    text += length ? length : 1;
  }
  fputc('"', stream);
}

static void start_member(Json *json, const char *key) {
  if (json->depth > 0)
    fprintf(json->stream, "%s\n%*s", json->has_members ? "," : "", 2 * json->depth, "");
  json->has_members = true;
  if (!key) return;
  write_quoted(json->stream, key);
  fputs(": ", json->stream);
}

static void write_literal(Json *json, const char *key, const char *text) {
  start_member(json, key);
  fputs(text, json->stream);
}

void json_open(Json *json, const char *key, char bracket) {
  start_member(json, key);
  fputc(bracket, json->stream);
  json->depth++;
  json->has_members = false;
}

void json_close(Json *json, char bracket) {
  json->depth--;
  if (json->has_members) fprintf(json->stream, "\n%*s", 2 * json->depth, "");
  fprintf(json->stream, "%c%s", bracket, json->depth == 0 ? "\n" : "");
  json->has_members = true;
}

void json_null(Json *json, const char *key) {
  write_literal(json, key, "null");
}

void json_string(Json *json, const char *key, const char *text) {
  write_literal(json, key, text ? "" : "null");
  if (text) write_quoted(json->stream, text);
}

void json_real(Json *json, const char *key, double value) {
  char text[32] = "null";
  if (isfinite(value)) format_exactly(value, text, sizeof text);
  write_literal(json, key, text);
}

void json_whole(Json *json, const char *key, int64_t value) {
  start_member(json, key);
  fprintf(json->stream, "%" PRId64, value);
}

void json_bool(Json *json, const char *key, bool value) {
  write_literal(json, key, value ? "true" : "false");
}
