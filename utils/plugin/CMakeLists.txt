# MiniRV as a back end that LLVM's tools load at run time. This is a project of its own, made to be
# copied: it needs only LLVM 22, an installed ctblgen and the description.
cmake_minimum_required(VERSION 3.21)
project(MiniRV LANGUAGES C CXX)

find_package(LLVM 22.1 CONFIG REQUIRED HINTS /usr/lib/llvm-22)
find_package(ctblgen REQUIRED)

# The description is in MiniRV/ beside this file, or else in ctblgen's td/.
find_file(description MiniRV/MiniRV.td PATHS . ../../td NO_DEFAULT_PATH NO_CACHE REQUIRED)

ctblgen_add_tables(MiniRVTables INPUT ${description} OUTPUTS
  MiniRVGenAsmMatcher.inc     -gen-asm-matcher
  MiniRVGenAsmWriter.inc      -gen-asm-writer
  MiniRVGenCallingConv.inc    -gen-callingconv
  MiniRVGenDAGISel.inc        -gen-dag-isel
  MiniRVGenDFAPacketizer.inc  -gen-dfa-packetizer
  MiniRVGenDisassembler.inc   -gen-disassembler
  MiniRVGenEmitter.inc        -gen-emitter
  MiniRVGenInstrInfo.inc      -gen-instr-info
  MiniRVGenPseudoLowering.inc -gen-pseudo-lowering
  MiniRVGenRegisterInfo.inc   -gen-register-info
  MiniRVGenSDNodeInfo.inc     -gen-sd-node-info
  MiniRVGenSubtargetInfo.inc  -gen-subtarget)

include_directories(SYSTEM ${LLVM_INCLUDE_DIRS})

add_library(MiniRV MODULE
  Assembler.cpp Emission.cpp Lowering.cpp Machine.cpp MachineCode.cpp ObjectFile.cpp Selector.cpp)
target_link_libraries(MiniRV PRIVATE MiniRVTables LLVM)
set_target_properties(MiniRV PROPERTIES PREFIX "" CXX_STANDARD 17 CXX_VISIBILITY_PRESET hidden
                                        VISIBILITY_INLINES_HIDDEN ON)
# A missing definition should fail the link, not the first run.
target_link_options(MiniRV PRIVATE LINKER:--no-undefined)
# LLVM's headers must be read as they were when the library was built.
if(NOT LLVM_ENABLE_ASSERTIONS)
  target_compile_definitions(MiniRV PRIVATE NDEBUG)
endif()
if(NOT LLVM_ENABLE_RTTI)
  target_compile_options(MiniRV PRIVATE -fno-rtti)
endif()
# They are also most of what the compiler has to read.
target_precompile_headers(MiniRV PRIVATE
  <llvm/CodeGen/CodeGenTargetMachineImpl.h> <llvm/CodeGen/SelectionDAGISel.h>
  <llvm/CodeGen/TargetInstrInfo.h> <llvm/CodeGen/TargetLowering.h> <llvm/MC/TargetRegistry.h>)

add_executable(plugin-client client.c)
target_link_libraries(plugin-client PRIVATE LLVM)
