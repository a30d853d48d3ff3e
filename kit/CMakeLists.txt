# Almanac::sky and Almanac::client. These shared libraries hide their dependencies, so a program
# that uses them needs only the kit's headers.

include(CMakePackageConfigHelpers)
include(GNUInstallDirs)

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
  install(TARGETS ${target} EXPORT Almanac COMPONENT kit)
  install(FILES include/almanac/${name}.hpp DESTINATION ${CMAKE_INSTALL_INCLUDEDIR}/almanac COMPONENT kit)
endfunction()

almanac_kit(sky "almanac_sky_config;almanac_base_files" sky.cpp)
if(ALMANAC_CLIENT)
  almanac_kit(client almanac_net operator.cpp watcher.cpp)
  target_link_libraries(almanac-client PUBLIC almanac-sky)
endif()

set(place ${CMAKE_INSTALL_LIBDIR}/cmake/Almanac)
install(EXPORT Almanac NAMESPACE Almanac:: FILE AlmanacConfig.cmake DESTINATION ${place} COMPONENT kit)
write_basic_package_version_file(AlmanacConfigVersion.cmake COMPATIBILITY AnyNewerVersion)
install(FILES ${CMAKE_CURRENT_BINARY_DIR}/AlmanacConfigVersion.cmake DESTINATION ${place} COMPONENT kit)
