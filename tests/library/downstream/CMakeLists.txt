cmake_minimum_required(VERSION 3.16)
project(downstream NONE)

find_package(clover QUIET COMPONENTS fortran)
if(clover_FOUND)
  message(FATAL_ERROR "the component was found with no Fortran compiler")
endif()
enable_language(Fortran)
find_package(clover REQUIRED COMPONENTS fortran)

include(${MIDDLE}/cmake/middle.cmake)
add_executable(main main.f90)
target_link_libraries(main middle)
