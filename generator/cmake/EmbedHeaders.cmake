# embed_headers(FOLDER OUTPUT): writes a source file that defines parse::runtime_header_files.
function(embed_headers folder output)
  file(GLOB names CONFIGURE_DEPENDS RELATIVE ${folder} ${folder}/clframe/*.h)
  set(entries "")
  foreach(name IN LISTS names)
    set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${folder}/${name})
    file(READ ${folder}/${name} text)
    string(APPEND entries "{\"${name}\", \"runtime/include/${name}\", R\"embedded(${text})embedded\"},\n")
  endforeach()
  file(CONFIGURE OUTPUT ${output} @ONLY CONTENT [[
#include "parse/sources.hpp"

std::vector<clframe::gen::parse::SourceFile> clframe::gen::parse::runtime_header_files() {
  return {@entries@};
}
]])
endfunction()
