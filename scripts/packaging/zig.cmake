# A CMake toolchain that builds for any of the packages' platforms with Zig's Clang, which brings
# each system's headers, and links its own C++ library statically. scripts/package sets the
# variables ZIG and LIBGCC, which are paths, and ZIG_TARGET, such as x86_64-linux-gnu.2.17.
string(REGEX MATCH "^([^-]+)-([a-z]+)" match $ENV{ZIG_TARGET})
set(CMAKE_SYSTEM_PROCESSOR ${CMAKE_MATCH_1})
set(system_linux Linux)
set(system_macos Darwin)
set(system_windows Windows)
set(CMAKE_SYSTEM_NAME ${system_${CMAKE_MATCH_2}})

set(CLFRAME_BUILT_BY_ZIG ON)
set(CMAKE_C_COMPILER $ENV{ZIG} cc -target $ENV{ZIG_TARGET})
set(CMAKE_CXX_COMPILER $ENV{ZIG} c++ -target $ENV{ZIG_TARGET})
# Debug information and symbol tables would hold this machine's paths.
set(CMAKE_C_FLAGS_INIT -g0)
set(CMAKE_CXX_FLAGS_INIT -g0)
# Zig's helper library would replace the system's memcpy and memset with slower ones. The few
# helpers for arithmetic come from LIBGCC instead, or from macOS itself.
set(CMAKE_SHARED_LINKER_FLAGS_INIT "-s -rtlib=none $ENV{LIBGCC}")
# Zig compiles its C++ library anew for each set of options that links, so CMake's probes don't link.
set(CMAKE_TRY_COMPILE_TARGET_TYPE STATIC_LIBRARY)
set(CMAKE_C_COMPILER_ID_FLAGS_ALWAYS -c)
set(CMAKE_CXX_COMPILER_ID_FLAGS_ALWAYS -c)
# CMake insists on this tool for macOS, but only installing would run it.
set(CMAKE_INSTALL_NAME_TOOL false)
# A library for macOS holds its own name, which would otherwise be its path on this machine.
set(CMAKE_INSTALL_NAME_DIR @loader_path)
set(CMAKE_BUILD_WITH_INSTALL_NAME_DIR ON)
