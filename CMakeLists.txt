cmake_minimum_required(VERSION 3.21)
project(ctblgen VERSION 0.1.0 LANGUAGES C
        DESCRIPTION "A fast replacement for llvm-tblgen's target generators")

option(CTBLGEN_WERROR "Treat compiler warnings as errors" OFF)

if(PROJECT_IS_TOP_LEVEL AND NOT CMAKE_BUILD_TYPE)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "Build type" FORCE)
endif()

find_package(Threads REQUIRED)
find_library(YAJL_LIBRARY yajl REQUIRED)
include(utils/cmake/DefaultLLVM.cmake)
configure_file(lib/driver/configured.h.in generated/configured.h @ONLY)

file(GLOB_RECURSE sources CONFIGURE_DEPENDS lib/*.c)
add_library(ctblgen_core OBJECT ${sources})
target_include_directories(ctblgen_core PUBLIC include)
target_compile_definitions(ctblgen_core PUBLIC _GNU_SOURCE)
target_compile_options(ctblgen_core PUBLIC -std=c11 -Wall -Wextra -Wshadow -Wmissing-prototypes
                                           -Wno-missing-field-initializers -fno-strict-aliasing)
target_link_libraries(ctblgen_core PUBLIC ${YAJL_LIBRARY} Threads::Threads)
file(GLOB driver_sources lib/driver/*.c)
set_property(SOURCE ${driver_sources} PROPERTY INCLUDE_DIRECTORIES ${PROJECT_BINARY_DIR}/generated)
if(CTBLGEN_WERROR)
  target_compile_options(ctblgen_core PUBLIC -Werror)
endif()
if(CMAKE_C_FLAGS MATCHES "-fsanitize")
  target_compile_definitions(ctblgen_core PRIVATE CTBLGEN_FREE_AT_EXIT)
endif()

add_executable(ctblgen utils/main.c)
target_link_libraries(ctblgen PRIVATE ctblgen_core)
set_target_properties(ctblgen PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)
