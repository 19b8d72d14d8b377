# ctblgen_add_tables(<name> INPUT <file.td>
#                    OUTPUTS <file.inc> <-action> [<-option>...] [<file.inc> <-action> ...]...
#                    [INCLUDE_DIRS <dir>...] [OPTIONS <option>...] [DEPENDS <file or target>...]
#                    [CROSS_CHECK] [NO_STABLE])
#
# Generates all of a description's files with one command, into the current binary folder. <name>
# is an interface library: whatever links to it is built after the files, and can include them.
# The description is also listed in tablegen_compile_commands.yml, for ctblgen --lsp.
cmake_policy(PUSH)
cmake_policy(VERSION 3.21)

option(CTBLGEN_CROSS_CHECK "Have ctblgen_add_tables compare every file with llvm-tblgen's" OFF)

# LLVM's TableGen.cmake empties the list whenever it is included, and tablegen() adds to it. So ours are
# added last, and replace those of the last run only if LLVM has not seen to that.
function(ctblgen_write_compile_commands)
  get_property(text GLOBAL PROPERTY CTBLGEN_COMPILE_COMMANDS)
  set(mode WRITE)
  if(COMMAND tablegen)
    set(mode APPEND)
  endif()
  file(${mode} ${CMAKE_BINARY_DIR}/tablegen_compile_commands.yml "${text}")
endfunction()

# Lists a description for language servers, with those of a command's words that bear on reading it.
function(ctblgen_add_compile_command input)
  set(dirs "")
  set(options "")
  string(REGEX REPLACE "(^|;)(-[DIW]);" "\\1\\2" words "${ARGN}")
  string(REPLACE "llvm-version;" "llvm-version=" words "${words}")
  foreach(word IN LISTS words)
    string(REGEX REPLACE "\\$<BUILD_INTERFACE:([^<>]*)>" "\\1" word "${word}")
    if(word MATCHES "\\$<")
      continue()
    elseif(word MATCHES "^-I=?(.+)")
      list(APPEND dirs "${CMAKE_MATCH_1}")
    elseif(word MATCHES "^-[DW]|^--?(llvm-version|no-warn-on-unused)")
      list(APPEND options "${word}")
    endif()
  endforeach()
  get_property(is_begun GLOBAL PROPERTY CTBLGEN_COMPILE_COMMANDS SET)
  if(NOT is_begun)
    cmake_language(DEFER DIRECTORY ${CMAKE_SOURCE_DIR} CALL ctblgen_write_compile_commands)
  endif()
  set_property(GLOBAL APPEND_STRING PROPERTY CTBLGEN_COMPILE_COMMANDS "--- !FileInfo:
  filepath: \"${input}\"
  includes: \"${dirs}\"
  # ctblgen-options: \"${options}\"
")
endfunction()

function(ctblgen_add_tables name)
  cmake_parse_arguments(PARSE_ARGV 1 arg "CROSS_CHECK;NO_STABLE" "INPUT"
                        "OUTPUTS;INCLUDE_DIRS;OPTIONS;DEPENDS")
  if(NOT arg_INPUT OR NOT arg_OUTPUTS MATCHES "^[^-;][^;]*;-" OR arg_UNPARSED_ARGUMENTS)
    message(FATAL_ERROR "usage: ctblgen_add_tables(${name} INPUT X.td OUTPUTS X.inc -gen-... ...)")
  endif()
  cmake_path(ABSOLUTE_PATH arg_INPUT NORMALIZE)
  cmake_path(GET arg_INPUT PARENT_PATH input_dir)

  get_directory_property(inherited_dirs INCLUDE_DIRECTORIES)
  set(words "")
  set(release "")
  foreach(dir IN ITEMS ${input_dir} ${CMAKE_CURRENT_SOURCE_DIR} ${arg_INCLUDE_DIRS}
                       ${inherited_dirs} ${LLVM_INCLUDE_DIRS})
    if(NOT dir MATCHES "^\\$<")
      cmake_path(ABSOLUTE_PATH dir)
    endif()
    list(APPEND words -I${dir})
    if(NOT release AND EXISTS ${dir}/llvm/Config/llvm-config.h)
      file(STRINGS ${dir}/llvm/Config/llvm-config.h release REGEX "define LLVM_VERSION_MAJOR")
      string(REGEX MATCH "[0-9]+" release "${release}")
    endif()
  endforeach()
  list(REMOVE_DUPLICATES words)
  if(NOT arg_NO_STABLE)
    list(APPEND words --stable)
  endif()
  if(arg_CROSS_CHECK OR CTBLGEN_CROSS_CHECK)
    list(APPEND words --cross-check)
  endif()
  list(APPEND words ${arg_OPTIONS} ${arg_INPUT})
  ctblgen_add_compile_command(${arg_INPUT} ${words})

  # A word without a dash begins the next output. Its -o goes after its action.
  set(files "")
  set(pending "")
  foreach(word IN LISTS arg_OUTPUTS)
    if(NOT word MATCHES "^-")
      if(pending)
        message(FATAL_ERROR "ctblgen_add_tables(${name}): ${output} has no action")
      endif()
      cmake_path(ABSOLUTE_PATH word BASE_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR}
                 OUTPUT_VARIABLE output)
      cmake_path(GET output PARENT_PATH output_dir)
      file(MAKE_DIRECTORY ${output_dir})
      list(APPEND files ${output})
      set(pending -o ${output})
      continue()
    endif()
    list(APPEND words ${word} ${pending})
    set(pending "")
    if(word MATCHES "^--?gen-register-info$" AND NOT release LESS 22)
      cmake_path(REMOVE_EXTENSION output LAST_ONLY OUTPUT_VARIABLE stem)
      list(APPEND files ${stem}Enums.inc ${stem}Header.inc ${stem}MCDesc.inc ${stem}TargetDesc.inc)
    endif()
  endforeach()
  if(pending)
    message(FATAL_ERROR "ctblgen_add_tables(${name}): ${output} has no action")
  endif()

  # The files are by-products of a stamp, so that one which does not change keeps its old time
  # without looking out of date to Make.
  set(stamp ${CMAKE_CURRENT_BINARY_DIR}/${name}.stamp)
  set(forget "")
  if(CMAKE_GENERATOR MATCHES "Makefiles")
    # CMake adds each depfile to those before it, so a removed include would stay out of date.
    set(forget COMMAND ${CMAKE_COMMAND} -E rm -f CMakeFiles/${name}.dir/compiler_depend.internal)
  endif()
  add_custom_command(
    OUTPUT ${stamp}
    BYPRODUCTS ${files}
    COMMAND ctblgen::ctblgen ${words} --write-if-changed --stamp=${stamp} -d ${stamp}.d
    ${forget}
    DEPENDS ctblgen::ctblgen ${arg_INPUT} ${arg_DEPENDS}
    DEPFILE ${stamp}.d
    COMMENT "Generating the tables of ${name}"
    VERBATIM)
  add_library(${name} INTERFACE ${stamp})
  target_include_directories(${name} INTERFACE $<BUILD_INTERFACE:${CMAKE_CURRENT_BINARY_DIR}>)
  if(CMAKE_GENERATOR MATCHES "Makefiles")
    # Make has no rule for a by-product, so it would not replace one that has been deleted.
    add_custom_target(${name}-present COMMAND ls ${files} > /dev/null 2>&1 || rm -f ${stamp} VERBATIM)
    add_dependencies(${name} ${name}-present)
  endif()
  # As after add_public_tablegen_target, the libraries that LLVM's macros add here wait for it.
  set(LLVM_COMMON_DEPENDS ${LLVM_COMMON_DEPENDS} ${name} PARENT_SCOPE)
endfunction()

cmake_policy(POP)
