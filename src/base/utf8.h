// Reads UTF-8, in any locale.
#pragma once

#include <stddef.h>
#include <stdint.h>

// The bytes in the character that `text` starts with, or 0 if they are not valid UTF-8. It reads
// no more than `count` of them, and none after a NUL.
size_t utf8_read(const char *text, size_t count, uint32_t *character);
