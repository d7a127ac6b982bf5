// Whether a closed box has kept its energy as well as its scheme should.
#pragma once

#include "base/error.h"
#include "solver/settings.h"
#include "solver/summary.h"

// Nothing carries energy in or out, or works on the gas.
bool is_closed_box(const Settings *settings);

// Returns whether the user should be told of the change between two summaries of one run.
bool describe_energy_drift(const Settings *settings, const Summary *first, const Summary *last,
                           char text[MESSAGE_BYTES]);
