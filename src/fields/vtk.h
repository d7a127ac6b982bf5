// The fields as binary, legacy VTK: one rectilinear grid for each rank and moment. The tracers are
// points, in files of their own.
#pragma once

#include "fields/series.h"
#include "fields/snapshot.h"
#include "mesh/decomposition.h"

#define VTK_FIELDS (STATE_FIELDS | SET_OF(PRESSURE) | SET_OF(VISCOSITY))

// For fnmatch().
#define VTK_NAMES "clover.*.[0-9][0-9][0-9][0-9][0-9]*.vtk"
#define VTK_TRACER_NAMES "tracers.*.[0-9][0-9][0-9][0-9][0-9]*.vtk"
// It ends at NULL.
const char *const *vtk_index_names(const Settings *settings);

bool vtk_write(const Snapshot *snapshot, int rank, Error *error);

const char *vtk_field_name(Field field);

// Where each array starts, in bytes, in the file of a part with these cells.
typedef struct {
  int64_t coordinates[3];
  int64_t field[FIELD_COUNT];
} VtkLayout;

VtkLayout vtk_layout(Box cells);

// The same, in a file of so many tracers.
typedef struct {
  int64_t points, vertices, ids;
} VtkTracerLayout;

VtkTracerLayout vtk_tracer_layout(int64_t count);

// Whether a run may replace or remove the indexes that it would. It changes nothing.
bool vtk_check_indexes(const Settings *settings, Error *error);
// Leaves the indexes of one kind with only the steps before this one.
bool vtk_cut_indexes(FrameKind kind, int step, Error *error);
// ParaView's default reader holds an array's offset in 32 bits, and beyond that would show another
// array's bytes. So the XDMF indexes leave out a moment that has such a file.
bool xdmf_can_index(const Decomposition *decomposition, const Snapshot *snapshot);
// Adds a moment to the .visit indexes, for VisIt, and to the XDMF ones, for ParaView.
bool vtk_add_to_indexes(const Decomposition *decomposition, const Snapshot *snapshot, Error *error);
