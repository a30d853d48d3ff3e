almanac_library(core PUBLIC almanac_game_terrain PRIVATE almanac_wire)
almanac_library(net PUBLIC almanac_core almanac_rpc Threads::Threads)

if(NOT ALMANAC_PROGRAMS)
  return()
endif()
almanac_library(terminal PUBLIC almanac_cartography almanac_net PRIVATE PkgConfig::ncurses)
almanac_program(almanac terminal)

almanac_library(ctl PUBLIC almanac_cli almanac_climate almanac_net
  PRIVATE almanac_maps_import almanac_maps_png almanac_sky_replica ${STB})
target_compile_definitions(almanac_ctl PRIVATE ALMANAC_FONT="${ALMANAC_FONT}")
almanac_program(almanacctl ctl)
almanac_cold(almanac_core almanac_net almanac_terminal almanac_ctl)

if(ALMANAC_GFX)
  almanac_library(art PUBLIC almanac_core PRIVATE PkgConfig::cairo)
  almanac_library(scene PUBLIC almanac_art PRIVATE OpenGL::OpenGL)
  target_compile_definitions(almanac_scene PRIVATE GL_GLEXT_PROTOTYPES)
  almanac_library(audio PUBLIC almanac_core PRIVATE Boost::headers)
  almanac_library(gfx
    PUBLIC almanac_audio almanac_net almanac_scene PkgConfig::imgui PkgConfig::sdl
    PRIVATE almanac_cartography PkgConfig::fontconfig PkgConfig::x11 ${CMAKE_DL_LIBS})
  almanac_program(almanac-gfx gfx)
endif()
