// The tracers as dots on a picture. Of a lattice so fine that it would hide the field, only every
// nth row and column is shown.
#pragma once

#include "comm/comm.h"
#include "fields/canvas.h"
#include "fields/snapshot.h"

// A pixel, counted from the top left of the mesh's picture.
typedef struct {
  int x, y;
} Dot;

typedef struct {
  Dot *dot; // for memory_delete()
  size_t count;
} Dots;

// Every rank calls it, and rank 0 gets those of all. `pixels` are those that show the mesh. About
// an axis of symmetry, each dot has its mirror image below them.
Dots gather_dots(const Snapshot *snapshot, Box pixels, Comm *comm);

// The mesh's picture starts `left` pixels into the canvas.
void draw_dots(Canvas *canvas, Dots dots, Box pixels, int left);
