file(GLOB_RECURSE sources CONFIGURE_DEPENDS src/*.cpp generated/*.cpp)
add_library(clframe SHARED ${sources})
add_library(clframe::clframe ALIAS clframe)
target_include_directories(clframe
  PUBLIC $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/include>
         $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/generated/include>
         $<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}>
  PRIVATE src generated)
target_link_libraries(clframe PRIVATE Threads::Threads ${CMAKE_DL_LIBS})
set_target_properties(clframe PROPERTIES
  CXX_VISIBILITY_PRESET hidden
  VISIBILITY_INLINES_HIDDEN ON
  VERSION ${PROJECT_VERSION}
  SOVERSION ${PROJECT_VERSION_MAJOR})
if(CLFRAME_UNITY_BUILD)
  set_target_properties(clframe PROPERTIES UNITY_BUILD ON UNITY_BUILD_MODE GROUP)
  foreach(source IN LISTS sources)
    cmake_path(GET source PARENT_PATH folder)
    cmake_path(GET folder FILENAME group)
    # The system's headers define macros with common names, so their folder stays apart.
    if(CLFRAME_ONE_UNIT AND NOT group STREQUAL "os")
      set(group runtime)
    endif()
    set_source_files_properties(${source} PROPERTIES UNITY_GROUP ${group})
  endforeach()
endif()
if(NOT MSVC AND NOT CLFRAME_SANITIZE)
  target_compile_options(clframe PRIVATE $<$<CONFIG:Release>:-O2>)
endif()

if(WIN32)
  target_compile_definitions(clframe PRIVATE "CLF_API=__declspec(dllexport)")
elseif(APPLE AND CLFRAME_BUILT_BY_ZIG)
  # The packages' linker can't choose what to export: see src/os/operator_new.cpp.
  target_compile_definitions(clframe PRIVATE CLFRAME_HIDDEN_OPERATOR_NEW)
  target_compile_options(clframe PRIVATE -fvisibility-global-new-delete=force-hidden)
elseif(APPLE)
  target_link_options(clframe PRIVATE "LINKER:-exported_symbol,_clf_*")
else()
  # The script hides the standard library's templates too. Drivers keep pointers into the library,
  # so it is never unloaded.
  target_link_options(clframe PRIVATE "LINKER:--version-script,${CMAKE_CURRENT_SOURCE_DIR}/exports.map"
                      "LINKER:-z,nodelete" "LINKER:-Bsymbolic")
endif()

# The program `clframe`, with `info` and `doctor`.
add_executable(clframe-tool tool/main.c)
target_link_libraries(clframe-tool PRIVATE clframe)
file(RELATIVE_PATH library_from_tool ${CMAKE_INSTALL_FULL_BINDIR} ${CMAKE_INSTALL_FULL_LIBDIR})
set_target_properties(clframe-tool PROPERTIES
  OUTPUT_NAME clframe
  PDB_NAME clframe-tool
  INSTALL_RPATH $<IF:$<PLATFORM_ID:Darwin>,@loader_path,$ORIGIN>/${library_from_tool})

include(cmake/Install.cmake)
