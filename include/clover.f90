! The CloverLeaf solver as a library, for Fortran 2003. Compile this file with your program, and link
! libclover. clover.h describes each function. Strings lose their trailing blanks, and an array of
! values is values(columns, rows).
module clover
  use, intrinsic :: iso_c_binding
  implicit none
  private

  public :: clover_create, clover_error, clover_warning, clover_version, clover_is_finished
  public :: clover_save, clover_restore, clover_step, clover_run, clover_advance_to
  public :: clover_limit_wall_time, clover_current_step, clover_current_time, clover_current_dt
  public :: clover_get_summary, clover_get_digest, clover_x_cells, clover_y_cells
  public :: clover_get_extent, clover_x, clover_y, clover_get_field, clover_set_field
  public :: clover_get_pressure, clover_set_pressure, clover_count_tracers, clover_get_tracers
  public :: clover_destroy, clover_agree, clover_mpi_version, clover_scheme, clover_arithmetic
  public :: clover_find_field, clover_field_name

  integer(c_int), parameter, public :: CLOVER_OK = 0, CLOVER_REFUSED = 2, CLOVER_BREAKDOWN = 3, &
                                       CLOVER_SYSTEM = 4
  integer(c_int), parameter, public :: CLOVER_DENSITY = 0, CLOVER_ENERGY = 1, CLOVER_XVEL = 2, &
                                       CLOVER_YVEL = 3, CLOVER_NO_FIELD = 255

  type, bind(c), public :: clover_summary
    integer(c_int) :: step
    real(c_double) :: time, volume, mass, density, pressure
    real(c_double) :: internal_energy, kinetic_energy, total_energy
  end type

  type, bind(c), public :: clover_extent
    integer(c_int) :: first_i, first_j, columns, rows
  end type

  type, bind(c) :: clover_options
    type(c_ptr) :: communicator = c_null_ptr, backend = c_null_ptr, schedule = c_null_ptr, &
                   device = c_null_ptr
  end type

  interface
    integer(c_int) function clover_step(solver) bind(c)
      import
      type(c_ptr), value :: solver
    end function
    integer(c_int) function clover_run(solver) bind(c)
      import
      type(c_ptr), value :: solver
    end function
    integer(c_int) function clover_advance_to(solver, time) bind(c)
      import
      type(c_ptr), value :: solver
      real(c_double), value :: time
    end function
    subroutine clover_limit_wall_time(solver, seconds) bind(c)
      import
      type(c_ptr), value :: solver
      real(c_double), value :: seconds
    end subroutine
    integer(c_int) function clover_current_step(solver) bind(c)
      import
      type(c_ptr), value :: solver
    end function
    real(c_double) function clover_current_time(solver) bind(c)
      import
      type(c_ptr), value :: solver
    end function
    real(c_double) function clover_current_dt(solver) bind(c)
      import
      type(c_ptr), value :: solver
    end function
    integer(c_int) function clover_get_summary(solver, summary) bind(c)
      import
      type(c_ptr), value :: solver
      type(clover_summary), intent(out) :: summary
    end function
    integer(c_int) function clover_get_digest(solver, digest) bind(c)
      import
      type(c_ptr), value :: solver
      integer(c_int64_t), intent(out) :: digest
    end function
    integer(c_int) function clover_x_cells(solver) bind(c)
      import
      type(c_ptr), value :: solver
    end function
    integer(c_int) function clover_y_cells(solver) bind(c)
      import
      type(c_ptr), value :: solver
    end function
    type(clover_extent) function clover_get_extent(solver, field) bind(c)
      import
      type(c_ptr), value :: solver
      integer(c_int), value :: field
    end function
    real(c_double) function clover_x(solver, field, i) bind(c)
      import
      type(c_ptr), value :: solver
      integer(c_int), value :: field
      integer(c_int), value :: i
    end function
    real(c_double) function clover_y(solver, field, j) bind(c)
      import
      type(c_ptr), value :: solver
      integer(c_int), value :: field
      integer(c_int), value :: j
    end function
    integer(c_int) function clover_get_field(solver, field, values) bind(c)
      import
      type(c_ptr), value :: solver
      integer(c_int), value :: field
      real(c_double), intent(out) :: values(*)
    end function
    integer(c_int) function clover_set_field(solver, field, values) bind(c)
      import
      type(c_ptr), value :: solver
      integer(c_int), value :: field
      real(c_double), intent(in) :: values(*)
    end function
    integer(c_int) function clover_get_pressure(solver, values) bind(c)
      import
      type(c_ptr), value :: solver
      real(c_double), intent(out) :: values(*)
    end function
    integer(c_int) function clover_set_pressure(solver, values) bind(c)
      import
      type(c_ptr), value :: solver
      real(c_double), intent(in) :: values(*)
    end function
    integer(c_int64_t) function clover_count_tracers(solver) bind(c)
      import
      type(c_ptr), value :: solver
    end function
    integer(c_int) function clover_get_tracers(solver, id, x, y) bind(c)
      import
      type(c_ptr), value :: solver
      integer(c_int64_t), intent(out) :: id(*)
      real(c_double), intent(out) :: x(*)
      real(c_double), intent(out) :: y(*)
    end function
    subroutine clover_destroy(solver) bind(c)
      import
      type(c_ptr), value :: solver
    end subroutine
  end interface

  ! These have wrappers below.
  interface
    integer(c_int) function c_create(deck, options, arithmetic, solver) &
        bind(c, name="clover_create_with_arithmetic")
      import
      character(kind=c_char), intent(in) :: deck(*)
      type(clover_options), intent(in) :: options
      type(c_ptr), value :: arithmetic
      type(c_ptr), intent(out) :: solver
    end function
    integer(c_int) function c_create_fortran(deck, options, arithmetic, comm, solver) &
        bind(c, name="clover_create_fortran_with_arithmetic")
      import
      character(kind=c_char), intent(in) :: deck(*)
      type(clover_options), intent(in) :: options
      type(c_ptr), value :: arithmetic
      integer(c_int), value :: comm
      type(c_ptr), intent(out) :: solver
    end function
    integer(c_int) function c_is_finished(solver) bind(c, name="clover_is_finished")
      import
      type(c_ptr), value :: solver
    end function
    integer(c_int) function c_save(solver, path) bind(c, name="clover_save")
      import
      type(c_ptr), value :: solver
      character(kind=c_char), intent(in) :: path(*)
    end function
    integer(c_int) function c_restore(solver, path) bind(c, name="clover_restore")
      import
      type(c_ptr), value :: solver
      character(kind=c_char), intent(in) :: path(*)
    end function
    type(c_ptr) function c_error(solver) bind(c, name="clover_error")
      import
      type(c_ptr), value :: solver
    end function
    type(c_ptr) function c_warning(solver, index) bind(c, name="clover_warning")
      import
      type(c_ptr), value :: solver
      integer(c_int), value :: index
    end function
    type(c_ptr) function c_scheme(solver) bind(c, name="clover_scheme")
      import
      type(c_ptr), value :: solver
    end function
    type(c_ptr) function c_arithmetic(solver) bind(c, name="clover_arithmetic")
      import
      type(c_ptr), value :: solver
    end function
    integer(c_int) function c_find_field(name) bind(c, name="clover_find_field")
      import
      character(kind=c_char), intent(in) :: name(*)
    end function
    type(c_ptr) function c_field_name(field) bind(c, name="clover_field_name")
      import
      integer(c_int), value :: field
    end function
    type(c_ptr) function c_version() bind(c, name="clover_version")
      import
    end function
    type(c_ptr) function c_mpi_version() bind(c, name="clover_mpi_version")
      import
    end function
    integer(c_int) function c_agree(solver, objection) bind(c, name="clover_agree")
      import
      type(c_ptr), value :: solver, objection
    end function
    integer(c_size_t) function c_strlen(text) bind(c, name="strlen")
      import
      type(c_ptr), value :: text
    end function
  end interface

contains

  ! `comm` is as the module mpi has it. With mpi_f08, give comm%MPI_VAL.
  integer function clover_create(deck, solver, comm, backend, schedule, device, arithmetic)
    character(*), intent(in) :: deck
    type(c_ptr), intent(out) :: solver
    integer, intent(in), optional :: comm
    character(*), intent(in), optional :: backend, schedule, device, arithmetic
    character(kind=c_char), allocatable, target :: c_backend(:), c_schedule(:), c_device(:)
    character(kind=c_char), allocatable, target :: letters(:)
    type(clover_options) :: options
    type(c_ptr) :: chosen
    chosen = c_null_ptr
    if (present(arithmetic)) call keep(arithmetic, letters, chosen)
    if (present(backend)) call keep(backend, c_backend, options%backend)
    if (present(schedule)) call keep(schedule, c_schedule, options%schedule)
    if (present(device)) call keep(device, c_device, options%device)
    if (present(comm)) then
      clover_create = c_create_fortran(trim(deck)//c_null_char, options, chosen, int(comm, c_int), &
                                       solver)
    else
      clover_create = c_create(trim(deck)//c_null_char, options, chosen, solver)
    end if
  end function

  logical function clover_is_finished(solver)
    type(c_ptr), intent(in) :: solver
    clover_is_finished = c_is_finished(solver) /= 0
  end function

  integer function clover_save(solver, path)
    type(c_ptr), intent(in) :: solver
    character(*), intent(in) :: path
    clover_save = c_save(solver, trim(path)//c_null_char)
  end function

  integer function clover_restore(solver, path)
    type(c_ptr), intent(in) :: solver
    character(*), intent(in) :: path
    clover_restore = c_restore(solver, trim(path)//c_null_char)
  end function

  function clover_error(solver) result(text)
    type(c_ptr), intent(in) :: solver
    character(:), allocatable :: text
    text = from_c(c_error(solver))
  end function

  ! It is empty after the last.
  function clover_warning(solver, index) result(text)
    type(c_ptr), intent(in) :: solver
    integer, intent(in) :: index
    character(:), allocatable :: text
    text = from_c(c_warning(solver, int(index, c_int)))
  end function

  function clover_scheme(solver) result(text)
    type(c_ptr), intent(in) :: solver
    character(:), allocatable :: text
    text = from_c(c_scheme(solver))
  end function

  function clover_arithmetic(solver) result(text)
    type(c_ptr), intent(in) :: solver
    character(:), allocatable :: text
    text = from_c(c_arithmetic(solver))
  end function

  integer(c_int) function clover_find_field(name)
    character(*), intent(in) :: name
    clover_find_field = c_find_field(trim(name)//c_null_char)
  end function

  ! It is empty after the last.
  function clover_field_name(field) result(text)
    integer(c_int), intent(in) :: field
    character(:), allocatable :: text
    text = from_c(c_field_name(field))
  end function

  function clover_version() result(text)
    character(:), allocatable :: text
    text = from_c(c_version())
  end function

  ! It is empty in a build without MPI.
  function clover_mpi_version() result(text)
    character(:), allocatable :: text
    text = from_c(c_mpi_version())
  end function

  integer function clover_agree(solver, objection)
    type(c_ptr), intent(in) :: solver
    character(*), intent(in), optional :: objection
    character(kind=c_char), allocatable, target :: letters(:)
    type(c_ptr) :: address
    address = c_null_ptr
    if (present(objection)) call keep(objection, letters, address)
    clover_agree = c_agree(solver, address)
  end function

  subroutine keep(text, letters, address)
    character(*), intent(in) :: text
    character(kind=c_char), allocatable, target, intent(out) :: letters(:)
    type(c_ptr), intent(out) :: address
    letters = transfer(trim(text)//c_null_char, [c_null_char])
    address = c_loc(letters)
  end subroutine

  function from_c(address) result(text)
    type(c_ptr), intent(in) :: address
    character(:), allocatable :: text
    character(kind=c_char), pointer :: letters(:)
    integer :: k
    text = ""
    if (.not. c_associated(address)) return
    call c_f_pointer(address, letters, [c_strlen(address)])
    text = repeat(" ", size(letters))
    do k = 1, size(letters)
      text(k:k) = letters(k)
    end do
  end function

end module
