#include "comm/comm_mpi.h"

#include "base/clock.h"
#include "base/memory.h"
#include "base/threads.h"

#include <limits.h>
#include <sched.h>
#include <stdio.h>
#include <string.h>
#include <time.h>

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

static bool is_alone(const Comm *comm) {
  return comm->place.size == 1;
}

// Copies the bytes of one of the node's ranks to them all.
static void broadcast_on_node(Comm *comm, void *data, int bytes, int from_node_rank) {
  if (is_alone(comm)) return;
  MPI_Ibcast(data, bytes, MPI_BYTE, from_node_rank, comm->node, new_request(comm));
  comm_wait(comm);
}

static void find_neighbours_on_node(Comm *comm) {
  Place *place = &comm->place;
  MPI_Comm_split_type(comm->all, MPI_COMM_TYPE_SHARED, 0, MPI_INFO_NULL, &comm->node);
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

// It keeps `all`, or frees it on failure.
static Comm *comm_over(MPI_Comm all, Error *error) {
  Comm draft = {.all = all, .place = {.size = 1, .node_size = 1, .ranks_sharing_cores = 1}};
  if (all != MPI_COMM_NULL) {
    MPI_Comm_rank(all, &draft.place.rank);
    MPI_Comm_size(all, &draft.place.size);
  }
  Comm *comm = memory_try_new(1, sizeof *comm, error);
  if (!comm_agree(&draft, error) || !comm) {
    if (all != MPI_COMM_NULL) MPI_Comm_free(&all);
    memory_delete(comm);
    return NULL;
  }
  *comm = draft;
  if (all == MPI_COMM_NULL) return comm;
  find_neighbours_on_node(comm);
  MPI_Type_contiguous(sizeof(StepReduction), MPI_BYTE, &comm->step_type);
  MPI_Type_commit(&comm->step_type);
  MPI_Op_create(combine_steps, true, &comm->step_operation);
  return comm;
}

Comm *comm_create(const void *handle, Error *error) {
  MPI_Comm copy = MPI_COMM_NULL;
  if (handle) {
    int is_running;
    MPI_Initialized(&is_running);
    if (!is_running || *(const MPI_Comm *)handle == MPI_COMM_NULL) {
      fail(error, STATUS_REFUSED, "the communicator is null, or MPI_Init has not been called");
      return NULL;
    }
    MPI_Comm_dup(*(const MPI_Comm *)handle, &copy);
  }
  return comm_over(copy, error);
}

Comm *comm_first_ranks(Comm *world, int count, Error *error) {
  if (world->all == MPI_COMM_NULL) return comm_over(MPI_COMM_NULL, error);
  MPI_Comm first;
  MPI_Comm_split(world->all, world->place.rank < count ? 0 : MPI_UNDEFINED, 0, &first);
  return first == MPI_COMM_NULL ? NULL : comm_over(first, error);
}

void comm_destroy(Comm *comm) {
  if (comm && comm->all != MPI_COMM_NULL) {
    MPI_Op_free(&comm->step_operation);
    MPI_Type_free(&comm->step_type);
    MPI_Comm_free(&comm->node);
    MPI_Comm_free(&comm->all);
  }
  memory_delete(comm);
}

Place comm_place(const Comm *comm) {
  return comm->place;
}

const void *comm_handle(const Comm *comm) {
  return &comm->all;
}

const char *comm_library(void) {
  static char version[MPI_MAX_LIBRARY_VERSION_STRING];
  int length;
  MPI_Get_library_version(version, &length);
  version[strcspn(version, ",\n")] = '\0';
  for (char *tab = strchr(version, '\t'); tab; tab = strchr(tab, '\t')) *tab = ' ';
  return version;
}

bool comm_poll(Comm *comm) {
  int done;
  MPI_Status statuses[MAX_PENDING_MESSAGES];
  MPI_Testall(comm->pending_count, comm->pending, &done, statuses);
  if (done) comm->pending_count = 0;
  return done;
}

// MPI spins while it waits. On a crowded node that keeps out the very rank that it waits for.
void comm_wait(Comm *comm) {
  const double started = clock_seconds();
  while (!comm_poll(comm))
    if (comm->is_crowded) sched_yield();
  comm->waited_seconds += clock_seconds() - started;
}

double comm_waited_seconds(const Comm *comm) {
  return comm->waited_seconds;
}

void comm_rest(Comm *comm) {
  const struct timespec millisecond = {0, 1000000};
  if (is_alone(comm)) return;
  MPI_Ibarrier(comm->all, new_request(comm));
  while (!comm_poll(comm)) nanosleep(&millisecond, NULL);
}

static void reduce(Comm *comm, void *values, int count, MPI_Datatype type, MPI_Op operation) {
  if (is_alone(comm)) return;
  if (comm->is_crowded) {
    MPI_Iallreduce(MPI_IN_PLACE, values, count, type, operation, comm->all, new_request(comm));
    comm_wait(comm);
  } else {
    const double started = clock_seconds();
    MPI_Allreduce(MPI_IN_PLACE, values, count, type, operation, comm->all);
    comm->waited_seconds += clock_seconds() - started;
  }
}

void comm_broadcast(Comm *comm, void *data, size_t bytes, int from_rank) {
  assert(bytes <= INT_MAX);
  if (is_alone(comm)) return;
  MPI_Ibcast(data, (int)bytes, MPI_BYTE, from_rank, comm->all, new_request(comm));
  comm_wait(comm);
}

void comm_sum(Comm *comm, int64_t *values, int count) {
  reduce(comm, values, count, MPI_UINT64_T, MPI_SUM);
}

void comm_max(Comm *comm, int64_t *values, int count) {
  reduce(comm, values, count, MPI_INT64_T, MPI_MAX);
}

double comm_sum_on_node(Comm *comm, double value, uint64_t key) {
  double sum = 0;
  for (int k = 0; k < comm->place.node_size; k++) {
    struct {
      double value;
      uint64_t key;
    } other = {value, key};
    broadcast_on_node(comm, &other, sizeof other, k);
    if (other.key == key) sum += other.value;
  }
  return sum;
}

double comm_combine(Comm *comm, double value, Combination how) {
  const MPI_Op operations[] = {[BY_MIN] = MPI_MIN, [BY_SUM] = MPI_SUM, [BY_MAX] = MPI_MAX};
  reduce(comm, &value, 1, MPI_DOUBLE, operations[how]);
  return value;
}

bool comm_agree(Comm *comm, Error *error) {
  int first = failed(error) ? comm->place.rank : comm->place.size;
  reduce(comm, &first, 1, MPI_INT, MPI_MIN);
  if (first == comm->place.size) return true;
  comm_broadcast(comm, error, sizeof *error, first);
  return false;
}

StepReduction comm_reduce_step(Comm *comm, StepReduction own) {
  reduce(comm, &own, 1, comm->step_type, comm->step_operation);
  return own;
}

// Two ranks swap one message each way in an exchange, and MPI keeps their order. No tag is needed.
void comm_receive(Comm *comm, double *buffer, int length, int rank) {
  MPI_Irecv(buffer, length, MPI_DOUBLE, rank, 0, comm->all, new_request(comm));
}

void comm_send(Comm *comm, const double *buffer, int length, int rank) {
  MPI_Isend(buffer, length, MPI_DOUBLE, rank, 0, comm->all, new_request(comm));
}
