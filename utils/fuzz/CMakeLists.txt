# utils/fuzz/run builds and runs these.
target_compile_options(ctblgen_core PRIVATE -fsanitize=fuzzer-no-link)
foreach(reader dump regex td)
  add_executable(fuzz-${reader} ${reader}.c harness.c)
  target_link_libraries(fuzz-${reader} PRIVATE ctblgen_core -fsanitize=fuzzer)
endforeach()
