#include "base/memory.h"

#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>

enum { HUGE_PAGE_BYTES = 2 << 20 };

// Stands before each bookkeeping array.
typedef union {
  size_t bytes;
  max_align_t alignment;
} Header;

static _Thread_local MemoryTable table;
static _Thread_local int64_t held[SPACE_COUNT][PURPOSE_COUNT];
static _Thread_local int64_t held_in_all;

void memory_count_allocation(Buffer buffer) {
  Usage *usage = &table.of[buffer.space][buffer.purpose];
  const int64_t now = held[buffer.space][buffer.purpose] += (int64_t)buffer.bytes;
  held_in_all += (int64_t)buffer.bytes;
  usage->allocations++;
  if (now > usage->peak_bytes) usage->peak_bytes = now;
  if (held_in_all > table.peak_bytes) table.peak_bytes = held_in_all;
}

void memory_count_release(Buffer buffer) {
  held[buffer.space][buffer.purpose] -= (int64_t)buffer.bytes;
  held_in_all -= (int64_t)buffer.bytes;
}

#ifdef CLOVER_SANITIZE
// AddressSanitizer guards the heap, but not mappings.
static void *map_pages(size_t bytes) {
  void *data = NULL;
  return posix_memalign(&data, 4096, bytes) == 0 ? memset(data, 0, bytes) : NULL;
}

static void unmap_pages(Buffer buffer) {
  free(buffer.data);
}
#else
static void *map_pages(size_t bytes) {
  void *data = mmap(NULL, bytes, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
  if (data == MAP_FAILED) return NULL;
#ifdef MADV_HUGEPAGE
  if (bytes >= HUGE_PAGE_BYTES) madvise(data, bytes, MADV_HUGEPAGE);
#endif
  return data;
}

static void unmap_pages(Buffer buffer) {
  munmap(buffer.data, buffer.bytes);
}
#endif

static void *out_of_memory(size_t bytes, Purpose purpose, Error *error) {
  fail(error, STATUS_SYSTEM, "out of memory: could not allocate %zu bytes for %s", bytes,
       purpose_name(purpose));
  return NULL;
}

Buffer memory_map(Purpose purpose, size_t bytes, Error *error) {
  const Buffer buffer = {map_pages(bytes), bytes, SPACE_HOST, purpose};
  if (buffer.data)
    memory_count_allocation(buffer);
  else
    out_of_memory(bytes, purpose, error);
  return buffer;
}

void memory_unmap(Buffer buffer) {
  if (!buffer.data) return;
  memory_count_release(buffer);
  unmap_pages(buffer);
}

static Buffer bookkeeping(size_t bytes) {
  return (Buffer){.bytes = bytes, .space = SPACE_HOST, .purpose = FOR_BOOKKEEPING};
}

void *memory_try_resize(void *array, size_t count, size_t size, Error *error) {
  Header *header = array ? (Header *)array - 1 : NULL;
  const size_t old_bytes = header ? header->bytes : 0;
  const size_t bytes = count * size;
  header = realloc(header, sizeof *header + bytes);
  if (!header) return out_of_memory(bytes, FOR_BOOKKEEPING, error);
  header->bytes = bytes;
  if (bytes > old_bytes) memset((char *)(header + 1) + old_bytes, 0, bytes - old_bytes);
  memory_count_release(bookkeeping(old_bytes));
  memory_count_allocation(bookkeeping(bytes));
  return header + 1;
}

void *memory_try_new(size_t count, size_t size, Error *error) {
  return memory_try_resize(NULL, count, size, error);
}

void memory_delete(void *array) {
  if (!array) return;
  Header *header = (Header *)array - 1;
  memory_count_release(bookkeeping(header->bytes));
  free(header);
}

MemoryTable memory_table(void) {
  return table;
}

const char *space_name(Space space) {
  static const char *const names[SPACE_COUNT] = {"host", "device", "pinned"};
  return names[space];
}

const char *purpose_name(Purpose purpose) {
  static const char *const names[PURPOSE_COUNT] = {"state",   "scratch", "halos",
                                                   "tracers", "output",  "bookkeeping"};
  return names[purpose];
}
