if(ALMANAC_SANITIZE)
  # This one check of UBSan opens a pipe, and so reports falsely where descriptors have run out.
  add_compile_options(-fno-sanitize=vptr)
endif()

almanac_library(land PUBLIC almanac_config)
almanac_library(colony PUBLIC almanac_land)
almanac_library(world PUBLIC almanac_colony)
almanac_library(play PUBLIC almanac_world)

almanac_library(disk PUBLIC almanac_refusal)
almanac_library(store
  PUBLIC almanac_disk almanac_world Threads::Threads
  PRIVATE SQLiteCpp SQLite::SQLite3 spdlog::spdlog)
file(GLOB migrations CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/migrations/*.sql)
almanac_embed(almanac_store migrations.inc ${migrations})

almanac_library(engine PUBLIC almanac_play almanac_store PRIVATE Boost::headers spdlog::spdlog)
almanac_library(watch
  PUBLIC almanac_wire
  PRIVATE Boost::headers PkgConfig::sodium spdlog::spdlog ${GRPC_REFLECTION})
almanac_library(bus PUBLIC almanac_watch PRIVATE PkgConfig::nats spdlog::spdlog)
almanac_library(host
  PUBLIC almanac_cli almanac_disk almanac_watch spdlog::spdlog
  PRIVATE Boost::headers PkgConfig::crypto PkgConfig::systemd)
almanac_library(rpc PUBLIC almanac_engine almanac_watch)

almanac_library(app PUBLIC almanac_bus almanac_host almanac_rpc PRIVATE PkgConfig::sodium)
almanac_program(almanac-server app)

almanac_library(relay PUBLIC almanac_bus almanac_host PRIVATE PkgConfig::sodium)
almanac_program(almanac-relay relay)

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
