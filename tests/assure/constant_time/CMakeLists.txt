# `./dev assure constant-time` builds these with each compiler, and runs them.
find_program(HBS_VALGRIND valgrind)
if(NOT HBS_VALGRIND)
  return()
endif()
add_custom_target(hbs_constant_time)
foreach(build O2_fast Os_fast Os_small)
  string(REPLACE "_" ";" parts ${build})
  list(POP_FRONT parts level profile)
  set(program hbs_constant_time_${build})
  add_executable(${program} EXCLUDE_FROM_ALL main.cpp)
  target_include_directories(${program} PRIVATE ../..)
  target_link_libraries(${program} PRIVATE hbs::hbs hbs_warnings)
  target_compile_definitions(${program} PRIVATE HBS_PROFILE=hbs::${profile}_profile)
  target_compile_options(${program} PRIVATE -${level})
  add_dependencies(hbs_constant_time ${program})
  add_test(NAME "no branch or address depends on a secret, ${build}" CONFIGURATIONS Assure
    COMMAND ${HBS_VALGRIND} --quiet $<TARGET_FILE:${program}>)
  set_tests_properties("no branch or address depends on a secret, ${build}" PROPERTIES LABELS constant_time)
endforeach()
# The linter needs to see it only once.
set_target_properties(hbs_constant_time_O2_fast hbs_constant_time_Os_fast PROPERTIES
  EXPORT_COMPILE_COMMANDS OFF)
