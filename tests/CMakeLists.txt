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
add_library(test_support STATIC ${support})
target_link_libraries(test_support PUBLIC test_process
  almanac_engine almanac_core almanac_wire SQLiteCpp GTest::gmock GTest::gtest ${RAPIDCHECK})

file(GLOB_RECURSE unit CONFIGURE_DEPENDS unit/*.cpp)
add_executable(unit-tests ${unit})
target_link_libraries(unit-tests PRIVATE
  test_support almanac_rpc almanac_relay almanac_terminal almanac_climate GTest::gtest_main)

file(GLOB integration CONFIGURE_DEPENDS integration/*.cpp)
add_executable(integration-tests ${integration})
target_link_libraries(integration-tests PRIVATE test_support GTest::gtest_main)
add_dependencies(integration-tests almanac-server almanac-relay almanac almanacctl)

add_executable(thread-tests threads/engine_test.cpp)
target_link_libraries(thread-tests PRIVATE test_support almanac_rpc GTest::gtest_main)

add_executable(kit-tests kit/kit_test.cpp)
target_link_libraries(kit-tests PRIVATE test_process Almanac::client GTest::gmock GTest::gtest_main)
add_dependencies(kit-tests almanac-server almanacctl)

set(suites unit-tests integration-tests thread-tests kit-tests)
if(ALMANAC_GFX)
  add_library(gfx_support STATIC gfx/support/display.cpp)
  target_link_libraries(gfx_support PUBLIC test_support almanac_gfx)
  add_executable(gfx-tests gfx/picture_test.cpp gfx/program_test.cpp)
  target_link_libraries(gfx-tests PRIVATE gfx_support GTest::gtest_main)
  add_dependencies(gfx-tests almanac-server almanac almanacctl almanac-gfx)
  add_executable(almanac-gfx-bench gfx/bench.cpp)
  target_link_libraries(almanac-gfx-bench PRIVATE gfx_support benchmark::benchmark_main)
  list(APPEND suites gfx-tests)
endif()

# Here the property tests always try the same cases. scripts/deep-test tries new ones.
foreach(tests IN LISTS suites)
  gtest_discover_tests(${tests} DISCOVERY_MODE PRE_TEST DISCOVERY_TIMEOUT 60
    PROPERTIES LABELS compiled TIMEOUT 300 ENVIRONMENT RC_PARAMS=seed=1)
endforeach()

add_test(NAME Roll.MatchesItsSpecification
  COMMAND Python3::Interpreter ${CMAKE_CURRENT_SOURCE_DIR}/roll_reference.py
          $<TARGET_FILE:almanacctl> ${PROJECT_SOURCE_DIR})

add_test(NAME SavedWorlds.OpenWhole
  COMMAND Python3::Interpreter -B ${CMAKE_CURRENT_SOURCE_DIR}/saved_worlds.py
          ${CMAKE_RUNTIME_OUTPUT_DIRECTORY})

foreach(example installed fetched python node ci)
  add_test(NAME Examples.${example}
    COMMAND Python3::Interpreter -B ${CMAKE_CURRENT_SOURCE_DIR}/examples.py ${PROJECT_BINARY_DIR} ${example})
endforeach()
set_tests_properties(Examples.fetched PROPERTIES PROCESSORS 2)

add_executable(almanac-balance balance/main.cpp)
target_link_libraries(almanac-balance PRIVATE test_support)
add_test(NAME Settlements.AreBalanced COMMAND almanac-balance 4 3)

file(GLOB bench CONFIGURE_DEPENDS bench/*.cpp)
add_executable(almanac-bench ${bench})
target_compile_options(almanac-bench PRIVATE -O2)
target_link_libraries(almanac-bench PRIVATE test_support benchmark::benchmark_main)

add_executable(almanac-yardstick fanout/yardstick.cpp)
target_link_libraries(almanac-yardstick PRIVATE almanac_proto)
add_executable(almanac-fanout-bench
  fanout/crowd.cpp fanout/dialects.cpp fanout/main.cpp fanout/subjects.cpp)
target_link_libraries(almanac-fanout-bench PRIVATE test_support)
add_dependencies(almanac-fanout-bench almanac-yardstick almanac-server almanac-relay almanacctl)
foreach(program almanac-yardstick almanac-fanout-bench)
  target_compile_options(${program} PRIVATE -O2)
endforeach()

# Without libFuzzer they are still compiled, so that they keep up with the code.
file(GLOB fuzzers CONFIGURE_DEPENDS fuzz/*.cpp)
foreach(source IN LISTS fuzzers)
  cmake_path(GET source STEM name)
  if(ALMANAC_FUZZ)
    add_executable(fuzz-${name} ${source})
    target_link_options(fuzz-${name} PRIVATE -fsanitize=fuzzer)
  else()
    add_library(fuzz-${name} OBJECT ${source})
  endif()
  target_link_libraries(fuzz-${name} PRIVATE
    test_support almanac_bus almanac_climate almanac_rpc almanac_terminal)
endforeach()
