# The library as a compiler without GNU's extensions would see it.
add_executable(hbs_iso main.cpp)
target_link_libraries(hbs_iso PRIVATE hbs::hbs hbs_warnings)
target_compile_options(hbs_iso PRIVATE -O1 -pedantic-errors)
add_test(NAME "the portable path signs and verifies without GNU extensions" COMMAND hbs_iso)
add_test(NAME "the portable path spells no GNU extension"
  COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/find-extensions ${CMAKE_CXX_COMPILER} -std=c++20
    -I${PROJECT_SOURCE_DIR}/include -idirafter ${HBS_PFR_INCLUDE_DIR} ${CMAKE_CURRENT_SOURCE_DIR}/main.cpp)
