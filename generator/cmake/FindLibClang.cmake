# Defines LibClang::LibClang. Debian and Ubuntu keep each LLVM in a prefix of its own; conda and
# others use the ordinary ones. Set LibClang_ROOT to choose.
file(GLOB llvm_prefixes /usr/lib/llvm-* /usr/lib64/llvm*)
list(SORT llvm_prefixes COMPARE NATURAL ORDER DESCENDING)
list(APPEND llvm_prefixes $ENV{CONDA_PREFIX} /opt/homebrew/opt/llvm /usr/local/opt/llvm)

find_path(LibClang_INCLUDE_DIR clang-c/Index.h PATHS ${llvm_prefixes} PATH_SUFFIXES include)
# The library comes from the same prefix as the header.
get_filename_component(llvm_prefix "${LibClang_INCLUDE_DIR}" DIRECTORY)
find_library(LibClang_LIBRARY NAMES clang libclang HINTS ${llvm_prefix}/lib ${llvm_prefix}/lib64)
# So do clang's own headers, of which the generator embeds those that declare OpenCL C.
file(GLOB resource_folders ${llvm_prefix}/lib/clang/* ${llvm_prefix}/lib64/clang/*)
list(SORT resource_folders COMPARE NATURAL ORDER DESCENDING)
find_path(LibClang_RESOURCE_DIR include/opencl-c-base.h HINTS ${resource_folders} NO_DEFAULT_PATH)

include(FindPackageHandleStandardArgs)
find_package_handle_standard_args(LibClang
  REQUIRED_VARS LibClang_LIBRARY LibClang_INCLUDE_DIR LibClang_RESOURCE_DIR
  REASON_FAILURE_MESSAGE
  "Install libclang-dev (apt) or clangdev (conda), or pass -DCLFRAME_BUILD_GENERATOR=OFF.")

if(LibClang_FOUND AND NOT TARGET LibClang::LibClang)
  add_library(LibClang::LibClang UNKNOWN IMPORTED)
  set_target_properties(LibClang::LibClang PROPERTIES
    IMPORTED_LOCATION ${LibClang_LIBRARY}
    INTERFACE_INCLUDE_DIRECTORIES ${LibClang_INCLUDE_DIR})
endif()
