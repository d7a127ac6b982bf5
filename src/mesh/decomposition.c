#include "mesh/decomposition.h"

// At least this share of the ranks is used, and using fewer must cut the work to this share.
#define MOST_OF 0.98

static Decomposition uncut(const Mesh *mesh, int reach) {
  return (Decomposition){{mesh->cells[X], mesh->cells[Y]},
                         {1, 1},
                         {is_periodic(mesh, X), is_periodic(mesh, Y)},
                         reach};
}

static int most_parts(const Decomposition *d, Axis axis) {
  return max_int(d->cells[axis] / d->reach, 1);
}

// A ring that is cut at all is also cut where its ends meet.
static int cuts(const Decomposition *d, Axis axis) {
  return d->parts[axis] - 1 + (d->is_periodic[axis] && d->parts[axis] > 1);
}

static int64_t cut_length(const Decomposition *d) {
  return (int64_t)cuts(d, X) * d->cells[Y] + (int64_t)cuts(d, Y) * d->cells[X];
}

// Ties go to fewer parts along x: whole rows are cheaper to pack.
static bool is_better(const Decomposition *a, const Decomposition *b) {
  if (decomposition_ranks(a) != decomposition_ranks(b))
    return decomposition_ranks(a) > decomposition_ranks(b);
  return cut_length(a) < cut_length(b);
}

// The cells that the largest part computes, its halo included.
static double largest_part(const Decomposition *d) {
  double cells = 1;
  for (Axis axis = X; axis < AXES; axis++)
    cells *= ceiling_ratio(d->cells[axis], d->parts[axis]) +
             d->reach * (d->is_periodic[axis] ? 2 : min_int(cuts(d, axis), 2));
  return cells;
}

static Decomposition with_columns(Decomposition d, int ranks, int columns) {
  d.parts[X] = columns;
  d.parts[Y] = min_int(ranks / columns, most_parts(&d, Y));
  return d;
}

// Among very many columns, only the most that give each number of rows are worth trying.
static int next_columns(int columns, int ranks, int most_columns) {
  const int next = columns + 1;
  return next < 1 << 17 || next > most_columns ? next
                                               : min_int(ranks / (ranks / next), most_columns);
}

Decomposition decompose(const Mesh *mesh, int reach, int ranks) {
  const Decomposition whole = uncut(mesh, reach);
  const int most_columns = min_int(ranks, most_parts(&whole, X));
  Decomposition fullest = with_columns(whole, ranks, 1);
  for (int columns = 2; columns <= most_columns;
       columns = next_columns(columns, ranks, most_columns)) {
    const Decomposition candidate = with_columns(whole, ranks, columns);
    if (is_better(&candidate, &fullest)) fullest = candidate;
  }
  // A large prime can only be cut into slivers. Then a few ranks are better left idle.
  Decomposition quickest = fullest;
  for (int columns = 1; columns <= most_columns;
       columns = next_columns(columns, ranks, most_columns)) {
    const Decomposition candidate = with_columns(whole, ranks, columns);
    if (decomposition_ranks(&candidate) >= MOST_OF * decomposition_ranks(&fullest) &&
        largest_part(&candidate) < largest_part(&quickest))
      quickest = candidate;
  }
  return largest_part(&quickest) < MOST_OF * largest_part(&fullest) ? quickest : fullest;
}

bool decompose_as(const Mesh *mesh, int reach, int ranks, const int parts[AXES],
                  Decomposition *result, Error *error) {
  const int64_t needed = (int64_t)parts[X] * parts[Y];
  if (needed != ranks)
    return fail(error, STATUS_REFUSED, "--decomposition %dx%d needs %lld ranks, but the run has %d",
                parts[X], parts[Y], (long long)needed, ranks);
  *result = uncut(mesh, reach);
  for (Axis axis = X; axis < AXES; axis++) {
    if (parts[axis] > most_parts(result, axis))
      return fail(error, STATUS_REFUSED,
                  "--decomposition %dx%d cuts the %d cells along %c into parts of fewer than %d",
                  parts[X], parts[Y], mesh->cells[axis], "xy"[axis], reach);
    result->parts[axis] = parts[axis];
  }
  return true;
}

int decomposition_ranks(const Decomposition *d) {
  return d->parts[X] * d->parts[Y];
}

Box decomposition_cells(const Decomposition *d, int rank) {
  const int place[AXES] = {rank % d->parts[X], rank / d->parts[X]};
  Box cells;
  for (Axis axis = X; axis < AXES; axis++) {
    cells.lo[axis] = split_point(d->cells[axis], d->parts[axis], place[axis]);
    cells.hi[axis] = split_point(d->cells[axis], d->parts[axis], place[axis] + 1);
  }
  return cells;
}

int decomposition_neighbour(const Decomposition *d, int rank, int dx, int dy) {
  int place[AXES] = {rank % d->parts[X] + dx, rank / d->parts[X] + dy};
  for (Axis axis = X; axis < AXES; axis++) {
    const int parts = d->parts[axis];
    if (cuts(d, axis) == parts) place[axis] -= round_down(place[axis], parts);
    if (place[axis] < 0 || place[axis] >= parts) return NO_RANK;
  }
  return place[Y] * d->parts[X] + place[X];
}

int decomposition_rank_of_kind(const Decomposition *d, int kind) {
  int place[AXES];
  for (Axis axis = X; axis < AXES; axis++, kind /= KINDS_ALONG_AXIS) {
    // The longer parts are spread evenly, and end with the last. The first is a shorter one.
    const int parts = d->parts[axis], longer = d->cells[axis] % parts;
    const int first_longer = longer > 0 ? ceiling_ratio(parts, longer) - 1 : 0,
              second_shorter = min_int(parts / (parts - longer), parts - 1);
    place[axis] = (int[]){0, parts - 1, first_longer, second_shorter}[kind % KINDS_ALONG_AXIS];
  }
  return place[Y] * d->parts[X] + place[X];
}
