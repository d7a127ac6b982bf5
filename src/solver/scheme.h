// A scheme is this table. Its reach follows from its formulas' declarations.
#pragma once

#include "solver/solver.h"

struct Scheme {
  Formulas exact, fast; // by the arithmetic that is asked for
  // Paints the deck's states, and sets the solver's standing limit if the scheme has one.
  void (*paint)(Solver *solver);
  double stretch;     // the fraction by which a step may grow, to land on a time
  double least_share; // of the time so far: a shorter step is a breakdown
};

const Scheme *scheme_of(const Settings *settings);
