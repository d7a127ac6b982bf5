# find_package(clover) gives the target clover::clover, and in a Fortran project clover::fortran.

get_filename_component(_clover_prefix "${CMAKE_CURRENT_LIST_DIR}/../../.." ABSOLUTE)

if(NOT TARGET clover::clover)
  add_library(clover::clover SHARED IMPORTED)
  set_target_properties(clover::clover PROPERTIES
    IMPORTED_LOCATION "${_clover_prefix}/lib/libclover.so.0"
    IMPORTED_SONAME libclover.so.0
    INTERFACE_INCLUDE_DIRECTORIES "${_clover_prefix}/include")
endif()

# A compiled module suits only its own compiler, so the project builds it.
if(CMAKE_Fortran_COMPILER_LOADED AND NOT TARGET clover::fortran)
  add_library(clover_fortran STATIC EXCLUDE_FROM_ALL "${_clover_prefix}/include/clover.f90")
  set_target_properties(clover_fortran PROPERTIES
    POSITION_INDEPENDENT_CODE ON
    Fortran_MODULE_DIRECTORY "${CMAKE_CURRENT_BINARY_DIR}/clover_modules")
  target_include_directories(clover_fortran PUBLIC "${CMAKE_CURRENT_BINARY_DIR}/clover_modules")
  target_link_libraries(clover_fortran PUBLIC clover::clover)
  add_library(clover::fortran ALIAS clover_fortran)
endif()

unset(_clover_prefix)
