# hbs::compiled: hbs::hbs, with the code of the eleven suites in a static library. It is built only
# for a program that links it. The installed package has this folder too, so the core is always
# built by the compiler that builds the program.
add_library(hbs_compiled STATIC EXCLUDE_FROM_ALL ${CMAKE_CURRENT_LIST_DIR}/shake.cpp
  ${CMAKE_CURRENT_LIST_DIR}/sha256.cpp ${CMAKE_CURRENT_LIST_DIR}/sha512.cpp)
add_library(hbs::compiled ALIAS hbs_compiled)
# The core itself needs no Boost.PFR, so a project that only verifies still configures without it.
target_link_libraries(hbs_compiled PRIVATE hbs::verify INTERFACE hbs::hbs)
target_compile_definitions(hbs_compiled INTERFACE HBS_COMPILED)
set_target_properties(hbs_compiled PROPERTIES UNITY_BUILD OFF EXPORT_COMPILE_COMMANDS OFF)
# So that it can go into a shared library. On bare metal that would turn off the Thumb-2 kernels.
if(NOT CMAKE_SYSTEM_NAME STREQUAL "Generic")
  set_target_properties(hbs_compiled PROPERTIES POSITION_INDEPENDENT_CODE ON)
endif()
