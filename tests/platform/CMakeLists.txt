add_subdirectory(aarch64)
add_subdirectory(iso)

# What the headers do under other flags.
foreach(case stop_at_once_before_cxx20 use_no_vector_register_when_told are_the_same_code_under_Os
    warn_of_a_view_into_a_temporary)
  string(REPLACE "_" " " words ${case})
  add_test(NAME "the headers ${words}" COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/compile ${case}
    ${CMAKE_CXX_COMPILER} -I${PROJECT_SOURCE_DIR}/include -idirafter ${HBS_PFR_INCLUDE_DIR})
  set_tests_properties("the headers ${words}" PROPERTIES LABELS platform ${skip})
endforeach()

# `./dev assure musl` also builds this against musl.
add_executable(hbs_whole_process whole_process.cpp)
target_include_directories(hbs_whole_process PRIVATE ..)
target_link_libraries(hbs_whole_process PRIVATE hbs::hbs hbs_warnings)
target_compile_options(hbs_whole_process PRIVATE -Os)
foreach(case signs_with_a_key_file runs_out_of_memory_between_threads keeps_other_bus_errors)
  string(REPLACE "_" " " words ${case})
  add_test(NAME "a program ${words}" COMMAND hbs_whole_process ${case})
  set_tests_properties("a program ${words}" PROPERTIES LABELS platform)
endforeach()
