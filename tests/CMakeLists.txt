find_package(benchmark REQUIRED)
find_package(GTest REQUIRED)
find_package(Python3 REQUIRED COMPONENTS Interpreter)
find_library(RAPIDCHECK rapidcheck REQUIRED)
include(GoogleTest)

# Tests are compiled lightly: the time goes into the code that they test.
add_compile_options(-O0)
add_compile_definitions(
  ALMANAC_SOURCE="${PROJECT_SOURCE_DIR}" ALMANAC_BIN="${CMAKE_RUNTIME_OUTPUT_DIRECTORY}")

file(GLOB support CONFIGURE_DEPENDS support/*.cpp)
list(FILTER support EXCLUDE REGEX "/(process|scratch)\\.cpp$")
add_library(test_process STATIC support/process.cpp support/scratch.cpp)
target_include_directories(test_process PUBLIC ${PROJECT_SOURCE_DIR})
almanac_unity(test_process)

# Whatever links test_support gets the same definitions, and so can share its precompiled header.
add_library(test_support STATIC ${support})
target_link_libraries(test_support PUBLIC test_process
  almanac_app almanac_terminal almanac_climate almanac_maps_import SQLiteCpp GTest::gmock GTest::gtest ${RAPIDCHECK})
target_precompile_headers(test_support PRIVATE support/precompiled.hpp)
almanac_unity(test_support)

# almanac_tests(<name> <folder>) makes a program of the tests in that folder and below it.
function(almanac_tests name folder)
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${folder}/*.cpp)
  add_executable(${name} ${sources})
  target_link_libraries(${name} PRIVATE test_support GTest::gtest_main)
  target_precompile_headers(${name} REUSE_FROM test_support)
  # The header was compiled for a library, and GCC refuses it under a program's -fPIE.
  set_target_properties(${name} PROPERTIES POSITION_INDEPENDENT_CODE OFF)
  target_compile_options(${name} PRIVATE -fPIC)
  almanac_unity(${name})
endfunction()

almanac_tests(unit-tests unit)
target_link_libraries(unit-tests PRIVATE ${png_LINK_LIBRARIES} ${ZLIB_LIBRARIES})
almanac_tests(thread-tests threads)
almanac_tests(integration-tests integration)
add_dependencies(integration-tests almanac-server almanac-relay almanac almanacctl)

# This one links only what a game would.
add_executable(kit-tests kit/kit_test.cpp)
target_link_libraries(kit-tests PRIVATE test_process Almanac::client GTest::gtest_main)
add_dependencies(kit-tests almanac-server almanacctl)

# This one links only the sky, which proves that it stands alone.
add_executable(sky-alone-tests sky_alone/module_test.cpp)
target_link_libraries(sky-alone-tests PRIVATE almanac_sim_sky GTest::gtest_main)

add_subdirectory(c)

set(suites c-tests c-memory-tests portable-tests
  sky-alone-tests unit-tests integration-tests thread-tests kit-tests)
if(ALMANAC_GFX)
  file(GLOB gfx CONFIGURE_DEPENDS gfx/*_test.cpp gfx/support/*.cpp)
  add_executable(gfx-tests ${gfx})
  target_link_libraries(gfx-tests PRIVATE test_support almanac_desktop GTest::gtest_main)
  almanac_unity(gfx-tests)
  add_dependencies(gfx-tests almanac-server almanac almanacctl almanac-gfx)
  list(APPEND suites gfx-tests)
endif()

# Here the property tests always try the same cases. scripts/deep-test tries new ones.
foreach(tests IN LISTS suites)
  gtest_discover_tests(${tests} DISCOVERY_MODE PRE_TEST DISCOVERY_TIMEOUT 60
    PROPERTIES LABELS compiled TIMEOUT 300 ENVIRONMENT RC_PARAMS=seed=1)
endforeach()

add_test(NAME Roll.MatchesItsSpecification
  COMMAND Python3::Interpreter -B ${CMAKE_CURRENT_SOURCE_DIR}/roll_reference.py
          $<TARGET_FILE:almanacctl> ${PROJECT_SOURCE_DIR})

add_test(NAME Fronts.MatchTheirSpecification
  COMMAND Python3::Interpreter -B ${CMAKE_CURRENT_SOURCE_DIR}/fronts_reference.py
          $<TARGET_FILE:almanacctl> ${PROJECT_SOURCE_DIR})

add_test(NAME Maps.MatchTheirSpecification
  COMMAND Python3::Interpreter -B ${CMAKE_CURRENT_SOURCE_DIR}/maps_reference.py
          $<TARGET_FILE:almanacctl> ${PROJECT_SOURCE_DIR})

add_test(NAME SavedWorlds.OpenWhole
  COMMAND Python3::Interpreter -B ${CMAKE_CURRENT_SOURCE_DIR}/saved_worlds.py
          ${CMAKE_RUNTIME_OUTPUT_DIRECTORY})

foreach(example installed c_installed python node node_grpc ci curl csharp godot3 html html_tls html_lint nginx)
  add_test(NAME Examples.${example}
    COMMAND Python3::Interpreter -B ${CMAKE_CURRENT_SOURCE_DIR}/examples.py ${PROJECT_BINARY_DIR} ${example})
endforeach()

file(GLOB scripts CONFIGURE_DEPENDS clients/*.test.js luanti/*.test.js web/*.test.js)
foreach(script IN LISTS scripts)
  cmake_path(GET script STEM name)
  add_test(NAME JavaScript.${name} COMMAND node --test ${script})
  set_tests_properties(JavaScript.${name} PROPERTIES
    TIMEOUT 600 ENVIRONMENT ALMANAC_BIN=${CMAKE_RUNTIME_OUTPUT_DIRECTORY})
endforeach()

file(GLOB balance CONFIGURE_DEPENDS balance/*.cpp)
add_executable(almanac-balance ${balance})
target_compile_options(almanac-balance PRIVATE -O1)
almanac_unity(almanac-balance)
target_link_libraries(almanac-balance PRIVATE test_support)
add_test(NAME Settlements.AreBalanced COMMAND almanac-balance 4 3)
add_test(NAME Homestead.RewardsTheForecast COMMAND almanac-balance homestead 12 forecast)

add_test(NAME Layers.RefuseAWrongWayInclude
  COMMAND Python3::Interpreter -B ${CMAKE_CURRENT_SOURCE_DIR}/layers_test.py)

add_test(NAME Manual.LinksResolve
  COMMAND Python3::Interpreter -B ${CMAKE_CURRENT_SOURCE_DIR}/manual_test.py links)
add_test(NAME Manual.KeysFollowTheSchema
  COMMAND Python3::Interpreter -B ${CMAKE_CURRENT_SOURCE_DIR}/manual_test.py keys $<TARGET_FILE:almanacctl>)

# The rest is left out of the test build. clang-tidy still parses it, so it keeps up with the code.

add_library(grpc_annotations OBJECT EXCLUDE_FROM_ALL tsan/grpc_annotations.cpp)
if(ALMANAC_SANITIZE STREQUAL thread)
  target_link_libraries(almanac-server PRIVATE grpc_annotations)
endif()

add_custom_target(benchmarks)
function(almanac_benchmark name)
  add_executable(${name} EXCLUDE_FROM_ALL ${ARGN})
  target_compile_options(${name} PRIVATE -O2)
  target_link_libraries(${name} PRIVATE test_support benchmark::benchmark_main)
  add_dependencies(${name} almanac-server almanac-relay almanac almanacctl)
  add_dependencies(benchmarks ${name})
  almanac_unity(${name})
endfunction()

file(GLOB bench CONFIGURE_DEPENDS bench/*.cpp)
almanac_benchmark(almanac-bench ${bench})
target_link_libraries(almanac-bench PRIVATE Almanac::c)
almanac_benchmark(almanac-growth growth/cases.cpp)
almanac_benchmark(almanac-fairness growth/fairness.cpp growth/loads.cpp)
file(GLOB calls CONFIGURE_DEPENDS calls/*.cpp)
almanac_benchmark(almanac-calls-bench ${calls})
target_link_libraries(almanac-calls-bench PRIVATE PkgConfig::ssl)
file(GLOB fanout CONFIGURE_DEPENDS fanout/*.cpp)
list(FILTER fanout EXCLUDE REGEX "/yardstick\\.cpp$")
almanac_benchmark(almanac-fanout-bench ${fanout})
target_link_libraries(almanac-fanout-bench PRIVATE PkgConfig::ssl)
add_executable(almanac-yardstick EXCLUDE_FROM_ALL fanout/yardstick.cpp)
target_compile_options(almanac-yardstick PRIVATE -O2)
target_link_libraries(almanac-yardstick PRIVATE almanac_proto)
add_dependencies(almanac-fanout-bench almanac-yardstick)
add_executable(almanac-native-bench EXCLUDE_FROM_ALL wasm/native_bench.cpp)
target_compile_options(almanac-native-bench PRIVATE -O2)
target_link_libraries(almanac-native-bench PRIVATE Almanac::c)
add_dependencies(benchmarks almanac-native-bench)
if(ALMANAC_GFX)
  almanac_benchmark(almanac-gfx-bench gfx/bench.cpp gfx/support/display.cpp)
  target_link_libraries(almanac-gfx-bench PRIVATE almanac_desktop)
endif()

add_custom_target(fuzzers)
file(GLOB fuzzers CONFIGURE_DEPENDS fuzz/*.cpp)
foreach(source IN LISTS fuzzers)
  cmake_path(GET source STEM name)
  if(ALMANAC_FUZZ)
    add_executable(fuzz-${name} EXCLUDE_FROM_ALL ${source})
    target_link_options(fuzz-${name} PRIVATE -fsanitize=fuzzer)
  else()
    add_library(fuzz-${name} OBJECT EXCLUDE_FROM_ALL ${source})
  endif()
  target_link_libraries(fuzz-${name} PRIVATE test_support)
  add_dependencies(fuzzers fuzz-${name})
endforeach()
