// A back end is where the fields live and the kernels run. It is this table.
// Only a back end may touch fields that are not in SPACE_HOST, and none calls MPI.
//
// Work may be queued: it is done in order, and is complete when synchronize(), or any entry that
// gives a result, returns. A failure is recorded in patch->fault. Later calls are then harmless,
// so that the ranks stay in step until they next compare notes.
#pragma once

#include "base/memory.h"
#include "base/vendor.h"
#include "mesh/dt_limit.h"
#include "mesh/halo_message.h"
#include "mesh/patch.h"
#include "mesh/tracers.h"

#include <stdio.h>

typedef struct {
  const char *device; // a number or part of a name; NULL to choose by `node_rank`
  int node_rank;
  int block[AXES]; // the most cells in a block of the CPU's fused step; 0 to choose
} Request;

enum { NAME_BYTES = 256 };

typedef struct {
  char name[NAME_BYTES];
  char binding[NAME_BYTES]; // of threads to cores
  char vectors[NAME_BYTES];
  int vector_width; // 0 if it is not known
  int threads;
  uint64_t identity; // the same for ranks that share a device
  double free_bytes; // of the device's own memory, if it has any
} DeviceInfo;

// In a second, at best. The bytes are those read and those written.
typedef struct {
  double bytes, flops;
} Peaks;

// Something to be called often, on the main thread, during long work.
typedef struct {
  void (*call)(void *context);
  void *context;
} Poll;

typedef struct {
  double dt;
  Axis first_sweep;
  const Poll *poll; // may be NULL
} FusedStep;

// A fused step is taken whole, or in two parts: first the interior, which reads no halo, and then
// the frame around it. Between those two, the state's cells within a step's reach of the halo are
// still the old ones.
typedef enum { WHOLE_STEP, INTERIOR, FRAME } StepPart;

// The physics. Each kernel covers the whole chunk, and a limit's cell is in local indices.
typedef struct {
  void (*ideal_gas)(const Patch *patch, Phase phase);
  void (*viscosity)(const Patch *patch);
  DtLimit (*calc_dt)(const Patch *patch);
  void (*pdv)(const Patch *patch, Phase phase, double dt);
  void (*accelerate)(const Patch *patch, double dt);
  void (*flux_calc)(const Patch *patch, double dt, Axis first_sweep);
  void (*advec_cell)(const Patch *patch, double dt, Sweep sweep);
  void (*advec_mom)(const Patch *patch, Sweep sweep);
  void (*reset_field)(const Patch *patch);

  // For the fused schedule, which a back end may lack; then these are NULL. They read only the
  // state, and its halo: one cell of it, or for a step all of it.
  void (*p_and_q)(const Patch *patch); // makes PRESSURE and VISCOSITY
  DtLimit (*calc_dt_from_state)(const Patch *patch);
  FieldSet (*fused_scratch)(const Patch *patch); // what a step needs besides the state
  // Replaces the state, and gives the new state's limit.
  DtLimit (*fused_step)(Patch *patch, FusedStep step, StepPart part);
} Kernels;

typedef struct {
  const char *name;
  Space space;            // where the fields are
  Vendor vendor;          // of the device, if that is known
  bool has_pinned_memory; // else SPACE_PINNED gives plain host memory

  void (*list_devices)(FILE *stream);
  // Makes the device this process's own, as some MPIs need before they start. open() reports
  // failures. It may be NULL, and so may close().
  void (*claim)(const Request *request);
  // Sets patch->device. A device that cannot be had is a fault with STATUS_REFUSED.
  bool (*open)(Patch *patch, const Request *request, DeviceInfo *info);
  void (*close)(Patch *patch);
  // Where each thread has a current device; else NULL. select() makes it the patch's, as open()
  // does, and deselect() puts back the one before.
  void (*select)(const Patch *patch);
  void (*deselect)(void);
  Peaks (*measure_peaks)(const Patch *patch);
  // Just after patch->recorder is set, and just before it is read.
  void (*start_recording)(const Patch *patch);
  void (*finish_recording)(const Patch *patch);

  // In the back end's space; or for a device, in SPACE_PINNED. `data` is NULL on failure.
  Buffer (*allocate)(const Patch *patch, Space space, Purpose purpose, size_t bytes);
  void (*release)(const Patch *patch, Buffer buffer);
  void (*upload)(const Patch *patch, void *to, const void *from, size_t bytes);
  void (*download)(const Patch *patch, void *to, const void *from, size_t bytes);
  void (*synchronize)(const Patch *patch);
  void (*fill)(const Patch *patch, Field field, Box box, double value);

  // Packs an OUTGOING message into the buffer, or unpacks an INCOMING one from it.
  void (*copy_message)(const Patch *patch, const HaloMessage *message, double *buffer);
  void (*apply_boundary)(const Patch *patch, FieldSet fields);

  const Kernels *kernels[FORMULA_SETS];
  void (*field_summary)(const Patch *patch, Sums *sums);
  uint64_t (*digest)(const Patch *patch);

  // The predictor comes before the gas's step, and the corrector after it.
  void (*push_tracers)(const Patch *patch, const TracerColumns *tracers, Phase phase, double dt);
  void (*arrange_tracers)(const Patch *patch, const TracerPass *pass);

  // For a fused step that keeps memory of its own, and can be taken in two parts; else NULL.
  double (*fused_host_bytes)(const Patch *patch); // at most what fused_start() allocates
  void (*fused_start)(const Patch *patch);
  // What taking a step in two parts adds, as a fraction of its time; infinite if it cannot be done.
  double (*fused_split_cost)(const Patch *patch);
} Backend;

BEGIN_C_LINKAGE
extern const Kernels EACH_SET(, tuned_kernels), EACH_SET(, plain_kernels),
    EACH_SET(, target_plain_kernels), EACH_SET(, cuda_kernels);
END_C_LINKAGE

// cuda_backend is src/cuda, whether nvcc or hipcc built it.
extern const Backend openmp_backend, loops_backend, target_backend, cuda_backend;
