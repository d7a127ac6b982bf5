#include "report/terminal.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <sys/ioctl.h>
#include <unistd.h>

#define ERASE_LINE "\r\033[K"

bool is_terminal(FILE *stream) {
  const char *kind = getenv("TERM");
  return isatty(fileno(stream)) && !(kind && strcmp(kind, "dumb") == 0);
}

static int columns_of(FILE *terminal) {
  struct winsize size;
  return ioctl(fileno(terminal), TIOCGWINSZ, &size) == 0 && size.ws_col > 0 ? size.ws_col : 80;
}

static double nanoseconds_per_cell(const Settings *settings, double seconds, int steps) {
  return 1e9 * seconds / ((double)box_area(mesh_box(&settings->mesh)) * steps);
}

void show_progress(FILE *terminal, const Settings *settings, Progress now) {
  // fmin passes over an end that is not given, which is NaN.
  const double end_step = settings->end_step == NO_END_STEP ? (double)NAN : settings->end_step;
  const double steps_left =
      fmax(fmin(end_step - now.step, ceil((settings->end_time - now.time) / now.dt)), 0);
  const long left = lround(steps_left * now.wall_seconds / now.steps_taken);
  char line[160];
  snprintf(line, sizeof line,
           " %3.0f%%  step %d  time %.5g  %.3g ns a cell a step  %ld:%02ld:%02ld left",
           floor(100 * now.step / (now.step + steps_left)), now.step, now.time,
           nanoseconds_per_cell(settings, now.wall_seconds, now.steps_taken), left / 3600,
           left / 60 % 60, left % 60);
  // A line that wrapped could not be drawn over.
  fprintf(terminal, ERASE_LINE "%.*s", columns_of(terminal) - 1, line);
}

void clear_progress(FILE *terminal) {
  fputs(ERASE_LINE, terminal);
}

static void show_drift(FILE *terminal, const char *name, double first, double last) {
  fprintf(terminal, " %-14s %-18.15g drift %+.2e %%\n", name, last,
          last == first ? 0 : 100 * (last - first) / first);
}

void show_closing_summary(FILE *terminal, const RunReport *report) {
  const Summary *first = &report->summary[0], *last = &report->summary[report->summary_count - 1];
  fprintf(terminal, "\n Steps          %d, to time %.15g\n", last->step, last->time);
  if (last->step > first->step)
    fprintf(terminal, " Speed          %.3g ns a cell a step\n",
            nanoseconds_per_cell(report->settings, report->wall_seconds, last->step - first->step));
  show_drift(terminal, "Mass", first->mass, last->mass);
  show_drift(terminal, "Total energy", first->total_energy, last->total_energy);
  fprintf(terminal, " Kinetic energy %.15g\n", last->kinetic_energy);
}
