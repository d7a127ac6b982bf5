cmake_minimum_required(VERSION 3.16)
project(callers C Fortran)

find_package(clover 99 QUIET)
if(clover_FOUND)
  message(FATAL_ERROR "release ${clover_VERSION} passed for 99")
endif()
find_package(clover 0.2 REQUIRED)

add_executable(shortest ${EXAMPLES}/shortest.c)
target_link_libraries(shortest clover::clover)
add_executable(caller caller.f90)
target_link_libraries(caller clover::fortran)
