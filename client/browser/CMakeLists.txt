# The browser game: game.wasm, and the JavaScript of Emscripten's that loads it. scripts/wasm builds
# it, with the flags that every object must share, and packs it with web/play.

file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_executable(almanac-web ${sources})
target_link_libraries(almanac-web PRIVATE almanac_gfx almanac_wire embind)
almanac_warnings(almanac-web)
almanac_unity(almanac-web)
set_target_properties(almanac-web PROPERTIES OUTPUT_NAME game)
target_link_options(almanac-web PRIVATE
  -O2
  --no-entry
  -Wno-version-check # of Binaryen, which need_emscripten chooses
  -sENVIRONMENT=web -sMODULARIZE -sEXPORT_ES6
  -sDYNAMIC_EXECUTION=0 # the page's security policy forbids eval
  -sMIN_WEBGL_VERSION=2 -sMAX_WEBGL_VERSION=2 -sGL_ENABLE_GET_PROC_ADDRESS
  -sFILESYSTEM=0
  -sALLOW_MEMORY_GROWTH -sINITIAL_HEAP=48MB -sSTACK_SIZE=1MB -Wl,--stack-first
  # SDL's own JavaScript calls these.
  -sEXPORTED_FUNCTIONS=_malloc,_free
  -sEXPORTED_RUNTIME_METHODS=autoResumeAudioContext,dynCall,stringToUTF8,UTF8ToString)

# What runs for each frame or sample is compiled for speed, and the rest for size. Optimising it
# all at link time would save little, and take minutes.
foreach(target almanac-web almanac_cartography almanac_core almanac_game_terrain almanac_gfx almanac_proto
               almanac_protobuf almanac_sdl almanac_wire)
  target_compile_options(${target} PRIVATE -Os -fno-lto)
endforeach()
foreach(target almanac_art almanac_audio almanac_imgui almanac_scene)
  target_compile_options(${target} PRIVATE -fno-lto)
endforeach()
