# The libraries of the browser game, compiled from the sources that need_game_sources unpacks.

add_compile_definitions(FMT_HEADER_ONLY)
add_library(almanac_opengl INTERFACE)

find_program(PROTOC protoc REQUIRED)
add_executable(protobuf::protoc IMPORTED)
set_target_properties(protobuf::protoc PROPERTIES IMPORTED_LOCATION ${PROTOC})

set(root ${ALMANAC_SOURCES}/protobuf/src)
set(sources any_lite arena arenastring generated_enum_util generated_message_util implicit_weak_message
  io/coded_stream io/zero_copy_stream io/zero_copy_stream_impl_lite map message_lite parse_context
  repeated_field repeated_ptr_field stubs/common stubs/int128 stubs/status stubs/stringpiece
  stubs/stringprintf stubs/structurally_valid stubs/strutil wire_format_lite)
list(TRANSFORM sources REPLACE ".+" ${root}/google/protobuf/\\0.cc)
add_library(almanac_protobuf STATIC ${sources})
target_include_directories(almanac_protobuf SYSTEM PUBLIC ${root})

# SDL comes with a configuration for Emscripten. Its own build would take minutes to find the same.
set(root ${ALMANAC_SOURCES}/sdl)
set(folders . atomic audio audio/disk audio/dummy audio/emscripten cpuinfo events file haptic haptic/dummy
  joystick joystick/emscripten loadso/dlopen power/emscripten render render/software sensor sensor/dummy
  stdlib thread thread/generic timer timer/unix video video/emscripten video/yuv2rgb)
list(TRANSFORM folders REPLACE ".+" ${root}/src/\\0/*.c)
file(GLOB sources ${folders})
add_library(almanac_sdl STATIC ${sources})
target_include_directories(almanac_sdl SYSTEM PUBLIC ${root}/include)
target_compile_definitions(almanac_sdl PRIVATE SDL_RENDER_DISABLED)

set(root ${ALMANAC_SOURCES}/imgui)
set(sources imgui imgui_draw imgui_tables imgui_widgets backends/imgui_impl_opengl3 backends/imgui_impl_sdl)
list(TRANSFORM sources REPLACE ".+" ${root}/\\0.cpp)
add_library(almanac_imgui STATIC ${sources})
target_include_directories(almanac_imgui SYSTEM PUBLIC ${root})
target_compile_definitions(almanac_imgui
  PUBLIC IMGUI_IMPL_OPENGL_ES3 IMGUI_DISABLE_FILE_FUNCTIONS IMGUI_DISABLE_METRICS_WINDOW)
target_link_libraries(almanac_imgui PUBLIC almanac_sdl)

foreach(target almanac_imgui almanac_protobuf almanac_sdl)
  target_compile_options(${target} PRIVATE -w)
endforeach()
