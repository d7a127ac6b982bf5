#include "app/job.h"

#include "base/fatal.h"
#include "deck/deck.h"
#include "deck/deck_file.h"
#include "deck/deck_text.h"
#include "fields/checkpoint.h"
#include "profile/outside_tool.h"
#include "report/known_answers.h"

#include <errno.h>
#include <limits.h>
#include <sys/stat.h>

#define DEFAULT_DECK "clover.in"

static char *find_deck_text(Job *job, Error *error) {
  struct stat status;
  if (!job->options.deck && lstat(DEFAULT_DECK, &status) != 0 && errno == ENOENT) {
    if (!job->options.peaks)
      note(&job->notes, NOTE_NOTICE, "there is no " DEFAULT_DECK " here, so test problem 1 runs");
    return deck_text_from_bytes(built_in_deck, strlen(built_in_deck), error);
  }
  job->deck_path = job->options.deck ? job->options.deck : DEFAULT_DECK;
  return deck_text_from_file(job->deck_path, error);
}

static void read_deck(Job *job, Error *error) {
  char *text = find_deck_text(job, error);
  if (!text) return;
  const Options *options = &job->options;
  char repeats[64];
  snprintf(repeats, sizeof repeats, "x_repeats=%d y_repeats=%d", options->replicate[X],
           options->replicate[Y]);
  SchemeName resumed;
  const bool resumes = options->restart && checkpoint_read_scheme(options->restart, &resumed);
  const DeckSource source = {job_deck_name(job),
                             text,
                             options->overrides,
                             options->override_count,
                             doubt_test_problem,
                             resumes ? &resumed : NULL,
                             options->replicate[X] > 0 ? repeats : NULL};
  if (deck_read(&source, &job->settings, &job->notes, error) && options->expect)
    read_expectation(options->expect, &job->settings, &job->expectation, &job->notes, error);
  memory_delete(text);
}

static void share_settings(Settings *settings, Comm *world) {
  comm_broadcast(world, settings, sizeof *settings, 0);
  const size_t count = (size_t)settings->state_count;
  if (comm_place(world).rank != 0) settings->state = memory_new(count, sizeof(InitialRegion));
  comm_broadcast(world, settings->state, count * sizeof(InitialRegion), 0);
}

static bool choose_decomposition(Job *job, Error *error) {
  const Mesh *mesh = &job->settings.mesh;
  const int reach = step_reach(&job->settings);
  if (job->options.decomposition[X] > 0)
    return decompose_as(mesh, reach, job->ranks, job->options.decomposition, &job->decomposition,
                        error);
  job->decomposition = decompose(mesh, reach, job->ranks);
  const int used = decomposition_ranks(&job->decomposition);
  if (used < job->ranks)
    note(&job->notes, NOTE_NOTICE,
         "a mesh of %dx%d cells is best shared by %d of the %d ranks; the rest stay idle",
         mesh->cells[X], mesh->cells[Y], used, job->ranks);
  return true;
}

// --peaks measures all the ranks, however few of them the deck's mesh could use.
static bool give_every_rank_a_part(Job *job, Error *error) {
  Mesh *mesh = &job->settings.mesh;
  const int reach = step_reach(&job->settings);
  mesh->cells[X] = reach;
  mesh->cells[Y] = reach * job->ranks;
  return decompose_as(mesh, reach, job->ranks, (int[]){1, job->ranks}, &job->decomposition, error);
}

// With --check, one process can plan a run of any size.
static void count_ranks(Job *job, Comm *world) {
  Options *options = &job->options;
  const Place place = comm_place(world);
  const int64_t parts = (int64_t)options->decomposition[X] * options->decomposition[Y];
  job->ranks = place.size;
  job->nodes = (int)comm_combine(world, place.node_rank == 0, BY_SUM);
  options->solver.is_plan =
      options->check && !options->peaks && (options->ranks > 0 || (parts > 1 && place.size == 1));
  if (options->solver.is_plan)
    job->ranks = options->ranks > 0 ? options->ranks : (int)(parts < INT_MAX ? parts : INT_MAX);
}

bool job_load(Job *job, Comm *world, Error *error) {
  const Options *options = &job->options;
  count_ranks(job, world);
  if (comm_place(world).rank == 0) read_deck(job, error);
  if (!comm_agree(world, error)) return false;
  share_settings(&job->settings, world);
  job->settings.profiler_on |= options->profile;
  if (options->peaks) return give_every_rank_a_part(job, error);
  if (!choose_decomposition(job, error)) return false;
  job->idle_ranks = collect_idle_ranks(world, decomposition_ranks(&job->decomposition));
  return true;
}

const char *job_deck_name(const Job *job) {
  return job->deck_path ? job->deck_path : "(built in)";
}

const char *job_checkpoint_path(const Job *job) {
  if (job->options.checkpoint) return job->options.checkpoint;
  return job->settings.checkpoint_frequency > 0 ? "clover.h5" : NULL;
}

bool job_is_recorded(const Job *job) {
  return job->options.trace || job->settings.profiler_on || outside_tool_path();
}

void job_destroy(Job *job) {
  memory_delete(job->idle_ranks.rank);
  settings_destroy(&job->settings);
  options_destroy(&job->options);
}
