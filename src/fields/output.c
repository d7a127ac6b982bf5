#include "fields/output.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>
#include <sys/xattr.h>
#include <unistd.h>

#define PARTIAL ".partial"
#define ACL "system.posix_acl_access"

// With stdio's usual 4 KiB, the system's calls take longer than all else in a large file.
enum { BUFFER_BYTES = 256 << 10, TOKEN_DIGITS = 8 };

bool cannot_write(const char *path, Error *error) {
  return fail(error, STATUS_SYSTEM, "cannot write %s: %s", path, strerror(errno));
}

bool not_a_plain_file(const char *path, Error *error) {
  return fail(error, STATUS_SYSTEM, "cannot write %s: it is not a plain file", path);
}

size_t partial_stem_length(const char *name) {
  for (const char *dot = name; (dot = strchr(dot, '.')); dot++)
    if (strspn(dot + 1, "0123456789abcdef") == TOKEN_DIGITS &&
        strcmp(dot + 1 + TOKEN_DIGITS, PARTIAL) == 0)
      return (size_t)(dot - name);
  return 0;
}

void remove_partials(const char *path) {
  char name[PATH_BYTES], stem[STEM_BYTES];
  const size_t length = strlen(stem_of(path, stem));
  DIR *folder = opendir(folder_of(path, name));
  for (const struct dirent *entry; folder && (entry = readdir(folder));)
    if (partial_stem_length(entry->d_name) == length && memcmp(entry->d_name, stem, length) == 0)
      unlinkat(dirfd(folder), entry->d_name, 0);
  if (folder) closedir(folder);
}

// rmdir() cannot remove a file. But first it makes the checks that rename() will, such as a sticky
// folder's, and it says ENOTDIR only if they pass.
bool can_replace(const char *path, struct stat *status) {
  if (lstat(path, status) != 0) return errno == ENOENT;
  errno = EISDIR;
  return !S_ISDIR(status->st_mode) && (S_ISLNK(status->st_mode) || access(path, W_OK) == 0) &&
         rmdir(path) != 0 && errno == ENOTDIR;
}

static bool find_target(Output *output, Error *error) {
  snprintf(output->target, PATH_BYTES, "%s", output->path);
  if ((!output->is_in_series && !follow_links(output->path, output->target)) ||
      !can_replace(output->target, &output->replaced))
    return cannot_write(output->path, error);
  const ssize_t bytes = lgetxattr(output->target, ACL, output->acl, sizeof output->acl);
  if (bytes >= 0 || errno != ENOENT) output->acl_bytes = bytes;
  return true;
}

// Only root can keep another's ownership. If the group cannot be kept either, the new group gets no
// more than everyone had.
static void inherit_access(const Output *output, int file) {
  const struct stat *old = &output->replaced;
  const bool has_group =
      fchown(file, old->st_uid, old->st_gid) == 0 || fchown(file, (uid_t)-1, old->st_gid) == 0;
  fchmod(file, old->st_mode & (has_group ? 0777 : 0707 | (old->st_mode & 07) << 3));
  if (has_group && output->acl_bytes > 0)
    fsetxattr(file, ACL, output->acl, (size_t)output->acl_bytes, 0);
}

// A file that the shell has made standard output or error is written through that same opening.
// Another would have a position of its own, and the two would write over each other.
static bool open_stream(Output *output, Error *error) {
  if (output->is_durable) return not_a_plain_file(output->path, error);
  const int standard = is_open_as(output->path, STDOUT_FILENO) ? STDOUT_FILENO : STDERR_FILENO;
  output->stream = is_open_as(output->path, standard) && lseek(standard, 0, SEEK_CUR) >= 0
                       ? fdopen(fcntl(standard, F_DUPFD_CLOEXEC, 0), "w")
                       : fopen(output->path, "ae");
  return output->stream || cannot_write(output->path, error);
}

bool output_reserve(Output *output, Error *error) {
  if (!output->path) return true;
  if (is_stream(output->path)) return open_stream(output, error);
  if (!find_target(output, error) ||
      !claim_take(&output->claim, output->target, output->path, error))
    return false;
  remove_partials(output->target);
  const bool ok = output_begin(output, error);
  output_abandon(output);
  return ok;
}

void output_release(Output *output) {
  output_abandon(output);
  claim_release(&output->claim);
}

bool output_withdraw(Output *output, Error *error) {
  if (!output->path || is_stream(output->path)) return true;
  return find_target(output, error) &&
         (unlink(output->target) == 0 || errno == ENOENT || cannot_write(output->path, error));
}

// Its name is random, so that even without locks two runs never write one file.
static int create_partial(Output *output) {
  uint32_t token;
  char stem[STEM_BYTES];
  if (getentropy(&token, sizeof token) != 0) return -1;
  snprintf(output->partial, PATH_BYTES, "%.*s%s.%08" PRIx32 PARTIAL,
           (int)folder_length(output->target), output->target, stem_of(output->target, stem),
           token);
  const mode_t mode = S_ISREG(output->replaced.st_mode) ? 0600 : 0666; // until inherit_access()
  const int file = open(output->partial, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, mode);
  if (file < 0) output->partial[0] = '\0';
  return file;
}

bool output_begin(Output *output, Error *error) {
  if (!output->path || output->stream) return true;
  if (is_stream(output->path)) return open_stream(output, error);
  if (!find_target(output, error)) return false;
  const int file = create_partial(output);
  if (file < 0) return cannot_write(output->path, error);
  output->stream = fdopen(file, "w");
  output->buffer = malloc(BUFFER_BYTES);
  if (output->stream && setvbuf(output->stream, output->buffer, _IOFBF, BUFFER_BYTES) == 0)
    return true;
  cannot_write(output->path, error);
  if (!output->stream) close(file);
  output_abandon(output);
  return false;
}

bool output_flush(Output *output, Error *error) {
  if (!output->stream) return true;
  errno = EIO; // stands if the failure was an earlier write's, and its cause is gone
  return (fflush(output->stream) == 0 && !ferror(output->stream)) ||
         cannot_write(output->path, error);
}

bool output_close(Output *output, Error *error) {
  if (!output->stream) return true;
  const int file = fileno(output->stream);
  if (output->partial[0] && S_ISREG(output->replaced.st_mode)) inherit_access(output, file);
  const bool flushed = output_flush(output, error) && (!output->is_durable || fsync(file) == 0 ||
                                                       cannot_write(output->path, error));
  const bool closed = fclose(output->stream) == 0 || cannot_write(output->path, error);
  output->stream = NULL;
  if (!flushed || !closed) output_abandon(output);
  return flushed && closed;
}

// Some file systems cannot sync a folder. There a crash may bring back the old file, still whole.
static void sync_folder_of(const char *path) {
  char name[PATH_BYTES];
  const int folder = open(folder_of(path, name), O_RDONLY | O_CLOEXEC);
  if (folder < 0) return;
  fsync(folder);
  close(folder);
}

bool output_finish(Output *output, Error *error) {
  const bool ok = output_close(output, error) &&
                  (!output->partial[0] || rename(output->partial, output->target) == 0 ||
                   cannot_write(output->path, error));
  if (ok) output->partial[0] = '\0';
  if (ok && output->is_durable) sync_folder_of(output->target);
  output_abandon(output);
  return ok;
}

void output_abandon(Output *output) {
  if (output->stream) fclose(output->stream);
  if (output->partial[0]) unlink(output->partial);
  free(output->buffer);
  output->stream = NULL;
  output->buffer = NULL;
  output->partial[0] = '\0';
}

bool read_start(const char *path, char *start, size_t size) {
  memset(start, 0, size);
  const int file = open(path, O_RDONLY | O_NOFOLLOW | O_NONBLOCK | O_CLOEXEC);
  if (file < 0) return false;
  const bool is_read = pread(file, start, size - 1, 0) >= 0; // a pipe refuses, and loses nothing
  close(file);
  return is_read;
}
