// A schedule is the order of a step's kernels and halo exchanges, on any back end. Between steps
// only the state is valid; scratch belongs to the schedule.
#pragma once

#include "solver/solver.h"

// start() and advance() give the limit of the state that they leave, over this rank's cells.
struct Schedule {
  const char *name;
  FieldSet (*fields)(const Solver *solver);
  DtLimit (*start)(Solver *solver);
  DtLimit (*advance)(Solver *solver, double dt, Axis first_sweep);
};

extern const Schedule fused_schedule, per_kernel_schedule;
