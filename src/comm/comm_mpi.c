#include "comm/comm_mpi.h"

#include "base/clock.h"
#include <limits.h>
#include <sched.h>
#include <time.h>

static bool is_alone(const Comm *comm) {
  return comm->place.size == 1;
}

void broadcast_on_node(Comm *comm, void *data, int bytes, int from_node_rank) {
  if (is_alone(comm)) return;
  MPI_Ibcast(data, bytes, MPI_BYTE, from_node_rank, comm->node, new_request(comm));
  comm_wait(comm);
}

Place comm_place(const Comm *comm) {
  return comm->place;
}

const void *comm_handle(const Comm *comm) {
  return &comm->all;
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

double comm_busy_seconds(const Comm *comm) {
  return clock_seconds() - comm->waited_seconds;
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
