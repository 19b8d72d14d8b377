# ctest runs the lit suite once for each release that is installed. The unit tests are part of it.
file(GLOB unit_sources CONFIGURE_DEPENDS support/*.c)
file(GLOB support_sources CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/lib/support/*.c)
add_executable(support-tests ${unit_sources} ${support_sources})
foreach(property INCLUDE_DIRECTORIES COMPILE_DEFINITIONS COMPILE_OPTIONS)
  set_property(TARGET support-tests PROPERTY ${property}
               $<TARGET_PROPERTY:ctblgen_core,INTERFACE_${property}>)
endforeach()
target_link_libraries(support-tests PRIVATE ${YAJL_LIBRARY} Threads::Threads)

find_program(CTBLGEN_LIT lit HINTS ${CTBLGEN_LLVM_BIN_DIR} DOC "LLVM's test runner")
foreach(release 22 19)
  find_program(CTBLGEN_LLVM_CONFIG_${release} llvm-config-${release})
  if(CTBLGEN_LIT AND CTBLGEN_LLVM_CONFIG_${release})
    add_test(NAME llvm-${release}
             COMMAND ${CTBLGEN_LIT} -sv --param build=${PROJECT_BINARY_DIR} --param llvm=${release}
                     ${CMAKE_CURRENT_SOURCE_DIR})
  endif()
endforeach()
