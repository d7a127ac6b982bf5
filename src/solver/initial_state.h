#pragma once

#include "solver/solver.h"

// Nothing reads a value before it is set. A debug build makes sure of that.
#ifdef NDEBUG
#define UNSET 0.0
#else
#define UNSET NAN
#endif

// Touches all of `fields`, and paints the deck's states. The time follows the cells plus their
// areas.
void set_initial_state(Solver *solver, FieldSet fields);

// CloverLeaf's way: each state sets its cells and their corners, over those before it.
void paint_in_turn(Solver *solver);

// Calls the brush with boxes of the cells that a state covers within a window, in local indices.
typedef void Brush(Box cells, void *context);
void paint_state(const Solver *solver, const InitialRegion *state, Box local_window, Brush *brush,
                 void *context);

// What a deck's state gives each of the state's fields, by the keyword of that field's name; or 0.
void values_of(const InitialRegion *state, double values[FIELD_COUNT]);

// With sealed_walls, takes the normal velocity from the nodes on the walls.
void seal_walls(const Solver *solver);
