#include "solver/solver.h"

#include "solver/footprint.h"
#include "solver/initial_state.h"
#include "solver/registry.h"

// Fields start this many values apart within a page, so that they do not contend for cache sets.
enum { FIELD_SKEW = 9 * 8 };

void solver_claim_device(SolverOptions *options, int node_rank) {
  const Backend *backend = options->backend ? find_backend(options->backend, &(Error){0}) : NULL;
  if (!backend || node_rank < 0) return;
  if (backend->claim) backend->claim(&(Request){.device = options->device, .node_rank = node_rank});
  options->has_claimed_device = true;
  options->claimed_node_rank = node_rank;
}

static void close_device(Solver *s) {
  if (s->patch.device && s->backend->close) s->backend->close(&s->patch);
  s->patch.device = NULL;
}

static bool open_device(Solver *s, const SolverOptions *options, const char *backend_name) {
  char number[VALUE_BYTES];
  Request request = {
      .device = options->device,
      .node_rank =
          options->has_claimed_device ? options->claimed_node_rank : comm_place(s->comm).node_rank,
      .block = {options->block[X], options->block[Y]},
  };
  if (!request.device && s->settings->cuda_device != ANY_DEVICE) {
    snprintf(number, sizeof number, "%d", s->settings->cuda_device);
    request.device = number;
  }
  s->backend = find_backend(backend_name, s->error);
  if (s->backend && options->is_plan && s->backend->space != SPACE_HOST)
    s->device = (DeviceInfo){
        .name = "a device", .binding = "unbound", .vectors = "not known", .threads = 1};
  else if (s->backend)
    s->backend->open(&s->patch, &request, &s->device);
  return comm_agree(s->comm, s->error);
}

// A deck's wish for CUDA may be passed over. An option's may not.
static bool choose_device(Solver *s, const SolverOptions *options, Notes *notes) {
  if (options->backend) return open_device(s, options, options->backend);
  if (s->settings->use_cuda_kernels) {
    if (open_device(s, options, "cuda")) return true;
    note(notes, NOTE_WARNING, "use_cuda_kernels is set, but the run uses OpenMP: %s",
         s->error->message);
    close_device(s);
    *s->error = (Error){0};
  }
  return open_device(s, options, "openmp");
}

static void choose_staging(Solver *s, Choice staging) {
  if (s->backend->space == SPACE_HOST || comm_place(s->comm).size == 1) return;
  const Answer takes_device_memory =
      staging == CHOICE_ON ? ANSWER_NO : comm_takes_device_memory(s->backend->vendor);
  if (staging == CHOICE_OFF && takes_device_memory == ANSWER_NO)
    fail(s->error, STATUS_REFUSED,
         "--staging-buffer false needs a %s-aware MPI, and this one says that it is not",
         s->backend->vendor == VENDOR_NVIDIA ? "CUDA" : "GPU");
  s->is_staged = staging != CHOICE_OFF && takes_device_memory != ANSWER_YES;
}

// The whole mesh's may differ from the tile's in its last bit, and so then would every copy.
static double spacing_of(const Settings *settings, Axis axis) {
  return mesh_spacing(is_periodic(&settings->mesh, axis) ? &settings->tile : &settings->mesh, axis);
}

// Of that part of the mesh, with no fields yet.
static Patch patch_of(const Settings *settings, int reach, Box cells) {
  return (Patch){
      .chunk = chunk_of(&settings->mesh, reach, cells),
      .formulas = scheme_of(settings)->exact,
      .spacing = {spacing_of(settings, X), spacing_of(settings, Y)},
      .gamma = settings->gamma,
      .gravity = {settings->gravity[X], settings->gravity[Y]},
      .conserves_energy = settings->conserve_energy,
      .is_axisymmetric = settings->axisymmetric,
  };
}

static StepFacts facts_of(const Patch *patch) {
  FactFinder *const find[] = {EACH_SET(, step_facts)};
  return find[patch->formulas](patch);
}

// No arithmetic changes it.
int step_reach(const Settings *settings) {
  const Patch whole = patch_of(settings, 0, mesh_box(&settings->mesh));
  return facts_of(&whole).reach;
}

bool solver_open(Solver *s, const SolverOptions *options, Notes *notes) {
  s->now = (Moment){.dt = s->settings->initial_timestep};
  s->patch = patch_of(s->settings, s->decomposition.reach,
                      decomposition_cells(&s->decomposition, s->part));
  s->patch.fault = s->error;
  s->scheme = scheme_of(s->settings);
  s->standing_limit = no_limit();
  if (!find_formulas(s->scheme, options->arithmetic, &s->patch.formulas, s->error)) return false;
  if (options->arithmetic && s->scheme->exact == s->scheme->fast)
    note(notes, NOTE_NO_EFFECT, "--arithmetic (the accurate scheme has only one)");
  s->facts = facts_of(&s->patch);
  if (!choose_device(s, options, notes)) return false;
  s->kernels = s->backend->kernels[s->patch.formulas];
  s->schedule = find_schedule(options->schedule, s->backend, s->error);
  choose_staging(s, options->staging);
  s->overlap = options->overlap;
  if (s->overlap == CHOICE_ON && s->schedule &&
      (s->schedule != &fused_schedule || s->backend->space != SPACE_HOST))
    fail(s->error, STATUS_REFUSED, "--overlap true needs the fused step of the openmp back end");
  return comm_agree(s->comm, s->error);
}

static void allocate_fields(Solver *s, FieldSet fields) {
  Patch *patch = &s->patch;
  FOR_EACH_FIELD (field, fields) {
    const size_t skew = (size_t)field * FIELD_SKEW;
    const size_t bytes = (chunk_field_length(&patch->chunk) + skew) * sizeof(double);
    s->storage[field] = s->backend->allocate(patch, s->backend->space,
                                             is_state(field) ? FOR_STATE : FOR_SCRATCH, bytes);
    if (!s->storage[field].data) return;
    patch->field[field] =
        (double *)s->storage[field].data + skew + chunk_field_origin(&patch->chunk);
  }
}

static void release_fields(Solver *s, FieldSet fields) {
  FOR_EACH_FIELD (field, fields) {
    s->backend->release(&s->patch, s->storage[field]);
    s->storage[field] = (Buffer){0};
    s->patch.field[field] = NULL;
  }
}

static void tabulate_rows(Solver *s) {
  const Box stored = chunk_stored_box(&s->patch.chunk);
  s->row_offsets = memory_try_new((size_t)box_length(stored, Y), sizeof *s->row_offsets, s->error);
  if (!s->row_offsets) return;
  for (int j = stored.lo[Y]; j < stored.hi[Y]; j++)
    s->row_offsets[j - stored.lo[Y]] = j * s->patch.chunk.pitch;
  s->patch.row_offset = s->row_offsets - stored.lo[Y];
}

static bool seed_tracers(Solver *s) {
  s->tracers =
      tracers_create((TracerSetup){s->comm, s->backend, &s->patch, &s->decomposition, s->halo,
                                   s->is_staged, tracer_lattice(s->settings), room_for_tracers(s)});
  return comm_agree(s->comm, s->error);
}

bool solver_fill(Solver *s) {
  const FieldSet fields = s->schedule->fields(s);
  tabulate_rows(s);
  allocate_fields(s, fields);
  s->halo = halo_create(
      (HaloSetup){s->comm, s->backend, &s->patch, &s->decomposition, fields, s->is_staged});
  if (!comm_agree(s->comm, s->error)) return false;
  set_initial_state(s, fields);
  if (!comm_agree(s->comm, s->error)) return false;
  return !has_tracers(s->settings) || seed_tracers(s);
}

void solver_close(Solver *s) {
  tracers_destroy(s->tracers);
  halo_destroy(s->halo);
  if (s->patch.device) release_fields(s, ALL_FIELDS);
  if (s->ring.data) s->backend->release(&s->patch, s->ring);
  memory_delete(s->row_offsets);
  close_device(s);
}

static FieldSet derived_to_allocate(const Solver *s) {
  return P_AND_Q & ~s->schedule->fields(s);
}

double solver_derived_bytes(const Solver *s) {
  return (double)chunk_field_length(&s->patch.chunk) * sizeof(double) *
         count_fields(derived_to_allocate(s));
}

bool solver_derive(Solver *s) {
  if (!derived_to_allocate(s)) return true; // the schedule has left them
  allocate_fields(s, derived_to_allocate(s));
  if (!comm_agree(s->comm, s->error)) return false;
  halo_exchange(s->halo, STATE_FIELDS, 1);
  s->kernels->p_and_q(&s->patch);
  return true;
}

void solver_drop_derived(Solver *s) {
  release_fields(s, derived_to_allocate(s));
}
