// The memory that a run needs, whether it is about to start or is only planned.
#pragma once

#include "app/simulation.h"
#include "report/run_report.h"

// For an open solver. Gives the setup the most memory, and the largest share of halo, that any rank
// has. Refuses a run that would not fit, but never a plan, which is for another machine.
bool check_memory(const Simulation *simulation, Notes *notes, Setup *setup);
