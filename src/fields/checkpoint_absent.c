// For a build without HDF5.
#include "fields/checkpoint.h"

const char *checkpoint_library(void) {
  return NULL;
}

void checkpoint_start_library(void) {}

void checkpoint_as_guest(void (*work)(void *context), void *context) {
  work(context);
}

bool checkpoint_write(Output *file, const Snapshot *snapshot, uint64_t digest, Comm *comm,
                      Error *error) {
  (void)snapshot, (void)digest, (void)comm;
  return fail(error, STATUS_SYSTEM, "cannot write %s: this build has no HDF5", file->path);
}

bool checkpoint_read_tracers(const char *path, const TracerColumns *tracers, int64_t first,
                             Error *error) {
  (void)tracers, (void)first;
  return checkpoint_read(path, NULL, NULL, NULL, error);
}

// NOLINTNEXTLINE(readability-non-const-parameter)
bool checkpoint_read_scheme(const char *path, SchemeName *scheme) {
  (void)path, (void)scheme;
  return false;
}

char *checkpoint_read_deck(const char *path, Error *error) {
  checkpoint_read(path, NULL, NULL, NULL, error);
  return NULL;
}

bool checkpoint_try(Output *file, const Settings *settings, Comm *comm, Error *error) {
  (void)settings;
  return checkpoint_write(file, NULL, 0, comm, error);
}

// NOLINTNEXTLINE(readability-non-const-parameter)
bool checkpoint_read(const char *path, Snapshot *snapshot, uint64_t *digest, Comm *comm,
                     Error *error) {
  (void)snapshot, (void)digest, (void)comm;
  return fail(error, STATUS_REFUSED, "cannot restart from %s: this build has no HDF5", path);
}
