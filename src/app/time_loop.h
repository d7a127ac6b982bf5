#pragma once

#include "app/simulation.h"
#include "fields/output.h"
#include "report/log.h"

// Steps, logs and writes until the run ends or is stopped, and fills in the report's results.
void run_time_loop(Simulation *simulation, const Log *log, Output *log_file, RunReport *report);
