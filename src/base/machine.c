#include "base/machine.h"

#include "base/portable.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>
#include <unistd.h>

enum { LINE_BYTES = 4096 };

CoreSet machine_thread_cores(void) {
  CoreSet cores = {0};
  if (sched_getaffinity(0, sizeof cores, cores.bits) == 0) return cores;
  const long online = sysconf(_SC_NPROCESSORS_ONLN);
  for (int core = 0; core < online; core++) cores_add(&cores, core);
  return cores;
}

CoreSet machine_parent_cores(void) {
  CoreSet cores = {0};
  return sched_getaffinity(getppid(), sizeof cores, cores.bits) == 0 ? cores
                                                                     : machine_thread_cores();
}

int core_count(const CoreSet *cores) {
  return CPU_COUNT_S(sizeof *cores, cores->bits);
}

bool cores_include(const CoreSet *cores, int core) {
  return CPU_ISSET_S((size_t)core, sizeof *cores, cores->bits);
}

bool cores_overlap(const CoreSet *a, const CoreSet *b) {
  CoreSet both;
  CPU_AND_S(sizeof both, both.bits, a->bits, b->bits);
  return core_count(&both) > 0;
}

void cores_add(CoreSet *cores, int core) {
  CPU_SET_S((size_t)core, sizeof *cores, cores->bits);
}

void cores_merge(CoreSet *cores, const CoreSet *more) {
  CPU_OR_S(sizeof *cores, cores->bits, cores->bits, more->bits);
}

void cores_list(const CoreSet *cores, char *text, size_t size) {
  size_t used = 0;
  text[0] = '\0';
  for (int first = 0, last; first < MAX_CORES && used < size; first = last + 1) {
    last = first;
    if (!cores_include(cores, first)) continue;
    while (cores_include(cores, last + 1)) last++;
    used += (size_t)snprintf(text + used, size - used, last > first ? "%s%d-%d" : "%s%d",
                             used ? "," : "", first, last);
  }
  if (used >= size) memcpy(text + size - sizeof "...", "...", sizeof "...");
}

void machine_host_name(char *name, size_t size) {
  if (gethostname(name, size) != 0) snprintf(name, size, "unknown");
  name[size - 1] = '\0';
}

// Copies what follows `key` on the first line of the file that has it.
static bool read_after(const char *path, const char *key, char *value, size_t size) {
  FILE *file = fopen(path, "r");
  if (!file) return false;
  char line[LINE_BYTES];
  const char *found = NULL;
  while (!found && fgets(line, sizeof line, file)) found = strstr(line, key);
  fclose(file);
  if (!found) return false;
  found += strlen(key);
  found += strspn(found, " \t:");
  snprintf(value, size, "%.*s", (int)strcspn(found, "\n"), found);
  return true;
}

void machine_cpu_name(char *name, size_t size) {
  if (!read_after("/proc/cpuinfo", "model name", name, size)) snprintf(name, size, "unknown CPU");
}

static void tighten(MemoryBound *bound, double bytes, const char *source) {
  if (bytes > 0 && bytes < bound->bytes) *bound = (MemoryBound){bytes, source};
}

typedef enum { FIRST_WORD, SECOND_WORD } WordInFile;

// A number from a cgroup's file, or 0. No limit is spelt "max" or -1.
static double number_in(const char *folder, const char *file, WordInFile word) {
  char path[3 * LINE_BYTES], text[64];
  snprintf(path, sizeof path, "%s/%s", folder, file);
  if (!read_after(path, "", text, sizeof text)) return 0;
  return strtod(text + (word == SECOND_WORD ? strcspn(text, " ") : 0), NULL);
}

static double memory_limit_v1(const char *folder) {
  return number_in(folder, "memory.limit_in_bytes", FIRST_WORD);
}
static double memory_limit_v2(const char *folder) {
  return number_in(folder, "memory.max", FIRST_WORD);
}
static double cpu_quota_v1(const char *folder) {
  const double period = number_in(folder, "cpu.cfs_period_us", FIRST_WORD);
  return period > 0 ? number_in(folder, "cpu.cfs_quota_us", FIRST_WORD) / period : 0;
}
static double cpu_quota_v2(const char *folder) {
  const double period = number_in(folder, "cpu.max", SECOND_WORD);
  return period > 0 ? number_in(folder, "cpu.max", FIRST_WORD) / period : 0;
}

// A limit on any enclosing group binds too. `key` finds the group in /proc/self/cgroup.
static double cgroup_limit(const char *key, const char *mount, double (*limit_in)(const char *)) {
  double least = INFINITY;
  char group[LINE_BYTES];
  if (!read_after("/proc/self/cgroup", key, group, sizeof group)) return least;
  for (char *end = group + strlen(group); end; end = strrchr(group, '/')) {
    char folder[2 * LINE_BYTES];
    *end = '\0';
    snprintf(folder, sizeof folder, "%s%s", mount, group);
    const double limit = limit_in(folder);
    if (limit > 0) least = fmin(least, limit);
  }
  return least;
}

double machine_cpu_quota(void) {
  // Version 1 often mounts this controller together with cpuacct.
  static const char *const v1_keys[] = {":cpu:", ":cpu,cpuacct:", ":cpuacct,cpu:"};
  double quota = cgroup_limit("0::", "/sys/fs/cgroup", cpu_quota_v2);
  for (int k = 0; k < COUNT_OF(v1_keys); k++)
    quota = fmin(quota, cgroup_limit(v1_keys[k], "/sys/fs/cgroup/cpu", cpu_quota_v1));
  return quota;
}

MemoryBound machine_node_memory(void) {
  MemoryBound bound = {INFINITY, "no limit"};
  tighten(&bound, (double)sysconf(_SC_PHYS_PAGES) * (double)sysconf(_SC_PAGESIZE),
          "physical memory");
  tighten(&bound,
          fmin(cgroup_limit("0::", "/sys/fs/cgroup", memory_limit_v2),
               cgroup_limit(":memory:", "/sys/fs/cgroup/memory", memory_limit_v1)),
          "the cgroup's limit");
  return bound;
}

MemoryBound machine_process_memory(void) {
  static const struct {
    int resource;
    const char *name, *in_use;
  } limits[] = {{RLIMIT_AS, "ulimit -v", "VmSize"}, {RLIMIT_DATA, "ulimit -d", "VmData"}};
  MemoryBound bound = {INFINITY, "no limit"};
  for (int k = 0; k < COUNT_OF(limits); k++) {
    struct rlimit limit;
    char kibibytes[64] = "0";
    if (getrlimit(limits[k].resource, &limit) != 0 || limit.rlim_cur == RLIM_INFINITY) continue;
    read_after("/proc/self/status", limits[k].in_use, kibibytes, sizeof kibibytes);
    tighten(&bound, (double)limit.rlim_cur - 1024 * strtod(kibibytes, NULL), limits[k].name);
  }
  return bound;
}
