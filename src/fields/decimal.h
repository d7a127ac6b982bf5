// format_exactly(), fast enough for the millions of numbers in a dump.
#pragma once

#include "base/numbers.h"

// Writes the same text, with no zero after it, and returns its end. `text` has VALUE_BYTES of room.
char *put_exactly(char *text, double value);
