! Makes every call of the module, and prints the release and the digest of its deck.
program caller
  use, intrinsic :: iso_c_binding
  use mpi
  use clover
  implicit none
  character(*), parameter :: nl = new_line("a")
  character(*), parameter :: deck = "*clover"//nl//"state 1 density=1 energy=2 xvel=1"//nl// &
    "x_cells=30 y_cells=20 end_step=20 end_time=100 x_tracers=3 y_tracers=2 visit_frequency=1"
  character(20) :: schedule = "per-kernel"
  type(c_ptr) :: solver
  type(clover_extent) :: part
  type(clover_summary) :: summary
  real(c_double), allocatable :: values(:, :)
  real(c_double) :: x(6), y(6)
  integer(c_int64_t) :: digest, id(6)
  integer :: provided, rank, error, held

  call MPI_Init_thread(MPI_THREAD_FUNNELED, provided, error)
  call MPI_Comm_rank(MPI_COMM_WORLD, rank, error)
  if (clover_create(deck, solver, backend="metal") /= CLOVER_REFUSED) error stop 1
  if (index(clover_error(solver), "'metal'") == 0) error stop 2
  call clover_destroy(solver)

  call ok(clover_create(deck, solver, comm=MPI_COMM_WORLD, arithmetic="fast "))
  if (clover_arithmetic(solver)//clover_scheme(solver) /= "fastcloverleaf") error stop 16
  call clover_destroy(solver)
  if (clover_find_field("yvel ") /= CLOVER_YVEL) error stop 17
  if (clover_find_field("colour") /= CLOVER_NO_FIELD) error stop 18
  if (clover_field_name(CLOVER_ENERGY)//clover_field_name(CLOVER_NO_FIELD) /= "energy") error stop 19

  call ok(clover_create(deck, solver, comm=MPI_COMM_WORLD, schedule=schedule))
  if (index(clover_warning(solver, 1), "visit") /= 1) error stop 3
  if (len(clover_warning(solver, 2)) + len(clover_error(solver)) /= 0) error stop 4
  part = clover_get_extent(solver, CLOVER_DENSITY)
  if (2*part%columns*part%rows /= clover_x_cells(solver)*clover_y_cells(solver)) error stop 5
  if (clover_x(solver, CLOVER_XVEL, 0) + clover_y(solver, CLOVER_ENERGY, 1) /= 7.5) error stop 6
  call ok(clover_save(solver, "start.h5  "))
  if (index(clover_mpi_version(), "MPI") == 0) error stop 13
  if (clover_agree(solver, "no ") /= CLOVER_REFUSED) error stop 14
  if (len(clover_error(solver)) /= 2) error stop 15
  call ok(clover_agree(solver))

  allocate (values(part%columns, part%rows), source=4d0)
  call ok(clover_set_field(solver, CLOVER_DENSITY, values))
  call ok(clover_set_pressure(solver, values))
  call ok(clover_get_field(solver, CLOVER_ENERGY, values))
  if (any(abs(values - 2.5) > 1e-14)) error stop 7
  call ok(clover_get_pressure(solver, values))
  if (any(abs(values - 4) > 1e-14)) error stop 8
  call ok(clover_step(solver))
  if (clover_current_step(solver) /= 1) error stop 9
  if (clover_current_dt(solver) /= clover_current_time(solver)) error stop 10
  call ok(clover_advance_to(solver, 0.5d0))
  call ok(clover_get_summary(solver, summary))
  if (summary%time /= 0.5d0) error stop 11

  call ok(clover_restore(solver, "start.h5"))
  call ok(clover_get_tracers(solver, id, x, y))
  held = int(clover_count_tracers(solver))
  if (held == 0 .or. any(y(:held) /= 25 + 50*(id(:held)/3))) error stop 12
  call clover_limit_wall_time(solver, 0d0)
  do while (.not. clover_is_finished(solver))
    call ok(clover_run(solver))
  end do
  call ok(clover_get_digest(solver, digest))
  if (rank == 0) print "(a, 1x, z16.16)", clover_version(), digest
  call clover_destroy(solver)
  call MPI_Finalize(error)

contains

  subroutine ok(status)
    integer, intent(in) :: status
    if (status == CLOVER_OK) return
    print *, clover_error(solver)
    error stop
  end subroutine

end program
