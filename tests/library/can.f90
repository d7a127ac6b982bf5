! Prints the volume and the kinetic energy of an axisymmetric burst.
program can
  use, intrinsic :: iso_c_binding
  use clover
  implicit none
  character(*), parameter :: nl = new_line("a")
  character(*), parameter :: deck = "*clover"//nl//"state 1 density=1 pressure=1"//nl// &
    "state 2 density=2 pressure=9 geometry=circle xmin=1 ymin=0 radius=0.4"//nl// &
    "x_cells=24 y_cells=16 xmax=3 ymax=2 end_step=12 axisymmetric"
  type(c_ptr) :: solver
  type(clover_summary) :: summary

  if (clover_create(deck, solver) /= CLOVER_OK) error stop 1
  if (clover_run(solver) /= CLOVER_OK) error stop 2
  if (clover_get_summary(solver, summary) /= CLOVER_OK) error stop 3
  print "(2es26.17)", summary%volume, summary%kinetic_energy
  call clover_destroy(solver)
end program
