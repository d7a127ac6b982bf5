// Every file that a run reads or writes, so that none is written over another.
#pragma once

#include "app/job.h"

// Refuses a job in which an output is an input or another output, by whatever name or link.
// `dumped` is the paths within the folder of --dump, and ends at NULL. It changes nothing.
bool check_run_files(const Job *job, const char *const *dumped, Error *error);
