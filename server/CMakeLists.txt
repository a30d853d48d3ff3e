if(ALMANAC_SANITIZE)
  # This one check of UBSan opens a pipe, and so reports falsely where descriptors have run out.
  add_compile_options(-fno-sanitize=vptr)
endif()

almanac_library(sim/sky PUBLIC almanac_sky_replica almanac_sky_tzdata)
almanac_library(sim/game/land PUBLIC almanac_game_config)
almanac_library(sim/game/settlement PUBLIC almanac_sim_game_land)
almanac_library(sim/game/state PUBLIC almanac_sim_sky almanac_sim_game_settlement almanac_base_names)
almanac_library(sim/game/play PUBLIC almanac_sim_game_state)

almanac_library(storage/files PUBLIC almanac_base_secrets almanac_base_files)
almanac_library(storage/database
  PUBLIC almanac_storage_files almanac_sim_game_state Threads::Threads
  PRIVATE nlohmann_json::nlohmann_json SQLiteCpp SQLite::SQLite3 spdlog::spdlog)
file(GLOB migrations CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/migrations/*.sql)
almanac_embed(almanac_storage_database migrations.inc ${migrations})

almanac_library(engine
  PUBLIC almanac_storage_database
  PRIVATE Boost::headers spdlog::spdlog)
almanac_library(host PUBLIC almanac_engine almanac_sim_game_play)

almanac_library(webhooks
  PUBLIC almanac_storage_files almanac_sky_queries
  PRIVATE almanac_wire almanac_rpc PkgConfig::absl_strings PkgConfig::curl PkgConfig::sodium spdlog::spdlog)
target_compile_definitions(almanac_webhooks PRIVATE ALMANAC_VERSION="${PROJECT_VERSION}")

almanac_library(api/world PUBLIC almanac_wire almanac_sim_sky almanac_game_config almanac_base_secrets)
almanac_library(api/admin
  PUBLIC almanac_api_world almanac_host almanac_climate_survey almanac_rpc almanac_webhooks
  PRIVATE Boost::url spdlog::spdlog)
target_compile_definitions(almanac_api_admin PRIVATE ALMANAC_VERSION="${PROJECT_VERSION}")

almanac_library(net/listener
  PUBLIC almanac_base_secrets almanac_storage_files almanac_rpc
  PRIVATE Boost::headers PkgConfig::crypto PkgConfig::sodium spdlog::spdlog ZLIB::ZLIB)
# It needs the kernel's tcp_info, whose header clashes with the C library's.
set_source_files_properties(net/listener/flood_guard.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
almanac_library(net/fanout PUBLIC almanac_api_world)
almanac_library(net/grpc
  PUBLIC almanac_net_fanout almanac_net_listener
  PRIVATE Boost::headers gRPC::grpc++_reflection)
almanac_library(net/http PUBLIC almanac_net_listener PRIVATE Boost::url PkgConfig::ssl)
almanac_library(net/gateway
  PUBLIC almanac_net_fanout almanac_net_http
  PRIVATE almanac_net_embedded Boost::url PkgConfig::absl_strings simdjson::simdjson)
# simdjson's parser is inlined into it, and needs the optimisation that the rest of the folder lacks.
set_source_files_properties(net/gateway/json_request.cpp PROPERTIES
  SKIP_UNITY_BUILD_INCLUSION ON COMPILE_OPTIONS $<$<CONFIG:Release>:-O2>)

# A relay links neither of these, and so has no engine and no database.
almanac_library(net/play PUBLIC almanac_host almanac_net_gateway almanac_net_grpc)
almanac_library(net/admin PUBLIC almanac_api_admin almanac_net_gateway almanac_net_grpc)

almanac_library(net/embedded)
file(GLOB_RECURSE pages CONFIGURE_DEPENDS RELATIVE ${PROJECT_SOURCE_DIR}/web ${PROJECT_SOURCE_DIR}/web/*)
list(FILTER pages INCLUDE REGEX "\\.(html|js|css|svg)$")
list(FILTER pages EXCLUDE REGEX "^play/") # it goes with the game's own files
almanac_embed_tree(almanac_net_embedded web.inc ${PROJECT_SOURCE_DIR}/web ${pages}
  vendor/chart.js=${CHART_JS})
file(GLOB protos CONFIGURE_DEPENDS RELATIVE ${PROJECT_SOURCE_DIR}/proto ${PROJECT_SOURCE_DIR}/proto/almanac/v1/*.proto)
almanac_embed_tree(almanac_net_embedded protos.inc ${PROJECT_SOURCE_DIR}/proto ${protos})
almanac_library(net/nats
  PUBLIC almanac_net_fanout almanac_net_listener
  PRIVATE PkgConfig::nats spdlog::spdlog)

almanac_library(process
  PUBLIC almanac_cli almanac_net_gateway almanac_net_grpc almanac_net_nats PkgConfig::absl_strings spdlog::spdlog
  PRIVATE Boost::url PkgConfig::systemd)

almanac_library(app PUBLIC almanac_process almanac_net_admin almanac_net_play PRIVATE PkgConfig::sodium)
almanac_program(almanac-server app)

almanac_library(relay PUBLIC almanac_process PRIVATE PkgConfig::sodium)
almanac_program(almanac-relay relay)

almanac_cold(almanac_webhooks almanac_storage_files almanac_storage_database almanac_api_admin almanac_net_listener
  almanac_net_admin almanac_net_gateway almanac_net_http almanac_net_nats almanac_process almanac_app almanac_relay)

# gRPC serves health without its descriptors, and reflection needs them for grpcurl to call it.
find_path(GRPC_PROTOS grpc/health/v1/health.proto PATH_SUFFIXES share/grpc-proto)
if(GRPC_PROTOS)
  add_custom_command(
    OUTPUT grpc/health/v1/health.pb.cc grpc/health/v1/health.pb.h
    COMMAND protobuf::protoc -I${GRPC_PROTOS} --cpp_out=. grpc/health/v1/health.proto)
  add_library(almanac_health OBJECT grpc/health/v1/health.pb.cc)
  target_include_directories(almanac_health PRIVATE ${CMAKE_CURRENT_BINARY_DIR})
  target_link_libraries(almanac_health PUBLIC protobuf::libprotobuf)
  target_link_libraries(almanac-server PRIVATE almanac_health)
  target_link_libraries(almanac-relay PRIVATE almanac_health)
endif()
