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

const char *frame_signature(const Settings *settings, char signature[SIGNATURE_BYTES]) {
  uint64_t hash = HASH_START;
  for (const Keyword *keyword = setting_keywords; keyword->name; keyword++)
    if (keyword->role == BINDS_RESTART)
      hash = hash_keyword(hash, keyword, keyword_get(keyword, settings));
  for (int k = 0; k < settings->state_count; k++)
    for (const Keyword *keyword = state_keywords; keyword->name; keyword++)
      hash = hash_keyword(hash, keyword, state_value(&settings->state[k], keyword));
  snprintf(signature, SIGNATURE_BYTES, SIGNATURE_START " %016" PRIx64, hash);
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

// A series is of one problem, so any frame tells. Those of release 0.2 have no signature.
bool series_can_continue(FrameKind kind, const Settings *settings) {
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
  return !found || memcmp(found, frame_signature(settings, signature), SIGNATURE_BYTES - 1) == 0;
}

static bool is_cut(FrameKind kind, const char *name, int step) {
  char start[START_BYTES];
  // With the series claimed, nobody is writing a partial one.
  snprintf(start, sizeof start, "%.*s", (int)partial_stem_length(name), name);
  return frame_step(kind, start) >= 0 ||
         (frame_step(kind, name) >= step && read_own_frame(kind, name, start));
}

bool series_cut(FrameKind kind, int step, Error *error) {
  DIR *folder = opendir(".");
  for (const struct dirent *entry; folder && (entry = readdir(folder));)
    if (is_cut(kind, entry->d_name, step) && unlink(entry->d_name) != 0 && errno != ENOENT)
      fail(error, STATUS_SYSTEM, "cannot remove an earlier run's %s: %s", entry->d_name,
           strerror(errno));
  if (folder) closedir(folder);
  return !failed(error);
}

bool series_claim(Claim *claim, FrameKind kind, Error *error) {
  return kind == PICTURE_FRAMES
             ? claim_take(claim, "clover.png", "pictures in this folder", error)
             : claim_take(claim, "clover.vtk", "VTK files in this folder", error);
}
