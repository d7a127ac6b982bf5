// The back ends and schedules that were built. Nothing else knows which those are.
#pragma once

#include "solver/schedule.h"
#include "solver/scheme.h"

// NULL, with the reason in `error`, if there is none of that name.
const Backend *find_backend(const char *name, Error *error);
// With no name, the back end's quickest.
const Schedule *find_schedule(const char *name, const Backend *backend, Error *error);
// With no name, the exact ones.
bool find_formulas(const Scheme *scheme, const char *arithmetic, Formulas *formulas, Error *error);
const char *arithmetic_name(Formulas formulas);

// For the library. The first makes an open solver's device the calling thread's. The second undoes
// that, or the same by solver_open().
void select_device(const Solver *solver);
void restore_hosts_device(void);

void list_all_devices(FILE *stream);
