cmake_minimum_required(VERSION 3.25)
project(Storm LANGUAGES CXX)

# Finds an installed Almanac, or with -DALMANAC_URL=... builds it from that git repository.
if(ALMANAC_URL)
  include(FetchContent)
  FetchContent_Declare(Almanac GIT_REPOSITORY ${ALMANAC_URL} GIT_TAG main)
  FetchContent_MakeAvailable(Almanac)
elseif(NOT TARGET Almanac::sky)
  find_package(Almanac 0.1 REQUIRED)
endif()

add_executable(forecast forecast.cpp)
target_link_libraries(forecast PRIVATE Almanac::sky)

add_executable(replica replica.cpp)
target_link_libraries(replica PRIVATE Almanac::sky)

if(TARGET Almanac::client)
  add_executable(storm storm.cpp)
  target_link_libraries(storm PRIVATE Almanac::client)
endif()
