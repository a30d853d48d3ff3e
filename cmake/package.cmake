# What `cmake --install` installs, and the Debian packages that scripts/package makes of it.

include(GNUInstallDirs)
set(completions ${CMAKE_INSTALL_DATADIR}/bash-completion/completions)
set(manual ${CMAKE_INSTALL_DATADIR}/doc/almanac)

function(almanac_install program component)
  install(TARGETS ${program} COMPONENT ${component})
  install(FILES deploy/completion.bash DESTINATION ${completions} RENAME ${program} COMPONENT ${component})
endfunction()

foreach(program almanac-server almanac-relay almanac almanacctl)
  almanac_install(${program} main)
endforeach()
install(DIRECTORY config docs examples DESTINATION ${manual} USE_SOURCE_PERMISSIONS COMPONENT main
  PATTERN node_modules EXCLUDE PATTERN generated EXCLUDE)
install(DIRECTORY bindings/luanti/almanac DESTINATION ${CMAKE_INSTALL_DATADIR}/almanac/luanti COMPONENT main)
install(FILES README.md CHANGELOG.md DESTINATION ${manual} COMPONENT main)
install(DIRECTORY proto/almanac DESTINATION ${CMAKE_INSTALL_DATADIR}/almanac/proto COMPONENT main)
install(DIRECTORY ${PROJECT_BINARY_DIR}/share/almanac/play DESTINATION ${CMAKE_INSTALL_DATADIR}/almanac
  COMPONENT main OPTIONAL)
# The manual's links and the examples look for these where a checkout has them.
install(DIRECTORY proto/almanac DESTINATION ${manual}/proto COMPONENT main)
install(DIRECTORY kit/include DESTINATION ${manual}/kit COMPONENT main)
if(ALMANAC_GFX)
  almanac_install(almanac-gfx gfx)
endif()

# These have fixed places, so only the package has them.
install(FILES deploy/almanac.service deploy/almanac-relay.service
  DESTINATION /lib/systemd/system COMPONENT service EXCLUDE_FROM_ALL)
install(FILES deploy/almanac.default DESTINATION /etc/default RENAME almanac COMPONENT service EXCLUDE_FROM_ALL)
file(CONFIGURE OUTPUT ${PROJECT_BINARY_DIR}/conffiles CONTENT "/etc/default/almanac\n")

if(NOT PROJECT_IS_TOP_LEVEL)
  return()
endif()
set(CPACK_GENERATOR DEB)
set(CPACK_PACKAGE_CONTACT "The Almanac project")
set(CPACK_STRIP_FILES ON)
set(CPACK_DEB_COMPONENT_INSTALL ON)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION games)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
set(CPACK_PACKAGE_DESCRIPTION_SUMMARY "Time and weather server for multiplayer games")
set(CPACK_COMPONENTS_ALL main service kit)
set(CPACK_COMPONENT_MAIN_GROUP server)
set(CPACK_COMPONENT_SERVICE_GROUP server)
set(CPACK_DEBIAN_SERVER_PACKAGE_NAME almanac)
set(CPACK_DEBIAN_SERVER_DESCRIPTION "The server, its relay, its admin tool, the terminal client and the browser game.")
file(GLOB maintainer_scripts ${PROJECT_SOURCE_DIR}/deploy/debian/*)
set(CPACK_DEBIAN_SERVER_PACKAGE_CONTROL_EXTRA ${PROJECT_BINARY_DIR}/conffiles ${maintainer_scripts})
set(CPACK_DEBIAN_PACKAGE_CONTROL_STRICT_PERMISSION ON)
# Certificate authorities for TLS, a font for the radar's legends, /bin/kill for `systemctl reload`,
# and time zones for events.
set(CPACK_DEBIAN_SERVER_PACKAGE_DEPENDS "ca-certificates, fonts-dejavu-core, procps, tzdata")
set(CPACK_DEBIAN_KIT_PACKAGE_NAME libalmanac-dev)
set(CPACK_DEBIAN_KIT_DESCRIPTION "The C library, and the C++ sky and client libraries, with their headers.")
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS_PRIVATE_DIRS ${PROJECT_BINARY_DIR}/kit)
set(CPACK_DEBIAN_GFX_PACKAGE_NAME almanac-gfx)
set(CPACK_DEBIAN_GFX_DESCRIPTION "The graphical client.")
set(CPACK_DEBIAN_GFX_PACKAGE_DEPENDS "ca-certificates, fonts-dejavu-core, libgl1, libgl1-mesa-dri")
if(ALMANAC_GFX)
  list(APPEND CPACK_COMPONENTS_ALL gfx)
endif()
include(CPack)
