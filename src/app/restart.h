// The program's --restart.
#pragma once

#include "app/simulation.h"

// Resumes the job's checkpoint, unless the deck describes another problem. Every rank calls it.
bool restart(Simulation *simulation);
