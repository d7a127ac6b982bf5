// The ranks, and all that passes between them. comm_mpi.c does it with MPI, and comm_single.c
// stands in for a build without. Every rank makes each call, sends and receives aside.
#pragma once

#include "base/error.h"
#include "base/vendor.h"
#include "mesh/dt_limit.h"

#include <stddef.h>
#include <stdint.h>

typedef struct Comm Comm;

// Over a copy of the MPI_Comm that `handle` points to. With NULL it is this process alone, and MPI
// is never called. On failure every rank gets NULL.
Comm *comm_create(const void *handle, Error *error);
// The first `count` ranks. The others get NULL, with no error.
Comm *comm_first_ranks(Comm *world, int count, Error *error);
// It waits for no other rank, and may come as MPI ends, or after.
void comm_destroy(Comm *comm);

// A roll call finds whether all the ranks give the same number. It waits for ever for none that has
// enrolled: one that destroys the Comm or ends MPI answers that it has left, and that is the last.
typedef enum { ROLL_SAME, ROLL_DIFFERENT, ROLL_DESERTED } Roll;
void comm_enrol(Comm *comm);
Roll comm_call_roll(Comm *comm, uint64_t number);

// Room for any MPI's MPI_Comm.
typedef union {
  int number;
  void *pointer;
} CommHandle;
// Gives a handle for comm_create(), which refuses it if MPI is not running.
const void *comm_from_fortran(int communicator, CommHandle *room);

// Refuses a host that has started an MPI whose handles are unlike ours. This rank alone calls it.
bool comm_suits_host(Error *error);
// Whether the host has yet to end MPI. This rank alone makes the call.
bool comm_is_alive(const Comm *comm, Error *error);
// Whether MPI has the communicators left that HDF5 and MPI-IO take, for they do not check.
bool comm_has_spares(Comm *comm, Error *error);

typedef struct {
  int rank, size;
  int node_rank, node_size; // among the ranks that share this node's memory
  int ranks_sharing_cores;  // this one included
} Place;

Place comm_place(const Comm *comm);

// Points to the MPI_Comm, for parallel HDF5.
const void *comm_handle(const Comm *comm);

// The MPI library's name and version, or NULL in a build without one.
const char *comm_library(void);

typedef enum { ANSWER_UNKNOWN, ANSWER_NO, ANSWER_YES } Answer;
// Whether MPI is GPU-aware, for that vendor's GPUs.
Answer comm_takes_device_memory(Vendor vendor);

void comm_broadcast(Comm *comm, void *data, size_t bytes, int from_rank);
// Modulo 2^64, so it serves unsigned numbers too.
void comm_sum(Comm *comm, int64_t *values, int count);
void comm_max(Comm *comm, int64_t *values, int count);
// Over the ranks on this node that give the same key.
double comm_sum_on_node(Comm *comm, double value, uint64_t key);

typedef enum { BY_MIN, BY_SUM, BY_MAX } Combination;
double comm_combine(Comm *comm, double value, Combination how);

// Gives every rank the error of the lowest rank that has one. Returns whether none has.
bool comm_agree(Comm *comm, Error *error);

// A clock that stands still while this rank waits for the others, in any of these calls.
double comm_busy_seconds(const Comm *comm);

// Waits for all, without keeping a core busy.
void comm_rest(Comm *comm);

// All that the ranks must settle between two steps, in one reduction.
typedef struct {
  DtLimit limit;    // the tightest
  int stop_request; // the highest
  int failed;       // on any rank
  int has_strays;   // any rank has sent tracers that may have further to go
} StepReduction;

StepReduction comm_reduce_step(Comm *comm, StepReduction own);

// These return at once. The buffers are in use until comm_wait().
enum { MAX_PENDING_MESSAGES = 16 };
void comm_receive(Comm *comm, double *buffer, int length, int rank);
void comm_send(Comm *comm, const double *buffer, int length, int rank);
void comm_wait(Comm *comm);
// Lets MPI make progress, and returns at once with whether comm_wait() would.
bool comm_poll(Comm *comm);
