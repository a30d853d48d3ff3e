almanac_library(land PUBLIC almanac_config)
almanac_library(colony PUBLIC almanac_land)
almanac_library(world PUBLIC almanac_colony)
almanac_library(play PUBLIC almanac_world)

almanac_library(store
  PUBLIC almanac_world Threads::Threads
  PRIVATE SQLiteCpp SQLite::SQLite3 spdlog::spdlog)
file(GLOB migrations CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/migrations/*.sql)
almanac_embed(almanac_store migrations.inc ${migrations})

almanac_library(engine PUBLIC almanac_play almanac_store PRIVATE Boost::headers spdlog::spdlog)
almanac_library(watch PUBLIC almanac_wire)
almanac_library(rpc PUBLIC almanac_engine almanac_watch PRIVATE PkgConfig::sodium)

almanac_library(app
  PUBLIC almanac_rpc spdlog::spdlog
  PRIVATE Boost::headers PkgConfig::sodium ${GRPC_REFLECTION})
almanac_program(almanac-server app)
