// One rank, for a build without MPI. With no one else to hear from, every value stands as it is.
#include "comm/comm.h"

#include "base/clock.h"

#pragma GCC diagnostic ignored "-Wunused-parameter"
// NOLINTBEGIN(misc-unused-parameters, readability-non-const-parameter)

struct Comm {
  Place place;
};

static Comm alone = {{.size = 1, .node_size = 1, .ranks_sharing_cores = 1}};

Comm *comm_create(const void *handle, Error *error) {
  if (handle) fail(error, STATUS_REFUSED, "a communicator was given, but this build has no MPI");
  return handle ? NULL : &alone;
}
Comm *comm_first_ranks(Comm *world, int count, Error *error) {
  return world;
}
void comm_destroy(Comm *comm) {}
void comm_enrol(Comm *comm) {}
Roll comm_call_roll(Comm *comm, uint64_t number) {
  return ROLL_SAME;
}
const void *comm_from_fortran(int communicator, CommHandle *room) {
  return room;
}
bool comm_suits_host(Error *error) {
  return true;
}
bool comm_is_alive(const Comm *comm, Error *error) {
  return true;
}
bool comm_has_spares(Comm *comm, Error *error) {
  return true;
}
Place comm_place(const Comm *comm) {
  return comm->place;
}
const void *comm_handle(const Comm *comm) {
  return NULL;
}

const char *comm_library(void) {
  return NULL;
}
Answer comm_takes_device_memory(Vendor vendor) {
  (void)vendor;
  return ANSWER_UNKNOWN;
}
void comm_broadcast(Comm *comm, void *data, size_t bytes, int from_rank) {}
void comm_sum(Comm *comm, int64_t *values, int count) {}
void comm_max(Comm *comm, int64_t *values, int count) {}
double comm_sum_on_node(Comm *comm, double value, uint64_t key) {
  return value;
}
double comm_combine(Comm *comm, double value, Combination how) {
  return value;
}

bool comm_agree(Comm *comm, Error *error) {
  return !failed(error);
}
double comm_busy_seconds(const Comm *comm) {
  return clock_seconds();
}
void comm_rest(Comm *comm) {}
StepReduction comm_reduce_step(Comm *comm, StepReduction own) {
  return own;
}
void comm_wait(Comm *comm) {}
bool comm_poll(Comm *comm) {
  return true;
}

// One rank has no neighbours.
void comm_receive(Comm *comm, double *buffer, int length, int rank) {}
void comm_send(Comm *comm, const double *buffer, int length, int rank) {}

// NOLINTEND(misc-unused-parameters, readability-non-const-parameter)
