#include "fields/series.h"

#include "base/hash.h"
#include "fields/output.h"

#include <dirent.h>
#include <errno.h>
#include <inttypes.h>
#include <limits.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

const char *frame_name(FrameKind kind, int rank, int step, char name[FRAME_NAME_BYTES]) {
  if (kind == PICTURE_FRAMES)
    snprintf(name, FRAME_NAME_BYTES, "clover.%05d.png", step);
  else
    snprintf(name, FRAME_NAME_BYTES, "%s.%05d.00001.%05d.vtk",
             kind == GRID_FRAMES ? "clover" : "tracers", rank, step);
  return name;
}

// The number after a name's nth dot, or 0.
static int number_after(const char *name, int dots) {
  for (int k = 0; k < dots && name; k++) name = strchr(name + (k > 0), '.');
  const long number = name ? strtol(name + 1, NULL, 10) : 0;
  return number > 0 && number <= INT_MAX ? (int)number : 0;
}

int frame_step(FrameKind kind, const char *name) {
  char exact[FRAME_NAME_BYTES];
  const int step = number_after(name, kind == PICTURE_FRAMES ? 1 : 3);
  return strcmp(name, frame_name(kind, number_after(name, 1), step, exact)) == 0 ? step : -1;
}

// A keyword at its default adds nothing, so a later release's keywords change no signature.
static uint64_t hash_keyword(uint64_t hash, const Keyword *keyword, double value) {
  if (is_same_value(value, keyword->default_value)) return hash;
  return hash_bytes(hash_bytes(hash, keyword->name, strlen(keyword->name)), &value, sizeof value);
}

const char *frame_signature(const Settings *settings, uint64_t lineage,
                            char signature[SIGNATURE_BYTES]) {
  uint64_t hash = HASH_START;
  for (const Keyword *keyword = setting_keywords; keyword->name; keyword++)
    if (keyword->role == BINDS_RESTART)
      hash = hash_keyword(hash, keyword, keyword_get(keyword, settings));
  for (int k = 0; k < settings->state_count; k++)
    for (const Keyword *keyword = state_keywords; keyword->name; keyword++)
      hash = hash_keyword(hash, keyword, state_value(&settings->state[k], keyword));
  snprintf(signature, SIGNATURE_BYTES, SIGNATURE_START " %016" PRIx64, hash ^ lineage);
  return signature;
}

// Enough to pass a picture's palette.
enum { START_BYTES = 1280 };

// Whether this program wrote the file.
static bool read_own_frame(FrameKind kind, const char *name, char start[START_BYTES]) {
  static const char title[] = VTK_START SIGNATURE_START, key[] = "tEXtDescription";
  if (!read_start(name, start, START_BYTES)) return false;
  if (kind != PICTURE_FRAMES) return strncmp(start, title, strlen(title)) == 0;
  const char *text = memmem(start, START_BYTES - 1, key, sizeof key);
  return text && strstr(text + sizeof key, " from ") && strstr(text + sizeof key, " at time ");
}

// A series is of one history, so any frame tells. Those of release 0.2 have no signature.
bool series_can_continue(FrameKind kind, const Settings *settings, uint64_t lineage) {
  char start[START_BYTES], signature[SIGNATURE_BYTES];
  const char *found = NULL;
  DIR *folder = opendir(".");
  for (const struct dirent *entry; folder && (entry = readdir(folder));) {
    if (frame_step(kind, entry->d_name) < 0 || !read_own_frame(kind, entry->d_name, start))
      continue;
    found =
        memmem(start, START_BYTES - SIGNATURE_BYTES, SIGNATURE_START " ", sizeof SIGNATURE_START);
    break;
  }
  if (folder) closedir(folder);
  return !found ||
         memcmp(found, frame_signature(settings, lineage, signature), SIGNATURE_BYTES - 1) == 0;
}

// By its name alone. With the series claimed, nobody is writing a partial one.
static bool is_cut(FrameKind kind, const char *name, int step) {
  char whole[FRAME_NAME_BYTES];
  snprintf(whole, sizeof whole, "%.*s", (int)partial_stem_length(name), name);
  return frame_step(kind, whole) >= 0 || frame_step(kind, name) >= step;
}

static void cut_frame(FrameKind kind, const char *name, bool is_trial, Error *error) {
  char start[START_BYTES];
  if (is_trial && can_replace(name, &(struct stat){0})) return;
  const int cause = errno;
  if (partial_stem_length(name) == 0 && !read_own_frame(kind, name, start)) return;
  if (is_trial || (unlink(name) != 0 && errno != ENOENT))
    fail(error, STATUS_SYSTEM, "cannot remove an earlier run's %s: %s", name,
         strerror(is_trial ? cause : errno));
}

// Rank 0 reads the folder. A frame falls to the rank that wrote it, if this run has as many.
bool series_cut(FrameKind kind, int step, bool is_trial, Comm *comm, Error *error) {
  enum { AT_ONCE = 512 };
  char names[AT_ONCE][64] = {""};
  const Place place = comm_place(comm);
  DIR *folder = place.rank == 0 ? opendir(".") : NULL;
  for (int count = AT_ONCE; count == AT_ONCE;) {
    count = 0;
    for (const struct dirent *entry; folder && count < AT_ONCE && (entry = readdir(folder));)
      if (is_cut(kind, entry->d_name, step))
        snprintf(names[count++], sizeof *names, "%.63s", entry->d_name);
    comm_broadcast(comm, &count, sizeof count, 0);
    comm_broadcast(comm, names, (size_t)count * sizeof *names, 0);
    for (int k = 0; k < count && !failed(error); k++)
      if ((kind == PICTURE_FRAMES ? 0 : number_after(names[k], 1)) % place.size == place.rank)
        cut_frame(kind, names[k], is_trial, error);
  }
  if (folder) closedir(folder);
  return comm_agree(comm, error);
}
