# How everything is compiled and linked.

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)

# Assertions stay on: a server that stops is better than one that stores a wrong world.
set(CMAKE_CXX_FLAGS_RELEASE "-O2")

# No answer may depend on whether the processor fuses multiply and add.
add_compile_options(-ffp-contract=off)

# The installed libraries are shared ones, made of the same objects as the programs.
set(CMAKE_POSITION_INDEPENDENT_CODE ON)
add_compile_options(-fvisibility=hidden)

find_program(CCACHE ccache)
if(CCACHE)
  # With a base folder, every clone on the machine shares one cache.
  # The sloppiness lets it cache files that use the tests' precompiled header.
  set(CMAKE_CXX_COMPILER_LAUNCHER env CCACHE_BASEDIR=${PROJECT_SOURCE_DIR} CCACHE_NOHASHDIR=1
    CCACHE_SLOPPINESS=pch_defines,time_macros ${CCACHE})
endif()

if(LINUX AND NOT CMAKE_CROSSCOMPILING)
  find_program(MOLD mold)
  if(MOLD)
    add_link_options(-fuse-ld=mold)
  endif()
  add_link_options(-Wl,--as-needed)
endif()

if(ALMANAC_SANITIZE)
  set(CMAKE_CXX_FLAGS_RELEASE "-O1 -g1")
  add_compile_options(-fsanitize=${ALMANAC_SANITIZE} -fno-sanitize-recover=all)
  add_link_options(-fsanitize=${ALMANAC_SANITIZE})
endif()
if(ALMANAC_FUZZ)
  add_compile_options(-fsanitize=fuzzer-no-link)
endif()
