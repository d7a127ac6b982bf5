# find_package(clover) gives the target clover::clover, and in a Fortran project clover::fortran.
# Each is a component too.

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
  # A project can export a target that links an imported one, but not one that links an alias.
  add_library(clover::fortran INTERFACE IMPORTED GLOBAL)
  set_target_properties(clover::fortran PROPERTIES INTERFACE_LINK_LIBRARIES clover_fortran)
endif()

foreach(_clover_part IN LISTS clover_FIND_COMPONENTS)
  set(clover_${_clover_part}_FOUND FALSE)
  if(TARGET clover::${_clover_part})
    set(clover_${_clover_part}_FOUND TRUE)
  elseif(clover_FIND_REQUIRED_${_clover_part})
    set(clover_FOUND FALSE)
    set(clover_NOT_FOUND_MESSAGE
      "no component ${_clover_part}: there are clover and, in a Fortran project, fortran")
  endif()
endforeach()

unset(_clover_prefix)
