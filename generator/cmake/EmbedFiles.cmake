# embed_files(FUNCTION FOLDER GLOB) writes FUNCTION.cpp into the build folder. That file defines the
# function of support/embedded.hpp with that name, which returns the text of the matching files.
# FOLDER is relative to the project's root, or to the folder that a fourth argument gives.
function(embed_files function folder glob)
  set(root ${PROJECT_SOURCE_DIR}/${folder})
  if(ARGC GREATER 3)
    set(root ${ARGV3}/${folder})
  endif()
  file(GLOB names CONFIGURE_DEPENDS RELATIVE ${root} ${root}/${glob})
  set(entries "")
  foreach(name IN LISTS names)
    set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${root}/${name})
    file(READ ${root}/${name} text)
    string(APPEND entries "{\"${name}\", \"${folder}/${name}\", R\"embedded(${text})embedded\"},\n")
  endforeach()
  file(CONFIGURE OUTPUT ${function}.cpp @ONLY CONTENT [[
#include "support/embedded.hpp"

std::vector<clframe::gen::SourceFile> clframe::gen::@function@() { return {@entries@}; }
]])
endfunction()
