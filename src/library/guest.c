#include "library/guest.h"

static void borrow_arithmetic(void *of_hosts, int thread) {
  fegetenv((fenv_t *)of_hosts + thread);
  fesetenv(FE_DFL_ENV);
}

static void return_arithmetic(void *of_hosts, int thread) {
  fesetenv((fenv_t *)of_hosts + thread);
}

// The team is called while this thread has the host's environment, for new threads inherit it.
Visit begin_visit(Team team, Error *error) {
  Visit visit = {.ours = newlocale(LC_ALL_MASK, "C", (locale_t)0)};
  if (!visit.ours) fail(error, STATUS_SYSTEM, "out of memory: could not make the C locale");
  visit.hosts = uselocale(visit.ours);
  if (team.size > 0 && threads_can_start(team.size, error)) {
    visit.team = team;
    visit.rules = threads_set_rules((TeamRules){.size = team.size});
    threads_call_others(borrow_arithmetic, team.of_hosts);
  }
  borrow_arithmetic(&visit.arithmetic, 0);
  return visit;
}

void end_visit(const Visit *visit) {
  fesetenv(&visit->arithmetic);
  if (visit->team.size > 0) {
    threads_call_others(return_arithmetic, visit->team.of_hosts);
    threads_set_rules(visit->rules);
  }
  uselocale(visit->hosts);
  if (visit->ours) freelocale(visit->ours);
}
