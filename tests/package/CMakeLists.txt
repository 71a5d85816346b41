if(NOT TARGET hbs_command OR NOT HBS_INSTALL)
  return()
endif()
set(ways find_package_from_the_archive fetch_content_from_git pkg_config_after_a_move
  the_debian_package a_clear_error_without_boost a_verifier_for_C)
if(TARGET hbs_c_shared)
  list(APPEND ways libhbs_from_C_and_Python)
endif()
foreach(way IN LISTS ways)
  string(REPLACE "_" " " title "a consumer gets ${way}")
  add_test(NAME ${title} COMMAND ${PROJECT_SOURCE_DIR}/tests/docs/in-a-checkout
    $<TARGET_FILE_DIR:hbs_command> tests/package/consume ${way} ${PROJECT_BINARY_DIR})
  set_tests_properties(${title} PROPERTIES LABELS package ${skip})
endforeach()
# It compiles the core once more, so `./dev assure linking` runs it.
add_test(NAME "a consumer gets the compiled core" CONFIGURATIONS Assure
  COMMAND ${PROJECT_SOURCE_DIR}/tests/docs/in-a-checkout $<TARGET_FILE_DIR:hbs_command>
  tests/package/consume the_compiled_core ${PROJECT_BINARY_DIR})
set_tests_properties("a consumer gets the compiled core" PROPERTIES LABELS linking
  ENVIRONMENT CXX=${CMAKE_CXX_COMPILER})
if(TARGET hbs_linking)
  add_dependencies(hbs_linking hbs_command)
endif()
# CPack writes the build's install manifest.
set_tests_properties("a consumer gets find package from the archive" "a consumer gets the debian package"
  PROPERTIES RESOURCE_LOCK cpack)
if(TARGET hbs_c_shared)
  set_tests_properties("a consumer gets libhbs from C and Python" PROPERTIES RESOURCE_LOCK cpack)
endif()
