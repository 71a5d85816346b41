# The installed files. None of them names its prefix, so the tree can be moved.
include(GNUInstallDirs)
include(CMakePackageConfigHelpers)

set(config_dir ${CMAKE_INSTALL_DATADIR}/cmake/hbs)
install(DIRECTORY include/hbs TYPE INCLUDE)
install(TARGETS hbs_verify hbs_hbs EXPORT hbs-targets INCLUDES DESTINATION ${CMAKE_INSTALL_INCLUDEDIR})
install(EXPORT hbs-targets NAMESPACE hbs:: DESTINATION ${config_dir})
# Any newer version, since later releases keep the API.
write_basic_package_version_file(hbs-config-version.cmake COMPATIBILITY AnyNewerVersion ARCH_INDEPENDENT)
install(FILES cmake/hbs-config.cmake cmake/hbs-signing.cmake
  ${PROJECT_BINARY_DIR}/hbs-config-version.cmake DESTINATION ${config_dir})
install(DIRECTORY targets/host/library/ DESTINATION ${config_dir}/compiled)
install(FILES LICENSE README.md DESTINATION ${CMAKE_INSTALL_DATADIR}/doc/hbs)
install(DIRECTORY docs DESTINATION ${CMAKE_INSTALL_DATADIR}/doc/hbs USE_SOURCE_PERMISSIONS
  PATTERN site EXCLUDE)

function(hbs_install_pkg_config pc_name pc_scope pc_libs)
  file(RELATIVE_PATH pc_to_prefix ${CMAKE_INSTALL_FULL_DATADIR}/pkgconfig ${CMAKE_INSTALL_PREFIX})
  string(REGEX REPLACE "/$" "" pc_to_prefix ${pc_to_prefix})
  file(RELATIVE_PATH pc_include ${CMAKE_INSTALL_PREFIX} ${CMAKE_INSTALL_FULL_INCLUDEDIR})
  configure_file(cmake/hbs.pc.in ${pc_name}.pc @ONLY)
  install(FILES ${PROJECT_BINARY_DIR}/${pc_name}.pc DESTINATION ${CMAKE_INSTALL_DATADIR}/pkgconfig)
endfunction()

set(system_libraries -pthread)
if(WIN32)
  set(system_libraries -lbcrypt)
endif()
hbs_install_pkg_config(hbs "C++20; signing needs Boost.PFR" ${system_libraries})
hbs_install_pkg_config(hbs-verify "C++20; verification only" "")

if(HBS_BUILD_COMMAND)
  install(TARGETS hbs_command)
endif()
if(TARGET hbs_manual)
  install(FILES ${PROJECT_BINARY_DIR}/hbs.1 DESTINATION ${CMAKE_INSTALL_MANDIR}/man1)
endif()

if(PROJECT_IS_TOP_LEVEL)
  set(CPACK_GENERATOR TGZ DEB)
  set(CPACK_PACKAGE_FILE_NAME hbs-${PROJECT_VERSION}-${CMAKE_SYSTEM_NAME}-${CMAKE_SYSTEM_PROCESSOR})
  set(CPACK_PACKAGE_CONTACT "The hbs authors")
  set(CPACK_PACKAGE_DESCRIPTION
    "A header-only C++20 library, and the hbs command, which makes keys,\nsigns files and verifies them.")
  set(CPACK_STRIP_FILES ON)
  set(CPACK_VERBATIM_VARIABLES ON)
  set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
  set(CPACK_DEBIAN_PACKAGE_SECTION devel)
  set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
  set(CPACK_DEBIAN_PACKAGE_RECOMMENDS "libboost1.81-dev | libboost-dev (>= 1.75)")
  set(CPACK_SOURCE_IGNORE_FILES /build/ /\\.git/)
  include(CPack)
endif()
