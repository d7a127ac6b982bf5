// The files that are written as the run goes: VTK, pictures and checkpoints.
#pragma once

#include "app/simulation.h"

typedef enum { AT_START, AFTER_STEP, AT_END } Occasion;

// Refuses what this build cannot write. All ranks get the same error.
bool check_field_files(const Simulation *simulation);
// Once the outputs are reserved: finds whether these can be written, and changes none. Likewise.
bool try_field_files(Simulation *simulation);

// At most the host memory that these files, a restart and a dump take on this rank.
double field_file_bytes(const Simulation *simulation);

// Writes those that are due, and that this step has not had yet. A file that cannot be written is
// the simulation's `lost_output`, after which only checkpoints are tried. Returns false on a fault.
bool write_field_files(Simulation *simulation, Occasion occasion);
