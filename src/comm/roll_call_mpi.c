// A rank that leaves starts its part in the next roll call, and does not wait for the end. The
// others may be busy with another solver, and waiting there for it.
#include "comm/comm_mpi.h"

#include "base/memory.h"

#include <pthread.h>

static pthread_mutex_t turn = PTHREAD_MUTEX_INITIALIZER;
static Comm *enrolled;

void comm_enrol(Comm *comm) {
  if (comm->place.size == 1) return;
  pthread_mutex_lock(&turn);
  comm->enrolment = ENROLLED;
  comm->next_enrolled = enrolled;
  enrolled = comm;
  pthread_mutex_unlock(&turn);
}

static void answer(Comm *comm, uint64_t number, bool has_left) {
  comm->roll[ROLL_HIGHEST] = (int64_t)number;
  comm->roll[ROLL_NOT_LOWEST] = (int64_t)~number;
  comm->roll[ROLL_HAS_LEFT] = has_left;
  MPI_Iallreduce(MPI_IN_PLACE, comm->roll, ROLL_VALUES, MPI_INT64_T, MPI_MAX, comm->all,
                 new_request(comm));
}

// With the turn.
static void strike_off(Comm *comm) {
  Comm **link = &enrolled;
  while (*link != comm) link = &(*link)->next_enrolled;
  *link = comm->next_enrolled;
  const bool is_ours = comm->enrolment == LEAVING;
  comm->enrolment = NOT_ENROLLED;
  if (!is_ours) return;
  MPI_Comm_free(&comm->all);
  memory_delete(comm);
}

Roll comm_call_roll(Comm *comm, uint64_t number) {
  if (comm->place.size == 1) return ROLL_SAME;
  answer(comm, number, false);
  comm_wait(comm);
  if (!comm->roll[ROLL_HAS_LEFT])
    return comm->roll[ROLL_HIGHEST] == ~comm->roll[ROLL_NOT_LOWEST] ? ROLL_SAME : ROLL_DIFFERENT;
  pthread_mutex_lock(&turn);
  strike_off(comm);
  pthread_mutex_unlock(&turn);
  return ROLL_DESERTED;
}

bool roll_leave(Comm *comm) {
  if (comm->enrolment == NOT_ENROLLED) return false;
  answer(comm, 0, true);
  pthread_mutex_lock(&turn);
  comm->enrolment = LEAVING;
  pthread_mutex_unlock(&turn);
  return true;
}

void roll_free_those_gone(void) {
  pthread_mutex_lock(&turn);
  for (Comm *comm = enrolled, *next; comm; comm = next) {
    next = comm->next_enrolled;
    if (comm->enrolment == LEAVING && comm_poll(comm)) strike_off(comm);
  }
  pthread_mutex_unlock(&turn);
}

// All are answered before any is waited for, since another rank may be calling any of them.
void roll_leave_all(void) {
  pthread_mutex_lock(&turn);
  for (Comm *comm = enrolled; comm; comm = comm->next_enrolled)
    if (comm->enrolment == ENROLLED) answer(comm, 0, true);
  while (enrolled) {
    comm_wait(enrolled);
    strike_off(enrolled);
  }
  pthread_mutex_unlock(&turn);
}
