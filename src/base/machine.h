// What this process can learn about the machine that it runs on.
#pragma once

#include <sched.h>
#include <stdbool.h>
#include <stddef.h>

// A core here is a hardware thread. Linux refuses a set too small for all that it could have.
enum { MAX_CORES = 4 * CPU_SETSIZE };

typedef struct {
  cpu_set_t bits[MAX_CORES / CPU_SETSIZE];
} CoreSet;

// The cores that the calling thread may run on, and those of the process that started this one.
CoreSet machine_thread_cores(void);
CoreSet machine_parent_cores(void);

int core_count(const CoreSet *cores);
bool cores_include(const CoreSet *cores, int core);
bool cores_overlap(const CoreSet *a, const CoreSet *b);
void cores_add(CoreSet *cores, int core);
void cores_merge(CoreSet *cores, const CoreSet *more);
// As taskset takes them, such as "0-3,8". A list that is too long ends in "...".
void cores_list(const CoreSet *cores, char *text, size_t size);

// The cores' worth of time that this process's cgroup may use, or infinity.
double machine_cpu_quota(void);

enum { HOST_NAME_BYTES = 256 };
void machine_host_name(char *name, size_t size);
void machine_cpu_name(char *name, size_t size);

// A bound on memory, and what sets it.
typedef struct {
  double bytes;
  const char *source;
} MemoryBound;

// For all the processes of this job on the node together, and for this process alone.
MemoryBound machine_node_memory(void);
MemoryBound machine_process_memory(void);
