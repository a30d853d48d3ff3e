almanac_library(core PUBLIC almanac_game_terrain PRIVATE almanac_wire)

# The graphical client, but for its platform: desktop/ or browser/.
if(ALMANAC_GFX OR ALMANAC_WEB)
  almanac_library(art PUBLIC almanac_core)
  almanac_library(scene PUBLIC almanac_art PRIVATE almanac_opengl)
  almanac_library(audio PUBLIC almanac_core)
  almanac_library(gfx
    PUBLIC almanac_audio almanac_scene almanac_imgui PRIVATE almanac_cartography almanac_utf8proc)
endif()
if(ALMANAC_WEB)
  add_subdirectory(browser)
  return()
endif()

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
  almanac_library(paint PUBLIC almanac_art PRIVATE PkgConfig::pango PkgConfig::png)
  almanac_program(almanac-paint paint)
  almanac_library(desktop
    PUBLIC almanac_gfx almanac_net almanac_paint PRIVATE PkgConfig::pango PkgConfig::x11)
  target_compile_definitions(almanac_desktop
    PRIVATE ALMANAC_FONT="${ALMANAC_FONT}" ALMANAC_BOLD_FONT="${ALMANAC_BOLD_FONT}")
  almanac_cold(almanac_desktop)
  almanac_program(almanac-gfx desktop)
endif()
