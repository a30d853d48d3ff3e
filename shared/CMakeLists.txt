almanac_library(base FOLDERS base/refusal base/text base/types
  PUBLIC tl::expected fmt::fmt PRIVATE PkgConfig::utf8proc)
almanac_library(base/files PUBLIC almanac_base PRIVATE Boost::headers PkgConfig::icu)

almanac_library(sky/time PUBLIC almanac_base PRIVATE PkgConfig::absl_time)
# Highway includes the kernels' file once for each instruction set, so it is in no unity build.
almanac_library(sky/simd PUBLIC almanac_sky_time)
set_target_properties(almanac_sky_simd PROPERTIES UNITY_BUILD OFF)
target_include_directories(almanac_sky_simd SYSTEM PRIVATE ${HIGHWAY})
almanac_library(sky/timeline
  FOLDERS sky/math sky/zones sky/kinds sky/overrides sky/weather sky/timeline
  PUBLIC almanac_sky_simd PRIVATE Boost::headers PkgConfig::sodium)
almanac_library(sky/queries PUBLIC almanac_sky_timeline)
almanac_library(sky/config PUBLIC almanac_sky_queries PRIVATE tomlplusplus::tomlplusplus)
almanac_library(sky/replica PUBLIC almanac_sky_config)
target_include_directories(almanac_sky_replica SYSTEM PRIVATE ${PROTOZERO})
file(GLOB presets CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/config/*.toml)
almanac_embed(almanac_sky_config presets.inc ${presets})

if(NOT ALMANAC_CLIENT)
  return()
endif()
almanac_library(game/terrain PUBLIC almanac_sky_queries)
almanac_library(wire FOLDERS wire/failure wire/json wire/sky wire/game
  PUBLIC almanac_game_terrain almanac_proto nlohmann_json::nlohmann_json)
almanac_library(rpc PUBLIC almanac_wire almanac_base_files gRPC::grpc++ PRIVATE PkgConfig::crypto)

if(NOT ALMANAC_PROGRAMS)
  return()
endif()
almanac_library(game/config
  PUBLIC almanac_game_terrain almanac_sky_config
  PRIVATE almanac_base_files tomlplusplus::tomlplusplus)
almanac_library(climate/station PUBLIC almanac_base PRIVATE ${CSV})
almanac_library(climate/survey PUBLIC almanac_game_config)
almanac_library(climate FOLDERS climate/fit climate/report
  PUBLIC almanac_climate_survey almanac_climate_station)
almanac_embed(almanac_climate report_style.inc ${CMAKE_CURRENT_SOURCE_DIR}/climate/report/report.css)
almanac_library(cli PUBLIC almanac_rpc CLI11::CLI11)
almanac_cold(almanac_cli almanac_rpc almanac_game_config)

if(NOT ALMANAC_SERVER)
  return()
endif()
almanac_library(base/secrets PUBLIC almanac_base PRIVATE PkgConfig::sodium)
almanac_library(base/names PRIVATE PkgConfig::icu)
