cmake_minimum_required(VERSION 3.25)
project(Almanac VERSION 0.1.0 LANGUAGES C CXX)

option(ALMANAC_TESTS "Build the tests and benchmarks" OFF)
option(ALMANAC_GFX "Build the graphical client (needs SDL2, OpenGL, Dear ImGui and Cairo)" OFF)
option(ALMANAC_WERROR "Treat the compiler's warnings in the source as errors" OFF)
option(ALMANAC_FUZZ "Build the libFuzzer targets (needs clang)" OFF)
set(ALMANAC_SANITIZE "" CACHE STRING "Sanitizers, as for -fsanitize=")

include(cmake/toolchain.cmake)
include(cmake/libraries.cmake)
include(cmake/targets.cmake)

add_subdirectory(proto)
add_subdirectory(shared)
add_subdirectory(server)
add_subdirectory(client)
include(cmake/package.cmake)

if(ALMANAC_TESTS)
  enable_testing()
  add_subdirectory(tests)
endif()
