# The C API on the host. tests/cortex-m4/CMakeLists.txt runs the same script for the other cores.
if(NOT TARGET hbs_command)
  return()
endif()
find_program(HBS_C_COMPILER cc REQUIRED)
set(builds "-O0 -fno-exceptions" -O2)
if(HBS_HAVE_SANITIZERS)
  list(APPEND builds "-Og -fno-exceptions -fsanitize=address,undefined -fno-sanitize-recover=all")
endif()
foreach(build IN LISTS builds)
  separate_arguments(flags UNIX_COMMAND ${build})
  list(GET flags 0 level)
  add_test(NAME "a C99 program verifies with two sets, at ${level}"
    COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/run $<TARGET_FILE:hbs_command> host ${HBS_C_COMPILER} c++ ${flags})
endforeach()

if(TARGET hbs_c_shared)
  add_test(NAME "libhbs exports the names of its header and no others"
    COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/exports $<TARGET_FILE:hbs_c_shared> $<TARGET_FILE:hbs_c_static>)
endif()
