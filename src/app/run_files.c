#include "app/run_files.h"

#include "base/fatal.h"
#include "fields/image.h"
#include "fields/paths.h"
#include "fields/vtk.h"

#include <dirent.h>
#include <fnmatch.h>
#include <limits.h>
#include <link.h>
#include <sys/stat.h>

// The one input that may be replaced is the checkpoint that is RESUMED, by the one that is SAVED.
typedef enum { READ, RESUMED, WRITTEN, SAVED } Use;

// Where a path leads: to a file, or to a name in a folder if there is no file yet.
typedef struct {
  dev_t device;
  ino_t inode;
  char name[NAME_MAX + 1];
} Spot;

typedef struct {
  const char *path, *role;
  Use use;
  Spot spot;
} RunFile;

typedef struct {
  RunFile *file;
  int count;
  Error *error;
} RunFiles;

// False for a device such as /dev/null, which may be shared, and for a path that leads nowhere.
static bool find_spot(const char *path, Spot *spot) {
  struct stat status;
  char target[PATH_BYTES], folder[PATH_BYTES];
  *spot = (Spot){0};
  if (stat(path, &status) != 0) {
    if (!follow_links(path, target) || stat(folder_of(target, folder), &status) != 0) return false;
    snprintf(spot->name, sizeof spot->name, "%.255s", target + folder_length(target));
  }
  spot->device = status.st_dev;
  spot->inode = status.st_ino;
  return S_ISREG(status.st_mode) || S_ISDIR(status.st_mode);
}

static bool is_same_spot(const Spot *a, const Spot *b) {
  return a->device == b->device && a->inode == b->inode && strcmp(a->name, b->name) == 0;
}

// The inputs are listed first.
static void check_against_listed(const RunFiles *files, const RunFile *output) {
  for (const RunFile *other = files->file; other < files->file + files->count; other++)
    if (is_same_spot(&output->spot, &other->spot) &&
        !(output->use == SAVED && other->use == RESUMED))
      fail(files->error, STATUS_REFUSED, "the output %s would overwrite %s, %s", output->path,
           other->role, other->path);
}

static void add(RunFiles *files, Use use, const char *path, const char *role) {
  RunFile file = {.path = path, .role = role, .use = use};
  if (!path || !find_spot(path, &file.spot)) return;
  if (use >= WRITTEN) check_against_listed(files, &file);
  files->file = memory_resize(files->file, (size_t)files->count + 1, sizeof file);
  files->file[files->count++] = file;
}

// The loader knows where it found a tool's library, which may have been named without its folder.
static int add_loaded(struct dl_phdr_info *object, size_t size, void *files) {
  (void)size;
  if (object->dlpi_name[0]) add(files, READ, object->dlpi_name, "a library that the run uses");
  return 0;
}

static void check_numbered_name(const RunFiles *files, const char *pattern, const char *name) {
  RunFile file = {.path = name, .use = WRITTEN};
  if (fnmatch(pattern, name, 0) == 0 && find_spot(name, &file.spot))
    check_against_listed(files, &file);
}

// A folder may hold millions of frames, and its listing alone clears nearly all of them.
static bool may_be_listed(const RunFiles *files, const struct dirent *entry) {
  for (int k = 0; k < files->count; k++)
    if (files->file[k].spot.inode == entry->d_ino) return true;
  return entry->d_type == DT_LNK;
}

// The steps are not known yet, so every name that fits the pattern counts: those that the current
// folder has, and those that a listed output will add.
static void check_numbered(const RunFiles *files, const char *pattern) {
  char target[PATH_BYTES];
  for (int k = 0; k < files->count; k++)
    if (follow_links(files->file[k].path, target))
      check_numbered_name(files, pattern, target + folder_length(target));
  DIR *folder = opendir(".");
  for (const struct dirent *entry; folder && (entry = readdir(folder));)
    if (may_be_listed(files, entry)) check_numbered_name(files, pattern, entry->d_name);
  if (folder) closedir(folder);
}

bool check_run_files(const Job *job, const char *const *dumped, Error *error) {
  const Options *options = &job->options;
  RunFiles files = {.error = error};
  add(&files, READ, job->deck_path, "the deck");
  add(&files, READ, options->expect, "the report that is expected");
  add(&files, RESUMED, options->restart, "the checkpoint to restart from");
  add(&files, READ, "/proc/self/exe", "this program");
  dl_iterate_phdr(add_loaded, &files);

  add(&files, SAVED, job_checkpoint_path(job), "the checkpoint");
  add(&files, WRITTEN, options->log, "the log");
  add(&files, WRITTEN, options->json, "the report");
  add(&files, WRITTEN, options->trace, "the trace");
  add(&files, WRITTEN, options->dump, "the dump's folder");
  for (; *dumped; dumped++) add(&files, WRITTEN, *dumped, "the dump");
  if (is_ever_due(job->settings.visit)) {
    for (const char *const *index = vtk_index_names(&job->settings); *index; index++)
      add(&files, WRITTEN, *index, "an index of the VTK files");
    check_numbered(&files, VTK_NAMES);
    if (has_tracers(&job->settings)) check_numbered(&files, VTK_TRACER_NAMES);
  }
  if (is_ever_due(job->settings.image)) check_numbered(&files, IMAGE_NAMES);
  memory_delete(files.file);
  return !failed(error);
}
