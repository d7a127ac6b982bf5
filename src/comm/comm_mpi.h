// What the files that call MPI share.
#pragma once

#include "comm/comm.h"

#include <assert.h>
#include <mpi.h>

struct Comm {
  MPI_Comm all, node; // MPI_COMM_NULL for a process that is alone
  Place place;
  bool is_crowded; // somewhere the ranks' main threads outnumber their cores
  MPI_Datatype step_type;
  MPI_Op step_operation;
  int key; // of an attribute of MPI_COMM_SELF, whose deletion frees those two
  MPI_Request pending[MAX_PENDING_MESSAGES];
  int pending_count;
  double waited_seconds;
};

// Copies the bytes of one of the node's ranks to them all.
void broadcast_on_node(Comm *comm, void *data, int bytes, int from_node_rank);

// For comm_wait() to complete.
INLINE MPI_Request *new_request(Comm *comm) {
  assert(comm->pending_count < MAX_PENDING_MESSAGES);
  return &comm->pending[comm->pending_count++];
}
