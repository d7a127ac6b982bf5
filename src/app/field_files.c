#include "app/field_files.h"

#include "fields/canvas.h"
#include "fields/checkpoint.h"
#include "fields/image.h"
#include "fields/tracer_dump.h"
#include "fields/vtk.h"

bool check_field_files(const Simulation *s) {
  const Job *job = s->job;
  const char *checkpoint = job_checkpoint_path(job);
  if ((checkpoint || job->options.restart) && !checkpoint_library())
    fail(s->solver.error, STATUS_REFUSED, "checkpoints need HDF5, and this build has none");
  if (is_ever_due(job->settings.image) && !png_library())
    fail(s->solver.error, STATUS_REFUSED, "%s needs libpng, and this build has none",
         job->settings.image.frequency > 0 ? "image_frequency" : "image_interval");
  return comm_agree(s->solver.comm, s->solver.error);
}

// Rank 0 finds it. A restart keeps its own history's earlier frames.
static int first_step_cut(const Simulation *s, FrameKind kind) {
  const Settings *settings = &s->job->settings;
  const bool continues = is_first_rank(s) && s->solver.now.step > 0 &&
                         (kind != TRACER_FRAMES || has_tracers(settings)) &&
                         series_can_continue(kind, settings, s->lineage);
  return continues ? s->solver.now.step : 0;
}

static bool try_series(const Simulation *s, FrameKind kind) {
  return series_cut(kind, first_step_cut(s, kind), true, s->solver.comm, s->solver.error);
}

bool try_field_files(Simulation *s) {
  const Settings *settings = &s->job->settings;
  Comm *comm = s->solver.comm;
  Error *error = s->solver.error;
  if (is_ever_due(settings->visit)) {
    if (is_first_rank(s)) vtk_check_indexes(settings, error);
    if (!try_series(s, GRID_FRAMES) || !try_series(s, TRACER_FRAMES)) return false;
  }
  return (!is_ever_due(settings->image) || try_series(s, PICTURE_FRAMES)) &&
         (!s->checkpoint.path || checkpoint_try(&s->checkpoint, settings, comm, error));
}

double field_file_bytes(const Simulation *s) {
  enum { CHECKPOINT_BYTES = 40 << 20 }; // the buffers of HDF5 and MPI-IO
  const Job *job = s->job;
  const bool uses_hdf5 = job_checkpoint_path(job) || job->options.restart;
  const bool draws = is_ever_due(job->settings.image);
  const FieldSet fields = (uses_hdf5 || job->options.dump ? STATE_FIELDS : 0) |
                          (is_ever_due(job->settings.visit) ? VTK_FIELDS : 0) |
                          (draws ? image_fields(job->settings.image_field) : 0);
  const double dumped_row = (job->settings.mesh.cells[X] + 1.0) * sizeof(double);
  const double dumped = job->options.dump ? dumped_row + tracer_dump_bytes(&job->settings) : 0;
  const double derived = is_ever_due(job->settings.visit) ? solver_derived_bytes(&s->solver) : 0;
  return snapshot_bytes(&s->solver, fields) + derived + uses_hdf5 * CHECKPOINT_BYTES +
         draws * image_bytes(&job->settings) + dumped;
}

// Makes way for the frames from this step on.
static bool start_series(const Simulation *s, FrameKind kind, Error *error) {
  const int step = first_step_cut(s, kind);
  if (kind != PICTURE_FRAMES && is_first_rank(s)) vtk_cut_indexes(kind, step, error);
  return comm_agree(s->solver.comm, error) && series_cut(kind, step, false, s->solver.comm, error);
}

static Snapshot take_frame(Simulation *s, FieldSet fields) {
  Snapshot snapshot = take_snapshot(&s->solver, &s->copies, fields);
  snapshot.lineage = s->lineage;
  return snapshot;
}

static void write_vtk(Simulation *s, Error *error) {
  const int rank = comm_place(s->solver.comm).rank;
  if (s->last_written[VTK_FILES] == NEVER &&
      !(start_series(s, GRID_FRAMES, error) && start_series(s, TRACER_FRAMES, error)))
    return;
  Snapshot snapshot = {0};
  if (solver_derive(&s->solver)) {
    snapshot = take_frame(s, VTK_FIELDS);
    if (!failed(s->solver.error)) vtk_write(&snapshot, rank, error);
  }
  solver_drop_derived(&s->solver);
  if (!comm_agree(s->solver.comm, s->solver.error)) return;
  // The indexes never name a file that is not whole.
  if (!comm_agree(s->solver.comm, error) || rank != 0) return;
  vtk_add_to_indexes(&s->job->decomposition, &snapshot, error);
  s->has_outgrown_xdmf |= !xdmf_can_index(&s->job->decomposition, &snapshot);
}

static void write_image(Simulation *s, Error *error) {
  if (s->last_written[IMAGES] == NEVER && !start_series(s, PICTURE_FRAMES, error)) return;
  const ImageField shown = s->job->settings.image_field;
  if (image_halo_fields(shown)) halo_exchange(s->solver.halo, image_halo_fields(shown), 1);
  const Snapshot snapshot = take_frame(s, image_fields(shown));
  if (comm_agree(s->solver.comm, s->solver.error)) image_write(&snapshot, s->solver.comm, error);
}

static void write_checkpoint(Simulation *s, Error *error) {
  save_checkpoint(&s->solver, &s->copies, s->lineage, &s->checkpoint, error);
}

// The user must hear of a lost checkpoint, even if something else was lost first.
static void add_loss(Error *losses, const Error *loss) {
  const Error earlier = *losses;
  if (strstr(earlier.message, loss->message)) return;
  *losses = (Error){0};
  fail(losses, loss->status, "%s%s%s", earlier.message, failed(&earlier) ? "; " : "",
       loss->message);
}

// The time is a sum of steps, so its rounding must not hold a frame back by a whole step.
static double intervals_reached(double time, double interval) {
  return floor(time / interval * (1 + 1e-12));
}

// After a step from the time `earlier`.
static bool is_due(Cadence cadence, double earlier, Moment now) {
  const double interval = cadence.interval;
  if (is_multiple(now.step, cadence.frequency)) return true;
  return interval > 0 &&
         (now.time - earlier >= interval ||
          intervals_reached(now.time, interval) > intervals_reached(earlier, interval));
}

bool write_field_files(Simulation *s, Occasion occasion) {
  const Settings *settings = &s->job->settings;
  const struct {
    bool is_wanted;
    Cadence cadence;
    void (*write)(Simulation *, Error *);
  } kinds[FILE_KINDS] = {
      [CHECKPOINTS] = {job_checkpoint_path(s->job) && occasion != AT_START,
                       {.frequency = settings->checkpoint_frequency},
                       write_checkpoint},
      [VTK_FILES] = {is_ever_due(settings->visit), settings->visit, write_vtk},
      [IMAGES] = {is_ever_due(settings->image), settings->image, write_image},
  };
  const double earlier = s->time_of_last_occasion;
  s->time_of_last_occasion = s->solver.now.time;
  for (int k = 0; k < FILE_KINDS; k++) {
    if (!kinds[k].is_wanted || s->last_written[k] == s->solver.now.step) continue;
    if (occasion == AFTER_STEP && !is_due(kinds[k].cadence, earlier, s->solver.now)) continue;
    if (k != CHECKPOINTS && failed(&s->lost_output)) continue;
    Error loss = {0};
    region_enter(s->solver.patch.recorder, REGION_FILES);
    kinds[k].write(s, &loss);
    if (comm_agree(s->solver.comm, &loss))
      s->last_written[k] = s->solver.now.step;
    else
      add_loss(&s->lost_output, &loss);
    region_leave(s->solver.patch.recorder);
    if (failed(s->solver.error)) return false;
  }
  return true;
}
