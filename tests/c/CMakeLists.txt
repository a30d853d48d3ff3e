# Tests of the C library, which need no server.

add_executable(pinned-hash-test pinned_hash.c pinned_hash_test.c)
target_link_libraries(pinned-hash-test PRIVATE Almanac::c)
set_target_properties(pinned-hash-test PROPERTIES C_STANDARD 99 C_EXTENSIONS OFF)
almanac_warnings(pinned-hash-test)
add_test(NAME Library.GivesThePinnedHash
  COMMAND pinned-hash-test ${PROJECT_SOURCE_DIR}/tests/saved/timelines/version-1.timeline)
set_tests_properties(Library.GivesThePinnedHash PROPERTIES LABELS compiled)

add_executable(unload-test unload_test.c)
target_include_directories(unload-test PRIVATE ${PROJECT_SOURCE_DIR}/kit/include)
target_link_libraries(unload-test PRIVATE ${CMAKE_DL_LIBS})
add_dependencies(unload-test almanac-c)
add_test(NAME Library.CanBeUnloaded COMMAND unload-test $<TARGET_FILE:almanac-c>)

if(NOT ALMANAC_SANITIZE)
  add_test(NAME Library.StandsAlone
    COMMAND Python3::Interpreter -B ${CMAKE_CURRENT_SOURCE_DIR}/stands_alone.py $<TARGET_FILE:almanac-c>)
endif()

add_executable(c-tests interface_test.cpp)
target_link_libraries(c-tests PRIVATE Almanac::c Almanac::sky GTest::gmock GTest::gtest_main)

# This one replaces operator new, which the shared library keeps to itself.
add_executable(c-memory-tests memory_test.cpp)
target_link_libraries(c-memory-tests PRIVATE almanac_c GTest::gtest_main)

add_executable(portable-tests portable_test.cpp)
target_link_libraries(portable-tests PRIVATE
  almanac_sky_config PkgConfig::absl_time PkgConfig::sodium GTest::gtest_main)
