// Makes and frees communicators. Whatever the host's handler, a failure to make one is returned,
// and any later failure ends the job: a lost message cannot be made good.
#include "comm/comm_mpi.h"

#include "base/memory.h"
#include "base/threads.h"

#include <dlfcn.h>
#include <pthread.h>
#include <stdio.h>
#include <string.h>

// Another MPI than ours may answer, with a longer text.
static char version[8192 + MPI_MAX_LIBRARY_VERSION_STRING];

static MPI_Datatype step_type;
static MPI_Op step_operation;
static bool is_ending;

static void ask_version(void) {
  int length;
  MPI_Get_library_version(version, &length);
  version[strcspn(version, ",\n")] = '\0';
  for (char *tab = strchr(version, '\t'); tab; tab = strchr(tab, '\t')) *tab = ' ';
}

const char *comm_library(void) {
  static pthread_once_t once = PTHREAD_ONCE_INIT;
  pthread_once(&once, ask_version);
  return version;
}

#if MPI_ABI_VERSION > 0
enum { IS_BUILT_FOR_STANDARD_ABI = true };
#else
enum { IS_BUILT_FOR_STANDARD_ABI = false };
// NOLINTNEXTLINE(readability-redundant-declaration): only MPI 5 has it.
int PMPI_Abi_get_version(int *major, int *minor) __attribute__((weak));
#endif

static const void *library_of(void (*function)(void)) {
  Dl_info found = {0};
  dladdr((const void *)function, &found);
  return found.dli_fbase;
}

// If the host's MPI is too old to have the function, the answer would be that of our own MPI.
static bool runs_on_standard_abi(void) {
  int (*const get_version)(int *, int *) = PMPI_Abi_get_version;
  int major = -1, minor;
  if (get_version &&
      library_of((void (*)(void))get_version) == library_of((void (*)(void))PMPI_Initialized))
    get_version(&major, &minor);
  return major > 0;
}

// The loader binds our calls to the host's MPI. MPI 5's standard ABI has one kind of handle for
// all. Without it each has its own, and Open MPI's are unlike the others'.
static bool is_our_kind_of_mpi(void) {
  if (runs_on_standard_abi()) return IS_BUILT_FOR_STANDARD_ABI;
#if MPI_ABI_VERSION > 0
  return false;
#elif defined(OPEN_MPI)
  return !strstr(comm_library(), "MPICH") && !strstr(comm_library(), "Intel");
#else
  return !strstr(comm_library(), "Open MPI");
#endif
}

static bool is_running(void) {
  int has_started, has_ended;
  MPI_Initialized(&has_started);
  MPI_Finalized(&has_ended);
  return has_started && !has_ended && !is_ending;
}

// NOLINTNEXTLINE(readability-non-const-parameter): MPI fixes the signature.
static void combine_steps(void *in, void *in_out, int *count, MPI_Datatype *type) {
  (void)type;
  for (int k = 0; k < *count; k++) {
    const StepReduction *a = (const StepReduction *)in + k;
    StepReduction *b = (StepReduction *)in_out + k;
    *b = (StepReduction){tighter(a->limit, b->limit),
                         a->stop_request > b->stop_request ? a->stop_request : b->stop_request,
                         a->failed || b->failed, a->has_strays || b->has_strays};
  }
}

static void find_neighbours_on_node(Comm *comm) {
  Place *place = &comm->place;
  MPI_Comm_rank(comm->node, &place->node_rank);
  MPI_Comm_size(comm->node, &place->node_size);

  const struct Cores {
    CoreSet usable, of_main_thread;
  } own = {threads_usable_cores(), machine_thread_cores()};
  int main_threads = 1;
  comm->is_crowded = true; // until it is known not to be
  for (int k = 0; k < place->node_size; k++) {
    struct Cores other = own;
    broadcast_on_node(comm, &other, sizeof other, k);
    if (k == place->node_rank) continue;
    place->ranks_sharing_cores += cores_overlap(&own.usable, &other.usable);
    main_threads += cores_overlap(&own.of_main_thread, &other.of_main_thread);
  }
  comm->is_crowded = comm_combine(comm, main_threads > core_count(&own.of_main_thread), BY_MAX) > 0;
}

typedef enum { ALL_RANKS, THIS_NODE, IF_WANTED } Members;

// MPI_COMM_NULL on failure, or for a rank that is not wanted.
static MPI_Comm derive(MPI_Comm parent, Members members, bool is_wanted, Error *error) {
  MPI_Errhandler handler;
  MPI_Comm_get_errhandler(parent, &handler);
  MPI_Comm_set_errhandler(parent, MPI_ERRORS_RETURN);
  MPI_Comm child = MPI_COMM_NULL;
  const int code = members == ALL_RANKS ? MPI_Comm_dup(parent, &child)
                   : members == THIS_NODE
                       ? MPI_Comm_split_type(parent, MPI_COMM_TYPE_SHARED, 0, MPI_INFO_NULL, &child)
                       : MPI_Comm_split(parent, is_wanted ? 0 : MPI_UNDEFINED, 0, &child);
  MPI_Comm_set_errhandler(parent, handler);
  MPI_Errhandler_free(&handler);
  if (code != MPI_SUCCESS) {
    fail(error, STATUS_SYSTEM, "MPI could not make a communicator; it may have none left");
    return MPI_COMM_NULL;
  }
  if (child != MPI_COMM_NULL) MPI_Comm_set_errhandler(child, MPI_ERRORS_ARE_FATAL);
  return child;
}

static void release(MPI_Comm *communicator) {
  if (*communicator != MPI_COMM_NULL) MPI_Comm_free(communicator);
}

// MPICH would print of a leak.
static int finish_with_mpi(MPI_Comm self, int key, void *value, void *unused) {
  (void)self, (void)key, (void)value, (void)unused;
  is_ending = true;
  roll_leave_all();
  MPI_Op_free(&step_operation);
  return MPI_Type_free(&step_type);
}

// MPI_Finalize begins by deleting MPI_COMM_SELF's attributes. Nothing else deletes this one, for
// MPICH 4.0 aborts if that is done from within another's callback.
static void start_with_mpi(void) {
  MPI_Type_contiguous(sizeof(StepReduction), MPI_BYTE, &step_type);
  MPI_Type_commit(&step_type);
  MPI_Op_create(combine_steps, true, &step_operation);
  int key;
  MPI_Comm_create_keyval(MPI_COMM_NULL_COPY_FN, finish_with_mpi, &key, NULL);
  MPI_Comm_set_attr(MPI_COMM_SELF, key, NULL);
  MPI_Comm_free_keyval(&key);
}

// It keeps `all`, or frees it on failure.
static Comm *comm_over(MPI_Comm all, Error *error) {
  Comm draft = {.all = all,
                .node = MPI_COMM_NULL,
                .place = {.size = 1, .node_size = 1, .ranks_sharing_cores = 1}};
  if (all != MPI_COMM_NULL) {
    MPI_Comm_rank(all, &draft.place.rank);
    MPI_Comm_size(all, &draft.place.size);
    draft.node = derive(all, THIS_NODE, true, error);
  }
  Comm *comm = memory_try_new(1, sizeof *comm, error);
  if (!comm_agree(&draft, error) || !comm) {
    release(&draft.node);
    release(&all);
    memory_delete(comm);
    return NULL;
  }
  *comm = draft;
  if (all == MPI_COMM_NULL) return comm;
  find_neighbours_on_node(comm);
  static pthread_once_t once = PTHREAD_ONCE_INIT;
  pthread_once(&once, start_with_mpi);
  comm->step_type = step_type;
  comm->step_operation = step_operation;
  return comm;
}

bool comm_suits_host(Error *error) {
  return !is_running() || is_our_kind_of_mpi() ||
         fail(error, STATUS_REFUSED,
              "the caller runs on %.200s with %s ABI, and this build is for another MPI or ABI; "
              "build both with the same mpicc",
              comm_library(), runs_on_standard_abi() ? "the standard" : "its own");
}

static bool is_usable(MPI_Comm communicator, Error *error) {
  if (!is_running() || communicator == MPI_COMM_NULL)
    return fail(error, STATUS_REFUSED,
                "the communicator is null, or MPI_Init has not been called, or MPI_Finalize has");
  int is_between_groups;
  MPI_Comm_test_inter(communicator, &is_between_groups);
  return !is_between_groups || fail(error, STATUS_REFUSED, "an intercommunicator will not do");
}

Comm *comm_create(const void *handle, Error *error) {
  if (!handle) return comm_over(MPI_COMM_NULL, error);
  // Another MPI's handle may be shorter than ours, so it is not even read.
  if (!comm_suits_host(error) || !is_usable(*(const MPI_Comm *)handle, error)) return NULL;
  roll_free_those_gone();
  MPI_Comm copy = derive(*(const MPI_Comm *)handle, ALL_RANKS, true, error);
  return copy == MPI_COMM_NULL ? NULL : comm_over(copy, error);
}

const void *comm_from_fortran(int communicator, CommHandle *room) {
  static_assert(sizeof(MPI_Comm) <= sizeof *room, "a handle fits");
  MPI_Comm handle = MPI_COMM_NULL;
#if MPI_ABI_VERSION > 0
  if (is_our_kind_of_mpi() && is_running()) handle = MPI_Comm_fromint(communicator);
#else
  if (is_our_kind_of_mpi() && is_running()) handle = MPI_Comm_f2c(communicator);
#endif
  return memcpy(room, &handle, sizeof(MPI_Comm));
}

Comm *comm_first_ranks(Comm *world, int count, Error *error) {
  if (world->all == MPI_COMM_NULL) return comm_over(MPI_COMM_NULL, error);
  MPI_Comm first = derive(world->all, IF_WANTED, world->place.rank < count, error);
  if (!comm_agree(world, error)) release(&first);
  return first == MPI_COMM_NULL ? NULL : comm_over(first, error);
}

void comm_destroy(Comm *comm) {
  if (comm && comm->all != MPI_COMM_NULL && is_running()) {
    release(&comm->node);
    if (roll_leave(comm)) return;
    release(&comm->all);
  }
  memory_delete(comm);
}

bool comm_is_alive(const Comm *comm, Error *error) {
  return comm->all == MPI_COMM_NULL || is_running() ||
         fail(error, STATUS_SYSTEM, "MPI_Finalize has been called");
}

bool comm_has_spares(Comm *comm, Error *error) {
  if (comm->place.size == 1) return true;
  MPI_Comm spare[16];
  int made = 0;
  while (made < COUNT_OF(spare) && comm_agree(comm, error))
    spare[made++] = derive(comm->all, ALL_RANKS, true, error);
  while (made > 0) release(&spare[--made]);
  return comm_agree(comm, error);
}
