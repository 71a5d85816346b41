find_package(Catch2 REQUIRED)
include(Catch)
find_program(HBS_ARM_GCC arm-none-eabi-gcc REQUIRED)

add_executable(hbs_m4_estimator_tests
  campaign_test.cpp estimate_test.cpp flash_test.cpp privilege_test.cpp timing_test.cpp)
target_link_libraries(hbs_m4_estimator_tests PRIVATE hbs_m4_estimator hbs_test_support)
target_compile_definitions(hbs_m4_estimator_tests PRIVATE
  HBS_ARM_GCC="${HBS_ARM_GCC}" HBS_M4_ESTIMATE="$<TARGET_FILE:hbs_m4_estimate>")
target_compile_options(hbs_m4_estimator_tests PRIVATE -O0)
add_dependencies(hbs_m4_estimator_tests hbs_m4_estimate)
catch_discover_tests(hbs_m4_estimator_tests PROPERTIES LABELS estimator)
