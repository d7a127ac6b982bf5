// What can be told about the state, over all ranks. Every rank makes each call, and a fault of the
// device is left in its own solver's error.
#pragma once

#include "solver/solver.h"
#include "solver/summary.h"

Summary take_summary(const Solver *solver);
uint64_t take_digest(const Solver *solver);
// A rank's share of the digest that these cells, in global indices, would have as a whole mesh.
// This call alone involves no other rank.
uint64_t own_digest_of(const Solver *solver, Box copy);

// Sets the solver's error to say what is wrong with the limit's cell. Returns false.
bool explain_breakdown(const Solver *solver, int step, DtLimit limit, double least_dt);

// Names the first cell whose energy is below zero. There must be one.
void describe_negative_energy(const Solver *solver, char text[MESSAGE_BYTES]);
