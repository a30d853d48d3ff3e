# Each source folder is one target, made of the .cpp files in it.

function(almanac_warnings target)
  target_compile_options(${target} PRIVATE
    -Wall -Wextra -Wpedantic -Wshadow -Wconversion -Wno-missing-field-initializers
    $<$<BOOL:${ALMANAC_WERROR}>:-Werror>)
endfunction()

# almanac_library(<folder> [PUBLIC ...] [PRIVATE ...]) makes almanac_<folder>, leaving out main.cpp.
function(almanac_library folder)
  file(GLOB sources CONFIGURE_DEPENDS ${folder}/*.cpp)
  list(FILTER sources EXCLUDE REGEX "/main\\.cpp$")
  add_library(almanac_${folder} STATIC ${sources})
  target_include_directories(almanac_${folder} PUBLIC ${PROJECT_SOURCE_DIR})
  target_link_libraries(almanac_${folder} ${ARGN})
  almanac_warnings(almanac_${folder})
endfunction()

# almanac_program(<name> <folder>) makes a program of the folder's main.cpp and its library.
function(almanac_program name folder)
  add_executable(${name} ${folder}/main.cpp)
  target_link_libraries(${name} PRIVATE almanac_${folder} almanac_cli)
  target_compile_definitions(${name} PRIVATE ALMANAC_VERSION="${PROJECT_VERSION}")
  almanac_warnings(${name})
endfunction()

# almanac_embed(<target> <name> <file>...) lets the target `#include "<name>"` to get the files'
# contents as string literals, separated by commas.
function(almanac_embed target name)
  set(literals "")
  foreach(path IN LISTS ARGN)
    file(READ ${path} content)
    string(APPEND literals "R\"embedded(${content})embedded\",\n")
    set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${path})
  endforeach()
  file(CONFIGURE OUTPUT ${PROJECT_BINARY_DIR}/embedded/${name} CONTENT "@literals@" @ONLY)
  target_include_directories(${target} PRIVATE ${PROJECT_BINARY_DIR}/embedded)
endfunction()
