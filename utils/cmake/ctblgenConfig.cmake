# find_package(ctblgen) gives the program as ctblgen::ctblgen, its path as ctblgen_EXECUTABLE, and
# the function ctblgen_add_tables.
include(${CMAKE_CURRENT_LIST_DIR}/ctblgenTargets.cmake)
include(${CMAKE_CURRENT_LIST_DIR}/ctblgenTables.cmake)
get_target_property(ctblgen_EXECUTABLE ctblgen::ctblgen LOCATION)
