// The fields as binary, legacy VTK: one rectilinear grid for each rank and moment.
#pragma once

#include "base/error.h"
#include "fields/snapshot.h"
#include "mesh/decomposition.h"

#define VTK_FIELDS (STATE_FIELDS | SET_OF(PRESSURE) | SET_OF(VISCOSITY))

// For fnmatch().
#define VTK_NAMES "clover.*.[0-9][0-9][0-9][0-9][0-9]*.vtk"
// It ends at NULL.
extern const char *const vtk_index_names[];

bool vtk_write(const Snapshot *snapshot, int rank, Error *error);

const char *vtk_field_name(Field field);

enum { VTK_NAME_BYTES = 48 };
const char *vtk_file_name(int rank, int step, char name[VTK_NAME_BYTES]);

// Where each array starts, in bytes, in the file of a part with these cells.
typedef struct {
  int64_t coordinates[3];
  int64_t field[FIELD_COUNT];
} VtkLayout;

VtkLayout vtk_layout(Box cells);

// Adds a moment to clover.visit, for VisIt, and to clover.xmf, for ParaView. The first call of a
// run keeps only what they hold of earlier steps.
bool vtk_add_to_indexes(const Decomposition *decomposition, Moment moment, bool is_first,
                        Error *error);
