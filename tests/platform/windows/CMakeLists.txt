# The command under Wine, beside the one that is built for this machine.
set(HBS_NATIVE_COMMAND ${PROJECT_SOURCE_DIR}/build/release/bin/hbs CACHE FILEPATH "hbs for Linux")
find_program(HBS_WINE NAMES wine64 wine PATHS /usr/lib/wine REQUIRED)
find_program(HBS_WINE_SERVER wineserver PATHS /usr/lib/wine REQUIRED)
add_executable(hbs_lost_place lost_place.cpp)
target_link_libraries(hbs_lost_place PRIVATE hbs::hbs hbs_warnings)
target_compile_options(hbs_lost_place PRIVATE -Os)
target_link_options(hbs_lost_place PRIVATE -static)
set_target_properties(hbs_lost_place PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)
foreach(case signs_and_verifies makes_containers keeps_names_whole agrees_with_linux locks_and_flushes never_repeats_an_index
    refuses_a_stale_copy spares_files follows_a_share resumes_a_key compares_parts
    doubts_a_file_without_a_place)
  string(REPLACE "_" " " words ${case})
  add_test(NAME "on Windows it ${words}" COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/run ${case} ${HBS_WINE} ${HBS_WINE_SERVER}
    $<TARGET_FILE:hbs_command> ${HBS_NATIVE_COMMAND})
  set_tests_properties("on Windows it ${words}" PROPERTIES RESOURCE_LOCK wine TIMEOUT 600
    ENVIRONMENT "WINEPREFIX=${CMAKE_CURRENT_BINARY_DIR}/wine;WINEDEBUG=-all;LC_ALL=C.UTF-8")
endforeach()
