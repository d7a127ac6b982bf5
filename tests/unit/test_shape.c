// shape_cover() searches. These tests hold it to the rules as they are stated, cell by cell.
#include "mesh/shape.h"
#include "unit.h"

enum { MAX_CELLS = 24 };

typedef struct {
  int times[MAX_CELLS + 2][MAX_CELLS + 2];
} Canvas;

static void mark(Box cells, void *canvas) {
  for (int j = cells.lo[Y]; j < cells.hi[Y]; j++)
    for (int i = cells.lo[X]; i < cells.hi[X]; i++) ((Canvas *)canvas)->times[j + 1][i + 1]++;
}

static bool covers(const Shape *shape, const Mesh *mesh, const int cell[AXES]) {
  bool in_rectangle = true;
  double distance_squared = 0;
  for (Axis axis = X; axis < AXES; axis++) {
    const double nudge = mesh_spacing(mesh, axis) / 100;
    const double apart = mesh_centre(mesh, axis, cell[axis]) - (shape->min[axis] + nudge);
    distance_squared += apart * apart;
    in_rectangle &= mesh_node(mesh, axis, cell[axis] + 1) >= shape->min[axis] + nudge &&
                    mesh_node(mesh, axis, cell[axis]) < shape->max[axis] - nudge;
  }
  return shape->geometry == CIRCLE ? sqrt(distance_squared) <= shape->radius : in_rectangle;
}

// Often exactly on a node, where the rules are delicate.
static double random_place(const Mesh *mesh, Axis axis) {
  return random_int(0, 1) ? random_real(-5, 9)
                          : mesh_node(mesh, axis, random_int(-2, mesh->cells[axis] + 2));
}

TEST(rectangles_and_circles) {
  for (int trial = 0; trial < 5000; trial++) {
    const Mesh mesh = {{random_int(1, MAX_CELLS), random_int(1, MAX_CELLS)},
                       {-3, -1},
                       {7, 5},
                       .sealed_walls = false};
    const Shape shape = {trial % 2 ? CIRCLE : RECTANGLE,
                         {random_place(&mesh, X), random_place(&mesh, Y)},
                         {random_place(&mesh, X), random_place(&mesh, Y)},
                         random_real(0, 6),
                         false};
    const Box window =
        box_from(random_int(-3, 5), random_int(5, 30), random_int(-3, 5), random_int(5, 30));
    Canvas canvas = {0};
    shape_cover(&shape, &mesh, window, mark, &canvas);
    Box hull = {0};
    for (int j = -1; j <= mesh.cells[Y]; j++) {
      for (int i = -1; i <= mesh.cells[X]; i++) {
        const bool is_covered = box_holds(window, i, j) && covers(&shape, &mesh, (int[]){i, j});
        assert_int_equal(canvas.times[j + 1][i + 1], is_covered);
        if (is_covered) hull = box_hull(hull, box_from(i, i + 1, j, j + 1));
      }
    }
    assert_int_equal(box_area(shape_extent(&shape, &mesh, window)), box_area(hull));
  }
}

static Box cell_of_point(double x, double y) {
  const Mesh mesh = {{10, 5}, {0, 0}, {10, 10}, .sealed_walls = false};
  const Shape point = {.geometry = POINT, .min = {x, y}};
  return shape_extent(&point, &mesh, box_from(-9, 99, -9, 99));
}

static void assert_point_is_in(double x, double y, int i, int j) {
  const Box found = cell_of_point(x, y), expected = box_from(i, i + 1, j, j + 1);
  assert_memory_equal(&found, &expected, sizeof found);
}

TEST(points) {
  assert_point_is_in(0, 0, 0, 0);
  assert_point_is_in(3, 4, 3, 2);
  assert_point_is_in(3.5, 3.9, 3, 1);
  assert_point_is_in(10, 10, 9, 4);
  assert_true(box_is_empty(cell_of_point(10.5, 5)));
  assert_true(box_is_empty(cell_of_point(5, -0.5)));
}

int main(void) {
  const struct CMUnitTest tests[] = {cmocka_unit_test(rectangles_and_circles),
                                     cmocka_unit_test(points)};
  return cmocka_run_group_tests(tests, NULL, NULL);
}
