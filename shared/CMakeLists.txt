almanac_library(base FOLDERS base/refusal base/text base/types
  PUBLIC almanac_headers PRIVATE almanac_utf8proc)
if(NOT CMAKE_CROSSCOMPILING)
  almanac_library(base/files PUBLIC almanac_base PRIVATE PkgConfig::icu)
  almanac_self_contained(almanac_base_files)
endif()

almanac_library(sky/time PUBLIC almanac_base)
# Highway includes the kernels' file once for each instruction set, so it is in no unity build.
almanac_library(sky/simd PUBLIC almanac_sky_time)
set_target_properties(almanac_sky_simd PROPERTIES UNITY_BUILD OFF)
almanac_library(sky/timeline
  FOLDERS sky/math sky/zones sky/kinds sky/storms sky/overrides sky/weather sky/timeline
  PUBLIC almanac_sky_simd)
almanac_library(sky/queries PUBLIC almanac_sky_timeline)
almanac_library(sky/config PUBLIC almanac_sky_queries)
target_compile_definitions(almanac_sky_config
  PUBLIC TOML_HEADER_ONLY=0 TOML_ENABLE_FORMATTERS=0 TOML_ENABLE_WINDOWS_COMPAT=0)
# An error that toml++ throws is made in a noexcept function, which aborts if memory has run out.
target_compile_definitions(almanac_sky_config PRIVATE TOML_EXCEPTIONS=0)
set_source_files_properties(sky/config/toml_parser.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
file(GLOB presets CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/config/*.toml)
almanac_embed(almanac_sky_config presets.inc ${presets})
almanac_library(sky/replica PUBLIC almanac_sky_config)
almanac_self_contained(almanac_base almanac_sky_time almanac_sky_timeline
  almanac_sky_queries almanac_sky_config almanac_sky_replica)
if(NOT CMAKE_CROSSCOMPILING)
  almanac_library(maps/png PUBLIC almanac_sky_timeline PRIVATE PkgConfig::png)
  almanac_self_contained(almanac_maps_png)
endif()

if(NOT ALMANAC_CLIENT AND NOT ALMANAC_WEB)
  return()
endif()
almanac_library(game/terrain PUBLIC almanac_sky_queries)
almanac_library(cartography PUBLIC almanac_sky_queries)
if(ALMANAC_WEB)
  almanac_library(wire FOLDERS wire/failure wire/sky wire/game PUBLIC almanac_game_terrain almanac_proto)
  return()
endif()
target_link_libraries(almanac_base INTERFACE fmt::fmt)
almanac_library(sky/tzdata PUBLIC almanac_sky_time PRIVATE PkgConfig::absl_time)
almanac_library(wire FOLDERS wire/failure wire/json wire/sky wire/game
  PUBLIC almanac_game_terrain almanac_proto nlohmann_json::nlohmann_json)
almanac_library(rpc PUBLIC almanac_wire almanac_base_files gRPC::grpc++ PRIVATE PkgConfig::crypto)

if(NOT ALMANAC_PROGRAMS)
  return()
endif()
almanac_library(game/config
  PUBLIC almanac_game_terrain almanac_sky_config almanac_sky_tzdata
  PRIVATE almanac_base_files almanac_maps_png)
almanac_library(climate/station PUBLIC almanac_base PRIVATE ${CSV})
almanac_library(climate/survey PUBLIC almanac_game_config)
almanac_library(climate FOLDERS climate/fit climate/report
  PUBLIC almanac_cartography almanac_climate_survey almanac_climate_station
  PRIVATE almanac_maps_png PkgConfig::absl_strings)
almanac_embed(almanac_climate report_style.inc ${CMAKE_CURRENT_SOURCE_DIR}/climate/report/report.css)
almanac_library(maps/import FOLDERS maps/import maps/export
  PUBLIC almanac_sky_config
  PRIVATE almanac_base_files almanac_maps_png nlohmann_json::nlohmann_json pugixml::pugixml)
almanac_library(cli PUBLIC almanac_rpc CLI11::CLI11)
almanac_cold(almanac_cli almanac_rpc almanac_game_config almanac_maps_import)

if(NOT ALMANAC_SERVER)
  return()
endif()
almanac_library(base/secrets PUBLIC almanac_base PRIVATE PkgConfig::sodium)
almanac_library(base/names PRIVATE PkgConfig::icu)
