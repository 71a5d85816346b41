# The examples of release 1.0 must build and run, unchanged, in every later release.
#
# examples.sha256 lists them. Most are still the same in docs/examples, whose tests run them. Before
# you change one of those, copy it to examples/ here, together with any script that runs it.
add_test(NAME "every example of release 1.0 is still here" COMMAND ${CMAKE_COMMAND}
  -DCURRENT=${PROJECT_SOURCE_DIR}/docs/examples -P ${CMAKE_CURRENT_SOURCE_DIR}/unchanged.cmake)
set_tests_properties("every example of release 1.0 is still here" PROPERTIES LABELS released)

set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR}/bin)
set(programs ${CMAKE_RUNTIME_OUTPUT_DIRECTORY}:${CMAKE_CURRENT_BINARY_DIR}/../docs/examples/bin)
set(run_by_scripts make_keys sign_release verify_files)
file(GLOB kept CONFIGURE_DEPENDS examples/*.cpp examples/*.sh)
list(FILTER kept EXCLUDE REGEX pack_slot) # The Cortex-M4 tests run it.
foreach(path IN LISTS kept)
  cmake_path(GET path STEM name)
  set(title "example ${name} of release 1.0")
  if(path MATCHES "cpp$")
    add_executable(released_${name} ${path})
    set_target_properties(released_${name} PROPERTIES OUTPUT_NAME ${name} EXPORT_COMPILE_COMMANDS OFF)
    target_include_directories(released_${name} PRIVATE ${PROJECT_SOURCE_DIR}/docs/examples)
    target_link_libraries(released_${name} PRIVATE hbs::hbs hbs_warnings)
    target_compile_options(released_${name} PRIVATE -Os)
    if(name IN_LIST run_by_scripts)
      continue()
    endif()
    add_test(NAME ${title} COMMAND released_${name})
  elseif(TARGET hbs_command)
    add_test(NAME ${title} COMMAND ${PROJECT_SOURCE_DIR}/tests/docs/in-a-checkout
      $<TARGET_FILE_DIR:hbs_command> ${path})
  else()
    continue()
  endif()
  set_tests_properties(${title} PROPERTIES LABELS released ENVIRONMENT EXAMPLES=${programs})
endforeach()
