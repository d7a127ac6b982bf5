// A deck's bytes, made into plain text: printable ASCII in lower case, with '\n' ending lines. Give
// the text to memory_delete(). It is NULL on failure.
#pragma once

#include "base/error.h"

#include <stddef.h>

// Stands in the text for each character that the grammar does not know. Only a comment may have it.
enum { FOREIGN_CHARACTER = 0x7F };

char *deck_text_from_bytes(const char *bytes, size_t count, Error *error);
