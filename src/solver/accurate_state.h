// The accurate scheme's initial state, and the gas that it holds beyond inflow sides.
#pragma once

#include "solver/solver.h"

// A cell takes the last state that covers it, and a node the mean velocity of its cells' mass. So
// the order of the states favours no side. A failure is left in the solver's error.
void paint_by_mass(Solver *solver);

// Of the chunk's ring. It has none without an inflow side.
size_t ring_bytes(const Chunk *chunk);
