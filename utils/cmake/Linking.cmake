# Decides how the program is linked: sets ctblgen_libraries and ctblgen_lto.
set(ctblgen_libraries ${YAJL_LIBRARY} Threads::Threads)
set(ctblgen_lto OFF)
if(NOT CMAKE_BUILD_TYPE STREQUAL "Release" OR CMAKE_C_FLAGS MATCHES "-fsanitize")
  return()
endif()

if(CTBLGEN_LTO)
  include(CheckIPOSupported)
  check_ipo_supported(RESULT ctblgen_lto LANGUAGES C)
endif()

# Loading shared libraries is a noticeable part of a run on a small target.
find_library(YAJL_STATIC_LIBRARY NAMES libyajl_s.a libyajl.a)
if(CTBLGEN_STATIC AND YAJL_STATIC_LIBRARY)
  include(CheckLinkerFlag)
  check_linker_flag(C -static CTBLGEN_CAN_LINK_STATICALLY)
  if(CTBLGEN_CAN_LINK_STATICALLY)
    set(ctblgen_libraries -static ${YAJL_STATIC_LIBRARY} Threads::Threads)
  endif()
endif()
