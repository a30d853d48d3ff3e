cmake_minimum_required(VERSION 3.25)
project(Sky LANGUAGES C)

# Finds an installed Almanac or an unpacked archive (-DCMAKE_PREFIX_PATH=...), or with
# -DALMANAC_URL=... builds it from that git repository.
if(ALMANAC_URL)
  include(FetchContent)
  set(ALMANAC_CLIENT OFF)
  FetchContent_Declare(Almanac GIT_REPOSITORY ${ALMANAC_URL} GIT_TAG main)
  FetchContent_MakeAvailable(Almanac)
elseif(NOT TARGET Almanac::c)
  find_package(Almanac 0.3 REQUIRED)
endif()

add_executable(sky sky.c)
target_link_libraries(sky PRIVATE Almanac::c)
