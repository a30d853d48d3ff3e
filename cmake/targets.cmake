# How the project's targets are declared. scripts/layers.py says which folder may include which.

function(almanac_warnings target)
  target_compile_options(${target} PRIVATE
    -Wall -Wextra -Wpedantic -Wshadow -Wconversion -Wno-missing-field-initializers
    $<$<BOOL:${ALMANAC_WERROR}>:-Werror>)
endfunction()

# Compiles the .cpp files of each of a target's folders as one translation unit (a unity build), so
# that heavy headers are parsed once a folder. Names in the unnamed namespaces of one folder must
# therefore differ. The preset `separate` turns this off.
function(almanac_unity target)
  set_target_properties(${target} PROPERTIES
    UNITY_BUILD ${ALMANAC_UNITY}
    UNITY_BUILD_MODE GROUP
    UNITY_BUILD_CODE_BEFORE_INCLUDE "// NOLINTNEXTLINE(bugprone-suspicious-include)")
  get_target_property(sources ${target} SOURCES)
  foreach(source IN LISTS sources)
    cmake_path(GET source PARENT_PATH folder)
    cmake_path(GET folder FILENAME group)
    set_source_files_properties(${source} PROPERTIES UNITY_GROUP "${group}_folder")
  endforeach()
  # GCC takes an included .cpp file for a header, where a member of a private type would be a fault.
  target_compile_options(${target} PRIVATE $<$<CXX_COMPILER_ID:GNU>:-Wno-subobject-linkage>)
endfunction()

# almanac_library(<folder> [FOLDERS <folder>...] [PUBLIC ...] [PRIVATE ...]) makes a library of the
# folder's .cpp files other than main.cpp. The folder sim/sky gives the target almanac_sim_sky. With
# FOLDERS, the first argument is only a name, and those folders are compiled as one unit.
function(almanac_library folder)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "" "FOLDERS;PUBLIC;PRIVATE")
  string(REPLACE "/" "_" target almanac_${folder})
  if(NOT arg_FOLDERS)
    set(arg_FOLDERS ${folder})
  endif()
  list(TRANSFORM arg_FOLDERS APPEND /*.cpp)
  file(GLOB sources CONFIGURE_DEPENDS ${arg_FOLDERS})
  list(FILTER sources EXCLUDE REGEX "/main\\.cpp$")
  add_library(${target} STATIC ${sources})
  target_include_directories(${target} PUBLIC ${PROJECT_SOURCE_DIR})
  target_link_libraries(${target} PUBLIC ${arg_PUBLIC} PRIVATE ${arg_PRIVATE})
  almanac_warnings(${target})
  almanac_unity(${target})
  set_source_files_properties(${sources} PROPERTIES UNITY_GROUP all)
endfunction()

# For the code of the libraries that a game links, which then needs no shared copy of fmt. The rest
# compiles sooner with one.
function(almanac_self_contained)
  foreach(target IN LISTS ARGN)
    target_compile_definitions(${target} PRIVATE FMT_HEADER_ONLY)
  endforeach()
endfunction()

# For code that runs seldom, or mostly waits for a library or a person. It compiles sooner at -O1.
set(ALMANAC_COLD_OPTIONS $<$<CONFIG:Release>:-O1>)
function(almanac_cold)
  foreach(target IN LISTS ARGN)
    target_compile_options(${target} PRIVATE ${ALMANAC_COLD_OPTIONS})
  endforeach()
endfunction()

# almanac_program(<name> <folder>) makes a program of the folder's main.cpp and its library.
function(almanac_program name folder)
  add_executable(${name} ${folder}/main.cpp)
  target_link_libraries(${name} PRIVATE almanac_${folder} almanac_cli)
  target_compile_definitions(${name} PRIVATE ALMANAC_VERSION="${PROJECT_VERSION}")
  almanac_warnings(${name})
  almanac_cold(${name})
endfunction()

# almanac_embed(<target> <name> <file>...) lets the target `#include "<name>"` to get the files'
# contents as string literals, separated by commas. "<name>.names" has their names in the same way,
# with no folder or extension.
function(almanac_embed target name)
  set(literals "")
  set(names "")
  foreach(path IN LISTS ARGN)
    file(READ ${path} content)
    cmake_path(GET path STEM stem)
    string(APPEND names "\"${stem}\",\n")
    string(APPEND literals "R\"embedded(${content})embedded\",\n")
    set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${path})
  endforeach()
  file(CONFIGURE OUTPUT ${PROJECT_BINARY_DIR}/embedded/${name} CONTENT "@literals@" @ONLY)
  file(CONFIGURE OUTPUT ${PROJECT_BINARY_DIR}/embedded/${name}.names CONTENT "@names@" @ONLY)
  target_include_directories(${target} PRIVATE ${PROJECT_BINARY_DIR}/embedded)
endfunction()

# almanac_embed_tree(<target> <name> <folder> <path>...) is the same for files that are looked up by
# their paths in the folder: "<name>" has a pair {path, content} for each. <path>=<file> takes the
# content from elsewhere.
function(almanac_embed_tree target name folder)
  set(pairs "")
  foreach(entry IN LISTS ARGN)
    if(NOT entry MATCHES "=")
      set(entry ${entry}=${folder}/${entry})
    endif()
    string(REGEX MATCH "^([^=]+)=(.+)$" entry ${entry})
    file(READ ${CMAKE_MATCH_2} content)
    string(APPEND pairs "{\"${CMAKE_MATCH_1}\", R\"embedded(${content})embedded\"},\n")
    set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${CMAKE_MATCH_2})
  endforeach()
  file(CONFIGURE OUTPUT ${PROJECT_BINARY_DIR}/embedded/${name} CONTENT "@pairs@" @ONLY)
  target_include_directories(${target} PRIVATE ${PROJECT_BINARY_DIR}/embedded)
  target_compile_options(${target} PRIVATE -Wno-overlength-strings)
endfunction()
