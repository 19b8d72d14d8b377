# Profile-guided optimisation: builds the program once more with counters, runs that on the examples
# in td/, and compiles the real one with what it counted. It needs GCC and an installed LLVM's stock
# includes; without them the build is an ordinary one.
if(NOT CTBLGEN_PGO OR NOT CMAKE_BUILD_TYPE STREQUAL "Release" OR CMAKE_C_FLAGS MATCHES "-fsanitize"
   OR CMAKE_CROSSCOMPILING OR NOT CMAKE_C_COMPILER_ID STREQUAL "GNU"
   OR CMAKE_C_COMPILER_VERSION VERSION_LESS 11 OR NOT CTBLGEN_LLVM_MAJOR IN_LIST CTBLGEN_SERVED
   OR NOT EXISTS ${CTBLGEN_LLVM_INCLUDE_DIR}/llvm/Target/Target.td)
  return()
endif()

set(profile ${PROJECT_BINARY_DIR}/profile)
set(objects ${PROJECT_BINARY_DIR}/CMakeFiles)

add_executable(ctblgen_trainee ${sources} utils/main.c)
foreach(property INCLUDE_DIRECTORIES COMPILE_DEFINITIONS COMPILE_OPTIONS LINK_LIBRARIES)
  get_target_property(value ctblgen_core ${property})
  set_target_properties(ctblgen_trainee PROPERTIES ${property} "${value}")
endforeach()
target_compile_options(ctblgen_trainee PRIVATE -fprofile-generate=${profile}/counts
                                               -fprofile-prefix-path=${objects}/ctblgen_trainee.dir)
target_link_options(ctblgen_trainee PRIVATE -fprofile-generate)
set_target_properties(ctblgen_trainee PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${profile}
                                                 EXPORT_COMPILE_COMMANDS OFF)

set(runs)
set(macro)
if(CTBLGEN_LLVM_MAJOR LESS 22)
  set(macro -DBEFORE_LLVM_22)
endif()
foreach(example Cpu0 MiniRV Vliw4)
  set(folder ${PROJECT_SOURCE_DIR}/td/${example})
  list(APPEND runs COMMAND ctblgen_trainee -j1 -I${folder} -I${CTBLGEN_LLVM_INCLUDE_DIR}
       ${macro} ${folder}/${example}.td)
  foreach(action subtarget dfa-packetizer dag-isel register-info instr-info callingconv emitter
                 disassembler asm-writer asm-matcher global-isel)
    list(APPEND runs -gen-${action} -o /dev/null)
  endforeach()
endforeach()
add_custom_command(OUTPUT ${profile}/trained
                   COMMAND ${CMAKE_COMMAND} -E rm -rf ${profile}/counts
                   ${runs}
                   COMMAND ${CMAKE_COMMAND} -E touch ${profile}/trained
                   DEPENDS ctblgen_trainee COMMENT "Training on td/" VERBATIM)
add_custom_target(ctblgen_training DEPENDS ${profile}/trained)

add_dependencies(ctblgen_core ctblgen_training)
# Large targets spend their time where the examples do not, so what never ran is not made small.
target_compile_options(ctblgen_core PRIVATE -fprofile-use=${profile}/counts -fprofile-partial-training
                       -fprofile-correction
                       -fprofile-prefix-path=${objects}/ctblgen_core.dir -Wno-missing-profile)
