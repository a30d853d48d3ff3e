# almanac.wasm: the C library, with none of Emscripten's JavaScript. src/library.js loads it.
# scripts/wasm builds it, with the flags that every object must share, and packs it.

add_executable(almanac-wasm $<TARGET_OBJECTS:almanac_c>)
target_link_libraries(almanac-wasm PRIVATE almanac_sky_replica)
set_target_properties(almanac-wasm PROPERTIES OUTPUT_NAME almanac SUFFIX .wasm LINKER_LANGUAGE CXX)
target_link_options(almanac-wasm PRIVATE
  -Oz
  --no-entry
  -Wno-version-check # of Binaryen, which need_emscripten chooses
  -sAUTO_NATIVE_LIBRARIES=0
  -sEXPORTED_FUNCTIONS=_malloc,_free
  -sFILESYSTEM=0
  # The default limit of 2 GiB keeps every address a positive number in JavaScript.
  -sALLOW_MEMORY_GROWTH
  -sINITIAL_HEAP=2MB
  # A stack that overflows then traps, and does not overwrite the static data.
  -sSTACK_SIZE=1MB
  -Wl,--stack-first)

# The vector kernels are compiled for speed. The rest of the weather is 30 KiB smaller at -Os, and
# samples are within 5% as quick.
foreach(target almanac_sky_queries almanac_sky_timeline)
  target_compile_options(${target} PRIVATE -Os)
endforeach()
foreach(target almanac_base almanac_c almanac_sky_config almanac_sky_replica almanac_sky_time)
  target_compile_options(${target} PRIVATE -Oz)
endforeach()
