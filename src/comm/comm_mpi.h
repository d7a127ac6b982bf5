// What the files that call MPI share.
#pragma once

#include "comm/comm.h"

#include <assert.h>
#include <mpi.h>

enum { ROLL_HIGHEST, ROLL_NOT_LOWEST, ROLL_HAS_LEFT, ROLL_VALUES };

struct Comm {
  MPI_Comm all, node; // MPI_COMM_NULL for a process that is alone
  Place place;
  bool is_crowded;        // somewhere the ranks' main threads outnumber their cores
  MPI_Datatype step_type; // these two are the process's
  MPI_Op step_operation;
  enum { NOT_ENROLLED, ENROLLED, LEAVING } enrolment;
  Comm *next_enrolled;
  int64_t roll[ROLL_VALUES];
  MPI_Request pending[MAX_PENDING_MESSAGES];
  int pending_count;
  double waited_seconds;
};

// Copies the bytes of one of the node's ranks to them all.
void broadcast_on_node(Comm *comm, void *data, int bytes, int from_node_rank);

// For comm_destroy(). Returns whether the roll has taken the Comm over, to free it and `all` once
// the other ranks have heard.
bool roll_leave(Comm *comm);
void roll_free_those_gone(void);
// As MPI ends.
void roll_leave_all(void);

// For comm_wait() to complete.
INLINE MPI_Request *new_request(Comm *comm) {
  assert(comm->pending_count < MAX_PENDING_MESSAGES);
  return &comm->pending[comm->pending_count++];
}
