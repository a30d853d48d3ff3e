# Almanac::c, Almanac::sky and Almanac::client. These shared libraries hide their dependencies, so a
# program that uses them needs only the kit's headers.

include(CMakePackageConfigHelpers)
include(GNUInstallDirs)

# The C interface as a static library, which the WebAssembly module links too.
almanac_library(c PUBLIC almanac_sky_replica)
target_include_directories(almanac_c PUBLIC include)
target_compile_definitions(almanac_c PRIVATE ALMANAC_EXPORTS ALMANAC_VERSION="${PROJECT_VERSION}")
almanac_self_contained(almanac_c)
if(EMSCRIPTEN)
  return()
endif()

add_library(almanac-c SHARED $<TARGET_OBJECTS:almanac_c>)
add_library(Almanac::c ALIAS almanac-c)
target_include_directories(almanac-c INTERFACE
  $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/include> $<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}>)
target_link_libraries(almanac-c PRIVATE almanac_sky_replica)
set_target_properties(almanac-c PROPERTIES
  EXPORT_NAME c OUTPUT_NAME almanac LINKER_LANGUAGE CXX
  LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/lib ARCHIVE_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/lib)
if(WIN32)
  set_target_properties(almanac-c PROPERTIES PREFIX "" IMPORT_PREFIX "" IMPORT_SUFFIX .lib)
elseif(NOT APPLE)
  target_link_options(almanac-c PRIVATE LINKER:--version-script,${CMAKE_CURRENT_SOURCE_DIR}/c/exports.map)
  # zig's build leaves its destructors to run at exit, so an engine must not really unload it.
  target_link_options(almanac-c PRIVATE LINKER:-z,nodelete)
endif()
# A game's own copy is one file. zig always links its C++ runtime in, and a sanitizer needs a shared one.
if(LINUX AND NOT CMAKE_CROSSCOMPILING)
  set_target_properties(almanac-c PROPERTIES SOVERSION 1)
  if(NOT ALMANAC_SANITIZE)
    target_link_options(almanac-c PRIVATE -static-libstdc++ -static-libgcc LINKER:--gc-sections,-z,defs)
  endif()
endif()
install(TARGETS almanac-c EXPORT Almanac COMPONENT kit)
install(FILES include/almanac/almanac.h DESTINATION ${CMAKE_INSTALL_INCLUDEDIR}/almanac COMPONENT kit)

# almanac_kit(<name> <inner library> <source>...)
function(almanac_kit name inner)
  set(target almanac-${name})
  add_library(${target} SHARED ${ARGN})
  add_library(Almanac::${name} ALIAS ${target})
  target_include_directories(${target} PUBLIC
    $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/include> $<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}>)
  target_compile_features(${target} INTERFACE cxx_std_17)
  target_link_libraries(${target} PRIVATE ${inner})
  # The version script (exports.map) hides the internal symbols, so the compiler need not.
  target_compile_options(${target} PRIVATE -fvisibility=default)
  target_link_options(${target} PRIVATE LINKER:--version-script=${CMAKE_CURRENT_SOURCE_DIR}/exports.map)
  set_target_properties(${target} PROPERTIES
    EXPORT_NAME ${name} SOVERSION 1 INSTALL_RPATH $ORIGIN)
  almanac_warnings(${target})
  almanac_unity(${target})
  almanac_self_contained(${target})
  install(TARGETS ${target} EXPORT Almanac COMPONENT kit)
  install(FILES include/almanac/${name}.hpp DESTINATION ${CMAKE_INSTALL_INCLUDEDIR}/almanac COMPONENT kit)
endfunction()

if(NOT CMAKE_CROSSCOMPILING)
  almanac_kit(sky "almanac_sky_replica;almanac_base_files;almanac_maps_png" sky.cpp)
endif()
if(ALMANAC_CLIENT)
  almanac_kit(client almanac_net follower.cpp operator.cpp watcher.cpp)
  target_link_libraries(almanac-client PUBLIC almanac-sky)
endif()

set(place ${CMAKE_INSTALL_LIBDIR}/cmake/Almanac)
install(EXPORT Almanac NAMESPACE Almanac:: FILE AlmanacConfig.cmake DESTINATION ${place} COMPONENT kit)
write_basic_package_version_file(AlmanacConfigVersion.cmake COMPATIBILITY AnyNewerVersion)
install(FILES ${CMAKE_CURRENT_BINARY_DIR}/AlmanacConfigVersion.cmake DESTINATION ${place} COMPONENT kit)
