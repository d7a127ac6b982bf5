// Allocation, counted by where the memory is and what it is for. Each thread has its own counts.
#pragma once

#include "base/error.h"

#include <stddef.h>
#include <stdint.h>

BEGIN_C_LINKAGE

typedef enum { SPACE_HOST, SPACE_DEVICE, SPACE_PINNED, SPACE_COUNT } Space;
typedef enum {
  FOR_STATE,
  FOR_SCRATCH,
  FOR_HALOS,
  FOR_TRACERS,
  FOR_OUTPUT,
  FOR_BOOKKEEPING,
  PURPOSE_COUNT
} Purpose;

// An allocation, with all that is needed to give it back.
typedef struct {
  void *data;
  size_t bytes;
  Space space;
  Purpose purpose;
} Buffer;

typedef struct {
  int64_t allocations;
  int64_t peak_bytes;
} Usage;

typedef struct {
  Usage of[SPACE_COUNT][PURPOSE_COUNT];
  int64_t peak_bytes;
} MemoryTable;

// Zeroed, page-aligned memory that is not yet touched, so the first thread to write a page places
// it. `data` is NULL on failure.
Buffer memory_map(Purpose purpose, size_t bytes, Error *error);
void memory_unmap(Buffer buffer);

// A zeroed array for bookkeeping, or NULL with the cause in `error`.
void *memory_try_new(size_t count, size_t size, Error *error);
// Changes the length of such an array, or of NULL. New items are zero. On failure the array stands.
void *memory_try_resize(void *array, size_t count, size_t size, Error *error);
void memory_delete(void *array);

// For memory that a back end gets elsewhere.
void memory_count_allocation(Buffer buffer);
void memory_count_release(Buffer buffer);

MemoryTable memory_table(void);
const char *space_name(Space space);
const char *purpose_name(Purpose purpose);

END_C_LINKAGE
