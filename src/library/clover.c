// The making and the end of a solver, and its messages.
#include "base/cpu.h"
#include "base/hash.h"
#include "build_config.h"
#include "deck/deck.h"
#include "deck/deck_text.h"
#include "library/call.h"
#include "solver/registry.h"

static_assert(CLOVER_REFUSED == (int)STATUS_REFUSED && CLOVER_BREAKDOWN == (int)STATUS_BREAKDOWN &&
                  CLOVER_SYSTEM == (int)STATUS_SYSTEM,
              "a Status is returned as it is");

const char *clover_version(void) {
  return CLOVER_VERSION;
}

const char *clover_mpi_version(void) {
  return comm_library();
}

static void warn_of_outputs(const Settings *settings, Notes *notes) {
  static const char *const prefixes[] = {"visit_", "image_", "checkpoint_", "profiler_"};
  for (const Keyword *keyword = setting_keywords; keyword->name; keyword++)
    for (int k = 0; k < COUNT_OF(prefixes); k++)
      if (strncmp(keyword->name, prefixes[k], strlen(prefixes[k])) == 0 &&
          !is_same_value(keyword_get(keyword, settings), keyword->default_value))
        note(notes, NOTE_WARNING, "%s has no effect: the library writes no outputs of its own",
             keyword->name);
}

static void read_deck(clover_solver *solver, const char *deck) {
  const char *text = solver->deck = deck_text_from_bytes(deck, strlen(deck), &solver->error);
  if (text && deck_read(&(DeckSource){.name = "deck", .text = text}, &solver->settings,
                        &solver->notes, &solver->error))
    warn_of_outputs(&solver->settings, &solver->notes);
}

// Each rank may name a GPU of its own.
static uint64_t hash_keywords(uint64_t hash, const Keyword *keywords, const void *owner) {
  for (const Keyword *keyword = keywords; keyword->name; keyword++)
    if (strcmp(keyword->name, "cuda_device") != 0)
      hash = hash_bytes(hash, &(double){keyword_get(keyword, owner)}, sizeof(double));
  return hash;
}

static Formulas formulas_of(const clover_solver *solver, Error *error) {
  Formulas formulas;
  find_formulas(scheme_of(&solver->settings), solver->choices.arithmetic, &formulas, error);
  return formulas;
}

static bool check_same_problem(clover_solver *solver) {
  const Settings *settings = &solver->settings;
  uint64_t hash = hash_keywords(HASH_START, setting_keywords, settings);
  for (int k = 0; k < settings->state_count; k++)
    hash = hash_keywords(hash, state_keywords, &settings->state[k]);
  if (!is_same_on_all(solver->world, hash))
    return fail(&solver->error, STATUS_REFUSED, "the ranks were given different decks");
  const char *arithmetic = solver->choices.arithmetic;
  if (!is_same_on_all(solver->world, arithmetic && strcmp(arithmetic, "fast") == 0))
    return fail(&solver->error, STATUS_REFUSED, "the ranks were given different arithmetics");
  return is_same_on_all(solver->world, settings->use_cuda_kernels && !solver->choices.backend) ||
         fail(&solver->error, STATUS_REFUSED,
              "with use_cuda_kernels, all the ranks or none must name a back end");
}

static const char *copy_of(const char *text, Error *error) {
  char *copy = text ? memory_try_new(strlen(text) + 1, 1, error) : NULL;
  return copy ? memcpy(copy, text, strlen(text) + 1) : NULL;
}

// All that needs no threads.
static void plan(clover_solver *solver, const char *deck, const clover_options *options,
                 const char *arithmetic) {
  Error *error = &solver->error;
  solver->seconds_allowed = INFINITY;
  solver->choices = (SolverOptions){.backend = copy_of(options->backend, error),
                                    .schedule = copy_of(options->schedule, error),
                                    .arithmetic = copy_of(arithmetic, error),
                                    .device = copy_of(options->device, error)};
  solver->team.size = thread_count();
  solver->team.of_hosts = memory_try_new((size_t)solver->team.size, sizeof(fenv_t), error);
  Solver *s = solver->core = memory_try_new(1, sizeof *s, error);
  if (deck)
    read_deck(solver, deck);
  else
    fail(error, STATUS_REFUSED, "a rank has no deck, which is text with a *clover line");
  formulas_of(solver, error);
  if (!agree(solver) || !check_same_problem(solver) || !s) return;

  const Settings *settings = &solver->settings;
  const Place place = comm_place(solver->world);
  *s = (Solver){.settings = settings,
                .decomposition = decompose(&settings->mesh, step_reach(settings), place.size),
                .part = place.rank,
                .error = error,
                .now = {.dt = settings->initial_timestep}};
  s->comm = comm_first_ranks(solver->world, decomposition_ranks(&s->decomposition), error);
  agree(solver);
}

clover_status clover_create_with_arithmetic(const char *deck, const clover_options *options,
                                            const char *arithmetic, clover_solver **created) {
  static const clover_options defaults = {0};
  if (!options) options = &defaults;
  Error error = {0};
  const Visit visit = begin_visit((Team){0}, &error);
  Comm *world = comm_create(options->communicator, &error);
  clover_solver *solver = created ? memory_try_new(1, sizeof *solver, &error) : NULL;
  if (created)
    *created = solver;
  else
    fail(&error, STATUS_REFUSED, "a rank gave clover_create no place for its solver");
  check_cpu(&error);
  if (world) comm_agree(world, &error);
  if (solver) solver->error = error;
  if (solver && !failed(&error)) {
    solver->world = world;
    comm_enrol(world);
    plan(solver, deck, options, arithmetic);
  } else {
    comm_destroy(world);
  }
  end_visit(&visit);
  if (!solver) return (clover_status)error.status;

  if (begin_call(solver, "clover_create", NULL, 0)) {
    if (is_working(solver)) start_core(solver, solver->core);
    agree(solver);
  }
  return end_call(solver);
}

clover_status clover_create_fortran_with_arithmetic(const char *deck, const clover_options *options,
                                                    const char *arithmetic, int communicator,
                                                    clover_solver **created) {
  CommHandle handle;
  clover_options converted = options ? *options : (clover_options){0};
  converted.communicator = comm_from_fortran(communicator, &handle);
  return clover_create_with_arithmetic(deck, &converted, arithmetic, created);
}

clover_status clover_create(const char *deck, const clover_options *options,
                            clover_solver **created) {
  return clover_create_with_arithmetic(deck, options, NULL, created);
}

clover_status clover_create_fortran(const char *deck, const clover_options *options,
                                    int communicator, clover_solver **created) {
  return clover_create_fortran_with_arithmetic(deck, options, NULL, communicator, created);
}

void clover_destroy(clover_solver *solver) {
  if (!solver) return;
  const Visit visit = begin_visit((Team){0}, &(Error){0});
  // With no world nothing was started, and this CPU may be unable to run the solver's code.
  if (solver->core) {
    select_device(solver->core);
    solver_close(solver->core);
    restore_hosts_device();
    comm_destroy(solver->core->comm);
  }
  if (solver->world) settings_destroy(&solver->settings);
  comm_destroy(solver->world);
  const void *owned[] = {solver->choices.backend,
                         solver->choices.schedule,
                         solver->choices.arithmetic,
                         solver->choices.device,
                         solver->deck,
                         solver->team.of_hosts,
                         solver->core,
                         solver};
  for (int k = 0; k < COUNT_OF(owned); k++) memory_delete((void *)owned[k]);
  end_visit(&visit);
}

const char *clover_scheme(const clover_solver *solver) {
  return solver && !failed(&solver->error) ? scheme_names[solver->settings.scheme] : NULL;
}

const char *clover_arithmetic(const clover_solver *solver) {
  return clover_scheme(solver) ? arithmetic_name(formulas_of(solver, &(Error){0})) : NULL;
}

const char *clover_error(const clover_solver *solver) {
  if (!solver) return "out of memory";
  if (failed(&solver->error)) return solver->error.message;
  return failed(&solver->refusal) ? solver->refusal.message : solver->breakdown.message;
}

const char *clover_warning(const clover_solver *solver, int index) {
  for (int k = 0; solver && k < solver->notes.count; k++)
    if (solver->notes.note[k].kind == NOTE_WARNING && index-- == 0)
      return solver->notes.note[k].text;
  return NULL;
}
