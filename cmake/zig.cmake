# A toolchain file that cross-compiles with zig, which must be on the path. scripts/archives uses it.
#   cmake -B FOLDER --toolchain cmake/zig.cmake -DZIG_TARGET=x86_64-windows-gnu -DALMANAC_SOURCES=...

list(APPEND CMAKE_TRY_COMPILE_PLATFORM_VARIABLES ZIG_TARGET)
string(REGEX MATCH "^[^-]+" CMAKE_SYSTEM_PROCESSOR ${ZIG_TARGET})
if(ZIG_TARGET MATCHES windows)
  set(CMAKE_SYSTEM_NAME Windows)
  set(CMAKE_RC_COMPILER zig)
elseif(ZIG_TARGET MATCHES macos)
  set(CMAKE_SYSTEM_NAME Darwin)
  # CMake cannot tell that this system has @rpath, and would name a library by its path here.
  set(CMAKE_SHARED_LIBRARY_RUNTIME_C_FLAG -Wl,-rpath,)
  set(CMAKE_INSTALL_NAME_DIR @rpath)
  set(CMAKE_BUILD_WITH_INSTALL_NAME_DIR ON)
  # zig gives a library its name as it links, and CMake only has to find something.
  set(CMAKE_INSTALL_NAME_TOOL true)
else()
  set(CMAKE_SYSTEM_NAME Linux)
endif()

set(CMAKE_C_COMPILER zig cc -target ${ZIG_TARGET})
set(CMAKE_CXX_COMPILER zig c++ -target ${ZIG_TARGET})
foreach(language C CXX)
  set(CMAKE_${language}_FLAGS_INIT -g0)
  set(CMAKE_${language}_CREATE_STATIC_LIBRARY
    "<CMAKE_COMMAND> -E rm -f <TARGET>" "zig ar rcs <TARGET> <OBJECTS>")
endforeach()
set(CMAKE_SHARED_LINKER_FLAGS_INIT -s)

# A trial link would build zig's libc++ a second time, for debugging, which takes a minute.
set(CMAKE_C_COMPILER_ID_FLAGS_ALWAYS -c)
set(CMAKE_CXX_COMPILER_ID_FLAGS_ALWAYS -c)
set(CMAKE_TRY_COMPILE_TARGET_TYPE STATIC_LIBRARY)
