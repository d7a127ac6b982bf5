// Rank 0 alone makes, or checks, the file's small part. Then all ranks move their own pieces of the
// arrays together. So most failures are met on one rank, and leave no other waiting.
#include "fields/checkpoint.h"

#include "base/memory.h"
#include "fields/checkpoint_header_hdf5.h"
#include "fields/checkpoint_tracers_hdf5.h"

#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

const char *checkpoint_library(void) {
  return "HDF5 " TEXT_OF(H5_VERS_MAJOR) "." TEXT_OF(H5_VERS_MINOR) "." TEXT_OF(H5_VERS_RELEASE);
}

// HDF5's clean-up crashes on a file that a full disk kept it from closing. Started like this, it
// runs that neither at exit nor in MPI_Finalize.
void checkpoint_start_library(void) {
  H5dont_atexit();
  H5open();
  H5Eset_auto2(H5E_DEFAULT, NULL, NULL);
}

void checkpoint_as_guest(void (*work)(void *context), void *context) {
  H5E_BEGIN_TRY work(context);
  H5E_END_TRY
}

// With `comm` NULL, for this rank alone.
static hid_t file_access(const Comm *comm) {
  const hid_t list = H5Pcreate(H5P_FILE_ACCESS);
  // From this version of the format on, its metadata has checksums.
  H5Pset_libver_bounds(list, H5F_LIBVER_V18, H5F_LIBVER_V18);
#if H5_VERSION_GE(1, 12, 1) || (H5_VERS_MINOR == 10 && H5_VERS_RELEASE >= 7)
  // Many cluster file systems have no locks, and a finished file is never written again.
  H5Pset_file_locking(list, false, true);
#endif
#ifdef H5_HAVE_PARALLEL
  if (comm) H5Pset_fapl_mpio(list, *(const MPI_Comm *)comm_handle(comm), MPI_INFO_NULL);
#else
  (void)comm;
#endif
  return list;
}

// HDF5 refuses a file that the library's host has open with other properties, such as its locking.
// Through another driver it does not know the file for the same.
static hid_t reading_access(void) {
  const hid_t list = file_access(NULL);
  H5Pset_fapl_stdio(list);
  return list;
}

static hid_t open_file(const char *path, unsigned mode, const Comm *comm) {
  const hid_t list = mode == H5F_ACC_RDONLY && !comm ? reading_access() : file_access(comm);
  const hid_t file = H5Fopen(path, mode, list);
  H5Pclose(list);
  return file;
}

static hid_t space_of(Box box) {
  const hsize_t size[] = {(hsize_t)box_length(box, Y), (hsize_t)box_length(box, X)};
  return H5Screate_simple(2, size, NULL);
}

// The dataspace of `whole`, with `part` selected.
static hid_t selection(Box whole, Box part) {
  const hid_t space = space_of(whole);
  const hsize_t start[] = {(hsize_t)part.lo[Y] - (hsize_t)whole.lo[Y],
                           (hsize_t)part.lo[X] - (hsize_t)whole.lo[X]};
  const hsize_t size[] = {(hsize_t)box_length(part, Y), (hsize_t)box_length(part, X)};
  H5Sselect_hyperslab(space, H5S_SELECT_SET, start, NULL, size, NULL);
  return space;
}

static bool transfer_field(hid_t file, const Snapshot *snapshot, Field field, bool is_writing,
                           hid_t how) {
  const Chunk *chunk = &snapshot->chunk;
  // A node that two ranks share is written by one, and read by both.
  const Box own = is_writing ? unshared_box(field, chunk->cells, chunk->domain)
                             : field_box(field, chunk->cells);
  const hid_t dataset = H5Dopen2(file, field_name(field), H5P_DEFAULT);
  const hid_t in_memory = selection(chunk_stored_box(chunk), own),
              in_file = selection(field_box(field, chunk->domain), own);
  double *values = snapshot->field[field] - chunk_field_origin(chunk);
  const herr_t status = is_writing
                            ? H5Dwrite(dataset, H5T_NATIVE_DOUBLE, in_memory, in_file, how, values)
                            : H5Dread(dataset, H5T_NATIVE_DOUBLE, in_memory, in_file, how, values);
  H5Sclose(in_memory);
  H5Sclose(in_file);
  return H5Dclose(dataset) >= 0 && status >= 0;
}

// Each rank's come after those of the ranks before it.
static bool write_tracers(hid_t file, const Snapshot *snapshot, int rank, hid_t how) {
  if (snapshot->census.count == 0) return true;
  int64_t first = 0;
  for (int earlier = 0; earlier < rank; earlier++) first += snapshot->tracers_by_rank[earlier];
  return transfer_tracers(file, &snapshot->tracers, first, true, how);
}

// Every call is made whatever has failed, so that the ranks stay in step.
static bool transfer_fields(const char *name, const Snapshot *snapshot, bool is_writing,
                            Comm *comm) {
  // Only a file to be read can have a colon here, and each rank can read for itself.
  const bool is_collective = comm_place(comm).size > 1 && !strchr(name, ':');
  const hid_t file =
      open_file(name, is_writing ? H5F_ACC_RDWR : H5F_ACC_RDONLY, is_collective ? comm : NULL);
  if (comm_combine(comm, file < 0, BY_MAX) > 0) return false;
  const hid_t how = H5Pcreate(H5P_DATASET_XFER);
#ifdef H5_HAVE_PARALLEL
  if (is_collective) H5Pset_dxpl_mpio(how, H5FD_MPIO_COLLECTIVE);
#endif
  bool ok = true;
  FOR_EACH_FIELD (field, STATE_FIELDS) ok &= transfer_field(file, snapshot, field, is_writing, how);
  if (is_writing) ok &= write_tracers(file, snapshot, comm_place(comm).rank, how);
  H5Pclose(how);
  if (is_writing) ok &= H5Fflush(file, H5F_SCOPE_GLOBAL) >= 0;
  return H5Fclose(file) >= 0 && ok;
}

// MPI-IO takes all before a path's first colon for the name of a file system. So it is then given
// only the file's own name, from within its folder. The host's other threads would see that move.
static bool transfer_state(const char *path, const Snapshot *snapshot, bool is_writing,
                           Comm *comm) {
  if (comm_place(comm).size == 1 || !memchr(path, ':', folder_length(path)))
    return transfer_fields(path, snapshot, is_writing, comm);
  char folder[PATH_BYTES];
  const int home = open(".", O_PATH | O_CLOEXEC);
  const bool has_moved = home >= 0 && chdir(folder_of(path, folder)) == 0;
  const bool ok = comm_combine(comm, !has_moved, BY_MAX) == 0 &&
                  transfer_fields(path + folder_length(path), snapshot, is_writing, comm);
  const bool is_home = !has_moved || fchdir(home) == 0;
  if (home >= 0) close(home);
  return ok && is_home;
}

static bool create_arrays(hid_t file, const Snapshot *snapshot) {
  const hid_t list = H5Pcreate(H5P_DATASET_CREATE);
  H5Pset_alloc_time(list, H5D_ALLOC_TIME_EARLY);
  H5Pset_fill_time(list, H5D_FILL_TIME_NEVER);
  bool ok = true;
  FOR_EACH_FIELD (field, STATE_FIELDS) {
    const hid_t space = space_of(field_box(field, snapshot->chunk.domain));
    ok &= H5Dclose(H5Dcreate2(file, field_name(field), H5T_IEEE_F64LE, space, H5P_DEFAULT, list,
                              H5P_DEFAULT)) >= 0;
    H5Sclose(space);
  }
  if (has_tracers(snapshot->settings))
    ok &= create_tracer_arrays(file, snapshot->census.count, list);
  H5Pclose(list);
  return ok;
}

// Claims the file's length, or `least` bytes if that is more. Where a file system cannot do that,
// posix_fallocate() would write to every block instead.
static bool claim_space(const char *path, off_t least) {
  const int descriptor = open(path, O_RDWR | O_CLOEXEC);
  if (descriptor < 0) return false;
  const off_t length = lseek(descriptor, 0, SEEK_END);
  const int cause = fallocate(descriptor, 0, 0, length > least ? length : least) == 0 ? 0 : errno;
  close(descriptor);
  errno = cause;
  return cause == 0 || cause == EOPNOTSUPP || cause == ENOSYS || cause == EINVAL;
}

// A little more than the file will take.
static off_t room_for(const Snapshot *snapshot) {
  enum { HEADER_BYTES = 16384, BYTES_PER_STATE = 512 };
  off_t bytes = HEADER_BYTES + (off_t)snapshot->settings->state_count * BYTES_PER_STATE;
  FOR_EACH_FIELD (field, STATE_FIELDS)
    bytes += box_area(field_box(field, snapshot->chunk.domain)) * (off_t)sizeof(double);
  return bytes + snapshot->census.count * TRACER_ARRAYS * (off_t)sizeof(double);
}

// A full disk is met in the first claim, for HDF5 does not recover from one. Creating the file
// frees that space, so it is claimed again. Leaves the cause of a failure in errno.
static bool create_file(const char *path, const Snapshot *snapshot, uint64_t digest) {
  if (!claim_space(path, room_for(snapshot))) return false;
  errno = EIO; // stands if HDF5 fails of itself
  const hid_t list = file_access(NULL), file = H5Fcreate(path, H5F_ACC_TRUNC, H5P_DEFAULT, list);
  H5Pclose(list);
  if (file < 0) return false;
  const bool is_made = header_write(file, snapshot, digest) && create_arrays(file, snapshot);
  return H5Fclose(file) >= 0 && is_made && claim_space(path, 0);
}

static bool write_file(Output *file, const Snapshot *snapshot, uint64_t digest, bool is_kept,
                       Comm *comm, Error *error) {
  const bool is_first = comm_place(comm).rank == 0;
  if (is_first && output_begin(file, error) && !create_file(file->partial, snapshot, digest))
    cannot_write(file->path, error);
  if (comm_agree(comm, error)) {
    comm_broadcast(comm, file->partial, sizeof file->partial, 0);
    errno = EIO;
    if (!transfer_state(file->partial, snapshot, true, comm)) cannot_write(file->path, error);
    if (!is_first) file->partial[0] = '\0'; // it is rank 0's to rename or remove
  }
  if (comm_agree(comm, error) && is_first && is_kept) output_finish(file, error);
  output_abandon(file);
  return comm_agree(comm, error);
}

bool checkpoint_write(Output *file, const Snapshot *snapshot, uint64_t digest, Comm *comm,
                      Error *error) {
  return write_file(file, snapshot, digest, true, comm, error);
}

bool checkpoint_try(Output *file, const Settings *settings, Comm *comm, Error *error) {
  const Place place = comm_place(comm);
  const Mesh one_cell_each = {.cells = {place.size, 1}};
  Snapshot trial = {.settings = settings,
                    .chunk =
                        chunk_of(&one_cell_each, 0, box_from(place.rank, place.rank + 1, 0, 1))};
  double *zeros = memory_try_new(chunk_field_length(&trial.chunk), sizeof *zeros, error);
  FOR_EACH_FIELD (field, zeros ? STATE_FIELDS : 0)
    trial.field[field] = zeros + chunk_field_origin(&trial.chunk);
  const bool ok = comm_agree(comm, error) && write_file(file, &trial, 0, false, comm, error);
  memory_delete(zeros);
  return ok;
}

static herr_t note_cause(unsigned depth, const H5E_error2_t *entry, void *why) {
  (void)depth;
  if (entry->min_num == H5E_TRUNCATED) fail(why, STATUS_REFUSED, "it is truncated");
  return 0;
}

// The stdio driver clears HDF5's record of a failure, so the usual one is asked for the cause.
static void explain_unopened(const char *path, Error *why) {
  const hid_t list = file_access(NULL), file = H5Fopen(path, H5F_ACC_RDONLY, list);
  H5Ewalk2(H5E_DEFAULT, H5E_WALK_UPWARD, note_cause, why);
  fail(why, STATUS_REFUSED, "it is damaged, or it is not an HDF5 file");
  H5Fclose(file);
  H5Pclose(list);
}

static void check_array(hid_t file, Field field, const Chunk *chunk, Error *why) {
  const hid_t dataset = H5Dopen2(file, field_name(field), H5P_DEFAULT);
  const hid_t found = H5Dget_space(dataset), wanted = space_of(field_box(field, chunk->domain));
  if (found < 0 || H5Sextent_equal(found, wanted) <= 0)
    fail(why, STATUS_REFUSED, "its array '%s' is missing or altered", field_name(field));
  H5Sclose(wanted);
  H5Sclose(found);
  H5Dclose(dataset);
}

static void check_file(const char *path, const Snapshot *snapshot, Header *header, Error *why) {
  if (access(path, R_OK) != 0) {
    fail(why, STATUS_REFUSED, "%s", strerror(errno));
    return;
  }
  const hid_t file = open_file(path, H5F_ACC_RDONLY, NULL);
  if (file < 0) {
    explain_unopened(path, why);
  } else {
    header_read(file, snapshot->settings, header, why);
    FOR_EACH_FIELD (field, STATE_FIELDS) check_array(file, field, &snapshot->chunk, why);
    if (has_tracers(snapshot->settings)) check_tracer_arrays(file, header->census.count, why);
    H5Fclose(file);
  }
}

bool checkpoint_read(const char *path, Snapshot *snapshot, uint64_t *digest, Comm *comm,
                     Error *error) {
  Header header = {0};
  Error why = {0};
  if (comm_place(comm).rank == 0) check_file(path, snapshot, &header, &why);
  if (comm_agree(comm, &why) && !transfer_state(path, snapshot, false, comm))
    fail(&why, STATUS_REFUSED, "its arrays could not be read");
  if (!comm_agree(comm, &why))
    return fail(error, why.status, "cannot restart from %s: %s", path, why.message);
  comm_broadcast(comm, &header, sizeof header, 0);
  snapshot->moment = header.moment;
  snapshot->lineage = header.lineage;
  snapshot->census = header.census;
  *digest = header.digest;
  return true;
}

bool checkpoint_read_scheme(const char *path, SchemeName *scheme) {
  const hid_t file = open_file(path, H5F_ACC_RDONLY, NULL);
  const bool is_told = header_read_scheme(file, scheme);
  H5Fclose(file);
  return is_told;
}

char *checkpoint_read_deck(const char *path, Error *error) {
  const hid_t file = open_file(path, H5F_ACC_RDONLY, NULL);
  char *deck = header_read_deck(file, error);
  H5Fclose(file);
  return deck;
}

bool checkpoint_read_tracers(const char *path, const TracerColumns *tracers, int64_t first,
                             Error *error) {
  if (tracers->count == 0) return true;
  const hid_t file = open_file(path, H5F_ACC_RDONLY, NULL);
  const bool is_read = transfer_tracers(file, tracers, first, false, H5P_DEFAULT);
  return (H5Fclose(file) >= 0 && is_read) ||
         fail(error, STATUS_REFUSED, "cannot restart from %s: its tracers could not be read", path);
}
