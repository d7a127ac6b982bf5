// The JSON report. Its keys are fixed: add to them, but never rename or drop one.
#pragma once

#include "report/run_report.h"

#include <stdio.h>

void report_write(FILE *stream, const RunReport *report, const Ending *ending);

// What --settings prints: those keys of a report's "run", less the bounds that a state does not
// use.
void report_settings(FILE *stream, const Settings *settings);

// What --peaks prints.
void report_peaks(FILE *stream, const Setup *setup, const ByRank *ranks);
