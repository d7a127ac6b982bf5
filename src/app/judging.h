// Judges a run that has ended: its answer, its copies and its hosts.
#pragma once

#include "app/simulation.h"
#include "report/run_report.h"

// Every rank calls it, and rank 0's report gets the findings.
void judge_run(const Simulation *simulation, RunReport *report);
