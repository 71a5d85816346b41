find_package(Catch2 REQUIRED)
include(Catch)

hbs_models(hbs_fpga_test_models short_signer_1 short_signer_4 short_signer_w4 short_verifier_w4
  short_apb_signer)

add_executable(hbs_fpga_tests driver_test.cpp signer_test.cpp simulator_test.cpp verifier_test.cpp)
target_link_libraries(hbs_fpga_tests PRIVATE
  hbs_fpga_test_models hbs_fpga_apb_model hbs_fpga_models hbs_fpga_benches hbs_test_support)
target_compile_definitions(hbs_fpga_tests PRIVATE HBS_VECTORS_DIR="${HBS_VECTORS_DIR}"
  HBS_FPGA="$<TARGET_FILE:hbs_fpga>")
target_compile_options(hbs_fpga_tests PRIVATE -O1)
set_target_properties(hbs_fpga_tests PROPERTIES UNITY_BUILD ON)
add_dependencies(hbs_fpga_tests hbs_fpga)

foreach(cores "one core makes" "four cores make")
  add_test(NAME "${cores} a whole key" CONFIGURATIONS Whole COMMAND hbs_fpga_tests "${cores} a whole*")
  set_tests_properties("${cores} a whole key" PROPERTIES LABELS fpga_whole TIMEOUT 7200)
endforeach()
catch_discover_tests(hbs_fpga_tests TEST_SPEC "~[vectors]~[whole]" PROPERTIES LABELS fpga)
catch_discover_tests(hbs_fpga_tests TEST_SPEC "[vectors]"
  PROPERTIES LABELS fpga_vectors SKIP_REGULAR_EXPRESSION "SKIPPED: ")
add_test(NAME "no index signs twice, and no word leaves unacknowledged"
  COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/proof/prove)
set_tests_properties("no index signs twice, and no word leaves unacknowledged" PROPERTIES LABELS fpga)

set(HBS_HOST_BIN ${PROJECT_SOURCE_DIR}/build/release/bin CACHE PATH "The folder of the command")
add_test(NAME "example simulate.sh"
  COMMAND ${PROJECT_SOURCE_DIR}/tests/docs/in-a-checkout ${HBS_HOST_BIN} docs/examples/simulate.sh)
set_tests_properties("example simulate.sh" PROPERTIES LABELS fpga COST 100
  ENVIRONMENT EXAMPLES=$<TARGET_FILE_DIR:hbs_fpga>)
