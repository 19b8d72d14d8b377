# Finds the LLVM that ctblgen writes for when a command line does not tell. Building needs none.
find_program(CTBLGEN_LLVM_CONFIG NAMES llvm-config HINTS ${LLVM_TOOLS_BINARY_DIR} NO_DEFAULT_PATH
             DOC "The llvm-config of the default LLVM")
file(STRINGS include/ctblgen/release/releases.def served REGEX "^RELEASE")
string(REGEX MATCHALL "[0-9]+" CTBLGEN_SERVED "${served}")
list(REVERSE CTBLGEN_SERVED)
list(TRANSFORM CTBLGEN_SERVED PREPEND llvm-config- OUTPUT_VARIABLE names)
find_program(CTBLGEN_LLVM_CONFIG NAMES ${names})

set(CTBLGEN_LLVM_MAJOR 0)
if(CTBLGEN_LLVM_CONFIG)
  execute_process(COMMAND ${CTBLGEN_LLVM_CONFIG} --version --bindir --includedir
                  OUTPUT_VARIABLE answer COMMAND_ERROR_IS_FATAL ANY)
  string(REGEX MATCH "^([0-9]+)[^\n]*\n([^\n]*)\n([^\n]*)" answer "${answer}")
  set(CTBLGEN_LLVM_MAJOR ${CMAKE_MATCH_1})
  set(CTBLGEN_LLVM_BIN_DIR ${CMAKE_MATCH_2})
  set(CTBLGEN_LLVM_INCLUDE_DIR ${CMAKE_MATCH_3})
endif()
