// The plan of a fused step. It is made from the passes' declarations as the code compiles, and
// gives the march its lags, barriers and rows, and the tiles their barriers and planes.
#pragma once

#include "cuda/gather.cuh"
#include "kernels/passes.h"

// Each set of formulas has its own, which the linker must not take for one.
namespace {

// The stages are a load of the state, and then the step's passes.
constexpr int LOAD = 0, STAGES = 1 + STEP_PASSES;
constexpr int MAX_VALUES = 64, MAX_INPUTS = 128, NO_PLANE = -1;

// A field as one stage leaves it. NEW_DENSITY, for one, is three values in a step.
struct Value {
  Field field;
  int maker, last_reader; // stages
  int last_stencil;       // the last stage that reads it at another site; LOAD if none does
  bool is_result;         // of the step, so that its maker stores it

  // The march keeps a column's last few rows in registers. If other columns read it, the newest
  // also goes through shared memory.
  int lag, depth, first_shared_row, shared_rows;
  // A tile keeps it in a plane of shared memory, if other sites read it.
  int plane;
};

struct Input {
  int value;
  Reach stencil;
};

struct Stage {
  int first_input, end_of_inputs, first_value, end_of_values;
  Box need;                     // where it must run, for the new state at (0, 0); it may be nowhere
  int lag;                      // the rows by which it marches behind the load
  bool march_waits, tile_waits; // whether a barrier comes before it
  // Sets of values. At its barrier the march takes the first from the other columns, and a tile
  // sets the ghosts of the second.
  uint64_t passed_sideways, ghosted;
};

struct Plan {
  Stage stage[STAGES];
  Value value[MAX_VALUES];
  Input input[MAX_INPUTS];
  int values, longest_lag, shared_rows, planes;
  Box cells_read; // for the new state at (0, 0). The nodes that it reads are their corners
};

DERIVED Pass pass_of_stage(int stage, Variant variant) {
  if (stage == LOAD) return Pass{ON_CELLS, {}, STATE_FIELDS, 0};
  const Call call = call_in_step(stage - 1, variant);
  return declaration(call.pass, call.variant);
}

// Finds where each stage must run, and which of its results are `wanted` later.
DERIVED void find_needs(Plan *plan, Variant variant, FieldSet wanted[STAGES]) {
  Needs needs = NO_NEEDS;
  add_need(&needs, NEW_STATE_FIELDS, ORIGIN);
  for (int s = STAGES - 1; s >= LOAD; s--) {
    const Pass pass = pass_of_stage(s, variant);
    if (s == LOAD)
      plan->cells_read = box_hull(box_needed(&needs, CELL_STATE),
                                  box_grow(box_needed(&needs, VELOCITIES), reach(0, -1, 0, -1)));
    wanted[s] = pass.writes & fields_needed(&needs);
    plan->stage[s].need = work_back(&needs, pass, NOWHERE);
  }
}

DERIVED bool is_sideways(Reach stencil) {
  return stencil.lo[X] != 0 || stencil.hi[X] != 0;
}

DERIVED bool is_elsewhere(Reach stencil) {
  return is_sideways(stencil) || stencil.lo[Y] != 0 || stencil.hi[Y] != 0;
}

// Finds the value behind each read.
DERIVED void link_values(Plan *plan, Variant variant) {
  FieldSet wanted[STAGES] = {};
  find_needs(plan, variant, wanted);
  int latest[FIELD_COUNT] = {}, inputs = 0;
  for (int s = LOAD; s < STAGES; s++) {
    Stage &stage = plan->stage[s];
    stage.first_input = inputs, stage.first_value = plan->values;
    const Pass pass = box_is_empty(stage.need) ? NO_PASS : pass_of_stage(s, variant);
    for (const Read &read : pass.reads) {
      FOR_EACH_FIELD (field, read.fields) {
        Value &value = plan->value[latest[field]];
        value.last_reader = s;
        if (is_elsewhere(read.stencil)) value.last_stencil = s;
        plan->input[inputs++] = {latest[field], read.stencil};
      }
    }
    FOR_EACH_FIELD (field, wanted[s]) {
      latest[field] = plan->values;
      plan->value[plan->values++] = {field, s, s, LOAD, false, 0, 1, 0, 0, NO_PLANE};
    }
    stage.end_of_inputs = inputs, stage.end_of_values = plan->values;
  }
  FOR_EACH_FIELD (field, NEW_STATE_FIELDS) plan->value[latest[field]].is_result = true;
}

// The first stage after `stage` that waits, going round from the last to the load.
DERIVED int next_barrier(const Plan &plan, int stage, bool Stage::*waits) {
  do stage = (stage + 1) % STAGES;
  while (!(plan.stage[stage].*waits));
  return stage;
}

// A stage lags as little as its stencils let it. A field of the state is loaded as late as its
// readers let it, which spares registers.
DERIVED void find_lags(Plan *plan) {
  int latest_load[STATE_FIELD_COUNT] = {};
  for (int &lag : latest_load) lag = STAGES;
  for (Stage &stage : plan->stage) {
    for (int k = stage.first_input; k < stage.end_of_inputs; k++) {
      const Input input = plan->input[k];
      stage.lag = max_int(stage.lag, plan->value[input.value].lag + input.stencil.hi[Y]);
    }
    for (int k = stage.first_input; k < stage.end_of_inputs; k++) {
      const Input input = plan->input[k];
      if (plan->value[input.value].maker != LOAD) continue;
      latest_load[input.value] = min_int(latest_load[input.value], stage.lag - input.stencil.hi[Y]);
    }
    for (int k = stage.first_value; k < stage.end_of_values; k++) plan->value[k].lag = stage.lag;
    plan->longest_lag = max_int(plan->longest_lag, stage.lag);
  }
  for (int k = 0; k < STATE_FIELD_COUNT; k++) plan->value[k].lag = latest_load[k];
}

// A stage waits if it reads, from another column, a row that was made since the last barrier.
DERIVED void plan_march(Plan *plan) {
  find_lags(plan);
  for (int s = LOAD, last_barrier = LOAD; s < STAGES; s++) {
    Stage &stage = plan->stage[s];
    for (int k = stage.first_input; k < stage.end_of_inputs; k++) {
      const Reach stencil = plan->input[k].stencil;
      Value &value = plan->value[plan->input[k].value];
      const int age = stage.lag - value.lag; // of the row that the stage is at
      value.depth = max_int(value.depth, age - stencil.lo[Y] + 1);
      if (!is_sideways(stencil)) continue;
      value.shared_rows = 1;
      stage.march_waits |= age == stencil.hi[Y] && value.maker >= last_barrier;
    }
    if (stage.march_waits) last_barrier = s;
  }
  for (int k = 0; k < plan->values; k++) {
    Value &value = plan->value[k];
    if (value.maker == LOAD) value.shared_rows = 2; // the next is on its way
    value.first_shared_row = plan->shared_rows;
    plan->shared_rows += value.shared_rows;
    if (value.shared_rows > 0)
      plan->stage[next_barrier(*plan, value.maker, &Stage::march_waits)].passed_sideways |=
          SET_OF(k);
  }
}

// A plane can be written again once a barrier has followed the last read from another site.
DERIVED void plan_tiles(Plan *plan) {
  Value tenant[MAX_VALUES] = {};
  for (int s = LOAD, last_barrier = LOAD; s < STAGES; s++) {
    Stage &stage = plan->stage[s];
    for (int k = stage.first_input; k < stage.end_of_inputs; k++)
      stage.tile_waits |= is_elsewhere(plan->input[k].stencil) &&
                          plan->value[plan->input[k].value].maker >= last_barrier;
    if (stage.tile_waits) last_barrier = s;
    for (int k = stage.first_value; k < stage.end_of_values; k++) {
      Value &value = plan->value[k];
      if (value.last_stencil == LOAD) continue;
      for (value.plane = 0; value.plane < plan->planes; value.plane++)
        if (tenant[value.plane].last_reader <= s && tenant[value.plane].last_stencil < last_barrier)
          break;
      tenant[value.plane] = value;
      plan->planes = max_int(plan->planes, value.plane + 1);
    }
  }
  // The state comes with its ghosts, and a value that only its own site reads needs none.
  for (int k = STATE_FIELD_COUNT; k < plan->values; k++) {
    const Value &value = plan->value[k];
    if (value.plane != NO_PLANE && is_mirrored(value.field))
      plan->stage[next_barrier(*plan, value.maker, &Stage::tile_waits)].ghosted |= SET_OF(k);
  }
}

DERIVED Plan make_plan(Variant variant) {
  Plan plan = {};
  link_values(&plan, variant);
  plan_march(&plan);
  plan_tiles(&plan);
  return plan;
}

// The variant is that of the first sweep.
template <Variant VARIANT>
constexpr Plan PLAN = make_plan(VARIANT);

// How far the step reads around a site.
template <Variant VARIANT>
constexpr Reach RIM = reach_of(PLAN<VARIANT>.stage[LOAD].need);

// Runs a stage other than the load, and stores the step's results if `own` has the site.
//
//   read(value, di, dj)   gives an input; `value` is a Constant
//   keep(value, result)   takes a result
template <Variant VARIANT, int STAGE, typename Reader, typename Keeper>
DEVICE void run_stage(const Frame &frame, const Box &own, int i, int j, Reader read, Keeper keep) {
  constexpr Stage stage = PLAN<VARIANT>.stage[STAGE];
  constexpr Call call = call_in_step(STAGE - 1, VARIANT);
  Site at;
  at.i = i, at.j = j;
  for_constants<stage.first_input, stage.end_of_inputs>([&](auto k) LAMBDA {
    constexpr Input input = PLAN<VARIANT>.input[k.value];
    constexpr Field field = PLAN<VARIANT>.value[input.value].field;
    const Constant<input.value> value = {};
    gather<field, STENCIL(input.stencil)>(&at, [&](int di, int dj)
                                                   LAMBDA { return read(value, di, dj); });
  });
#define RUN_PASS(name, ...)                                                                        \
  if constexpr (call.pass == PASS(name) && !box_is_empty(stage.need))                              \
    name##_site(&frame.step, &at, call.variant);
  PASSES(RUN_PASS)
#undef RUN_PASS
  for_constants<stage.first_value, stage.end_of_values>([&](auto k) LAMBDA {
    constexpr Value value = PLAN<VARIANT>.value[k.value];
    keep(k, at.out[value.field]);
    if (value.is_result && box_holds(own, i, j))
      *in_memory(frame, value.field, i, j) = at.out[value.field];
  });
}

} // namespace
