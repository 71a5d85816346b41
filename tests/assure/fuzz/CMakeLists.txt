# `./dev assure fuzz` builds and runs it.
if(NOT CMAKE_CXX_COMPILER_ID STREQUAL "Clang" OR NOT HBS_WITH_SODIUM OR NOT TARGET hbs_json)
  return()
endif()
set(sanitizers -fsanitize=fuzzer,address,undefined -fno-sanitize-recover=all)
set(command ${PROJECT_SOURCE_DIR}/targets/host/command)
add_executable(hbs_fuzz EXCLUDE_FROM_ALL main.cpp cache.cpp containers.cpp files.cpp guards.cpp
  signatures.cpp state.cpp ${command}/distinguished_name.cpp ${command}/text.cpp)
target_link_libraries(hbs_fuzz PRIVATE hbs_test_support hbs::passphrase hbs_json)
target_include_directories(hbs_fuzz PRIVATE ${PROJECT_SOURCE_DIR}/targets/host)
target_compile_options(hbs_fuzz PRIVATE -O1 -gline-tables-only ${sanitizers}
  -fsanitize-coverage-ignorelist=${CMAKE_CURRENT_SOURCE_DIR}/unguided.txt)
target_link_options(hbs_fuzz PRIVATE ${sanitizers})
target_compile_definitions(hbs_fuzz PRIVATE HBS_ASSERTIONS)
set_target_properties(hbs_fuzz PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 0)
