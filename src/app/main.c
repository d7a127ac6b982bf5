#include "app/build.h"
#include "app/ending.h"
#include "app/help.h"
#include "app/run.h"
#include "app/signals.h"
#include "app/standard_output.h"
#include "base/clock.h"
#include "base/fatal.h"
#include "comm/launcher.h"
#include "comm/world.h"
#include "fields/checkpoint.h"
#include "fields/output.h"
#include "profile/outside_tool.h"
#include "report/json_report.h"
#include "report/log.h"
#include "solver/registry.h"

#include <fenv.h>

static bool is_query(const Options *options) {
  return options->help || options->man_page || options->version || options->list;
}

static void answer_query(const Options *options) {
  const Build build = this_build();
  if (options->help)
    print_help(stdout);
  else if (options->man_page)
    print_man_page(stdout);
  else if (options->version)
    print_build(stdout, &build);
  else
    list_all_devices(stdout);
}

static Ending load_and_run(Job *job, Comm *world) {
  Error error = {0};
  if (!check_launch(world, &error) || !job_load(job, world, &error)) return ending_by_error(&error);
  if (job->options.settings) {
    if (comm_place(world).rank == 0) report_settings(stdout, &job->settings);
    return (Ending){0};
  }
  const bool takes_steps = !job->options.check && !job->options.peaks;
  if (takes_steps && !outside_tool_start(world, &error)) return ending_by_error(&error);
  Comm *workers = comm_first_ranks(
      world, job->options.solver.is_plan ? 1 : decomposition_ranks(&job->decomposition), &error);
  const Ending ending = workers ? run_job(job, workers) : ending_by_error(&error);
  comm_destroy(workers);
  comm_rest(world);
  outside_tool_finish();
  return ending;
}

int main(int argc, char **argv) {
  // Linking with -Ofast sets the processor to flush tiny values, which can change the last bits.
  fesetenv(FE_DFL_ENV);
  static Job job;
  Error error = {0};
  if (options_parse(argc, argv, &job.options, &error) && !is_query(&job.options))
    solver_claim_device(&job.options.solver, launched_node_rank());
  checkpoint_start_library();
  Comm *world = world_start(&argc, &argv);
  start_standard_output();
  const bool is_first = comm_place(world).rank == 0;
  catch_signals();
  job.started = clock_seconds();

  Ending ending = {0};
  if (comm_agree(world, &error)) {
    if (!is_query(&job.options)) ending = load_and_run(&job, world);
    if (is_query(&job.options) && is_first) answer_query(&job.options);
  }
  finish_standard_output(&error);
  if (ending.exit_code == 0) ending = ending_by_error(&error);
  comm_broadcast(world, &ending, sizeof ending, 0);
  if (ending.exit_code != 0 && is_first)
    fprintf(stderr, "clover_leaf: error: %s\n", ending.message);
  job_destroy(&job);
  world_finish(world);
  return ending.exit_code;
}
