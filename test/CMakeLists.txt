# ctest runs the lit suite once for each release that is installed. The unit tests are part of it.
file(GLOB unit_sources CONFIGURE_DEPENDS support/*.c)
file(GLOB support_sources CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/lib/support/*.c)
add_executable(support-tests ${unit_sources} ${support_sources})
foreach(property INCLUDE_DIRECTORIES COMPILE_DEFINITIONS COMPILE_OPTIONS)
  set_property(TARGET support-tests PROPERTY ${property}
               $<TARGET_PROPERTY:ctblgen_core,INTERFACE_${property}>)
endforeach()
target_link_libraries(support-tests PRIVATE ${YAJL_LIBRARY} Threads::Threads)

set(find_llvm ${PROJECT_SOURCE_DIR}/utils/find-llvm)
execute_process(COMMAND ${find_llvm} --lit OUTPUT_VARIABLE lit OUTPUT_STRIP_TRAILING_WHITESPACE
                ERROR_QUIET)
foreach(release IN LISTS CTBLGEN_SERVED)
  execute_process(COMMAND ${find_llvm} ${release} RESULT_VARIABLE missing OUTPUT_QUIET ERROR_QUIET)
  if(lit AND NOT missing)
    add_test(NAME llvm-${release}
             COMMAND python3 ${lit} -sv --param build=${PROJECT_BINARY_DIR} --param llvm=${release}
                     ${CMAKE_CURRENT_SOURCE_DIR})
  endif()
endforeach()
