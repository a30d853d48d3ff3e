# The generated code, compiled once for every program.

file(GLOB protos CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} almanac/v1/*.proto)
if(ALMANAC_WEB)
  # The browser game has only the messages that a player needs, with no reflection.
  list(FILTER protos EXCLUDE REGEX "admin_service|explanation|relay")
  list(TRANSFORM protos REPLACE "(.+)proto$" ${CMAKE_CURRENT_BINARY_DIR}/\\1pb.cc OUTPUT_VARIABLE generated)
  list(TRANSFORM generated REPLACE "cc$" h OUTPUT_VARIABLE headers)
  add_custom_command(
    OUTPUT ${generated} ${headers}
    COMMAND protobuf::protoc --cpp_out=lite:${CMAKE_CURRENT_BINARY_DIR} ${protos}
    WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR}
    DEPENDS ${protos})
  add_library(almanac_proto STATIC ${generated})
  target_include_directories(almanac_proto SYSTEM PUBLIC ${CMAKE_CURRENT_BINARY_DIR})
  target_link_libraries(almanac_proto PUBLIC almanac_protobuf)
  return()
endif()

set(generated "")
set(services "")
foreach(proto IN LISTS protos)
  string(REGEX REPLACE "\\.proto$" "" stem ${CMAKE_CURRENT_BINARY_DIR}/${proto})
  list(APPEND generated ${stem}.pb.cc ${stem}.pb.h)
  if(proto MATCHES "_service\\.proto$")
    list(APPEND services ${proto})
    list(APPEND generated ${stem}.grpc.pb.cc ${stem}.grpc.pb.h)
  endif()
endforeach()

add_custom_command(
  OUTPUT ${generated}
  COMMAND protobuf::protoc --cpp_out=${CMAKE_CURRENT_BINARY_DIR} ${protos}
  COMMAND protobuf::protoc --grpc_out=${CMAKE_CURRENT_BINARY_DIR}
          --plugin=protoc-gen-grpc=$<TARGET_FILE:gRPC::grpc_cpp_plugin> ${services}
  WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR}
  DEPENDS ${protos}
  COMMENT "Generating the protocol's code")

add_library(almanac_proto STATIC ${generated})
set_source_files_properties(${CMAKE_CURRENT_BINARY_DIR}/almanac/v1/admin_service.pb.cc
  PROPERTIES COMPILE_OPTIONS ${ALMANAC_COLD_OPTIONS})
# The services' files share one unit. The messages' files cannot, since they reuse private names.
list(FILTER generated INCLUDE REGEX "\\.grpc\\.pb\\.cc$")
set_source_files_properties(${generated} PROPERTIES UNITY_GROUP services)
set_target_properties(almanac_proto PROPERTIES UNITY_BUILD ${ALMANAC_UNITY} UNITY_BUILD_MODE GROUP)
target_include_directories(almanac_proto SYSTEM PUBLIC ${CMAKE_CURRENT_BINARY_DIR})
target_link_libraries(almanac_proto PUBLIC protobuf::libprotobuf gRPC::grpc++)
