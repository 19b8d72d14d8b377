# What `cmake --install` and CPack ship.
include(GNUInstallDirs)
include(CMakePackageConfigHelpers)

set(package_dir ${CMAKE_INSTALL_DATADIR}/cmake/ctblgen)
write_basic_package_version_file(ctblgenConfigVersion.cmake COMPATIBILITY SameMajorVersion
                                 ARCH_INDEPENDENT)
install(TARGETS ctblgen EXPORT ctblgenTargets)
install(EXPORT ctblgenTargets NAMESPACE ctblgen:: DESTINATION ${package_dir})
install(FILES utils/cmake/ctblgenConfig.cmake utils/cmake/ctblgenTables.cmake
              ${PROJECT_BINARY_DIR}/ctblgenConfigVersion.cmake DESTINATION ${package_dir})
install(FILES docs/ctblgen.1 docs/ctblgen-cross-check.1 DESTINATION ${CMAKE_INSTALL_MANDIR}/man1)
install(FILES LICENSE TYPE DOC)
install(DIRECTORY docs/ TYPE DOC PATTERN *.1 EXCLUDE)
install(PROGRAMS utils/cross-check TYPE BIN RENAME ctblgen-cross-check)

set(CPACK_GENERATOR DEB TGZ)
set(CPACK_PACKAGE_CONTACT "The ctblgen project")
set(CPACK_RESOURCE_FILE_LICENSE ${PROJECT_SOURCE_DIR}/LICENSE)
set(CPACK_STRIP_FILES ON)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_DESCRIPTION "It writes the same .inc files for an LLVM back end.")
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
list(JOIN CTBLGEN_SERVED "-dev | llvm-" releases)
set(CPACK_DEBIAN_PACKAGE_SUGGESTS "llvm-${releases}-dev, python3, time")
include(CPack)
