# A back end's build in small. WAY says how it gets its generator.
cmake_minimum_required(VERSION 3.21)
project(Speck C)

# The release's own CMake package is left out, since it takes seconds to load.
include_directories(${INCLUDES} parts)

if(WAY STREQUAL "tablegen")
  list(APPEND CMAKE_MODULE_PATH ${LLVM_MODULES})
  include(TableGen)
  set(LLVM_TARGET_DEFINITIONS Main.td)
  tablegen(LLVM SpeckGenSubtargetInfo.inc -gen-subtarget)
  tablegen(LLVM SpeckGenInstrInfo.inc -gen-instr-info)
  tablegen(LLVM SpeckGenRegisterInfo.inc -gen-register-info)
  tablegen(LLVM SpeckGenDAGISel.inc -gen-dag-isel)
  tablegen(LLVM SpeckGenGlobalISel.inc -gen-global-isel)
  add_custom_target(SpeckTables ALL DEPENDS ${TABLEGEN_OUTPUT})
  return()
endif()

if(WAY STREQUAL "fetch")
  include(FetchContent)
  FetchContent_Declare(ctblgen GIT_REPOSITORY ${URL} GIT_TAG main)
  FetchContent_MakeAvailable(ctblgen)
else()
  find_package(ctblgen 0.1 REQUIRED)
endif()

ctblgen_add_tables(SpeckTables INPUT Main.td OUTPUTS
  SpeckGenSubtargetInfo.inc -gen-subtarget
  SpeckGenInstrInfo.inc     -gen-instr-info
  SpeckGenRegisterInfo.inc  -gen-register-info
  SpeckGenDAGISel.inc       -gen-dag-isel -omit-comments
  SpeckGenGlobalISel.inc    -gen-global-isel)
add_executable(user user.c)
target_link_libraries(user PRIVATE SpeckTables)
