find_package(verilator 5 REQUIRED)
find_package(CLI11 2.1 REQUIRED)
find_package(nlohmann_json 3 REQUIRED)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)

file(STRINGS rtl/files.f rtl)
list(TRANSFORM rtl PREPEND ${CMAKE_CURRENT_SOURCE_DIR}/rtl/)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS rtl/files.f builds.txt)

# hbs_models(LIBRARY NAME...) makes a library with a C++ class for each of these builds.
function(hbs_models library)
  add_library(${library} STATIC)
  set_target_properties(${library} PROPERTIES EXPORT_COMPILE_COMMANDS OFF)
  foreach(name IN LISTS ARGN)
    file(STRINGS ${CMAKE_CURRENT_FUNCTION_LIST_DIR}/builds.txt line REGEX "^${name} ")
    string(REGEX MATCHALL "[^ ]+" words "${line}")
    list(POP_FRONT words name top)
    list(TRANSFORM words PREPEND -G)
    verilate(${library} PREFIX ${name} TOP_MODULE ${top} SOURCES ${rtl} OPT_FAST -O2 OPT_SLOW -O0 OPT_GLOBAL -O0
      VERILATOR_ARGS -Wall -O3 --x-initial unique ${words})
  endforeach()
  # Generated code is not held to the project's warnings.
  get_target_property(folders ${library} INTERFACE_INCLUDE_DIRECTORIES)
  set_target_properties(${library} PROPERTIES INTERFACE_SYSTEM_INCLUDE_DIRECTORIES "${folders}")
endfunction()

hbs_models(hbs_fpga_models xmss_verifier_1 xmss_verifier_4 lms_xmss_verifier_1 lms_xmss_verifier_4
  xmss_signer_1 xmss_signer_4)

hbs_models(hbs_fpga_apb_model apb_verifier)
hbs_models(hbs_fpga_w4_models xmss_verifier_w4_1 xmss_signer_w4_1)

add_library(hbs_fpga_benches INTERFACE)
target_include_directories(hbs_fpga_benches INTERFACE sim)
target_link_libraries(hbs_fpga_benches INTERFACE hbs::hbs hbs_warnings)

add_executable(hbs_fpga sim/main.cpp)
target_link_libraries(hbs_fpga PRIVATE hbs_fpga_models hbs_fpga_benches CLI11::CLI11)
target_compile_options(hbs_fpga PRIVATE -O1)

add_executable(hbs_fpga_measure sim/measure.cpp)
target_link_libraries(hbs_fpga_measure PRIVATE
  hbs_fpga_models hbs_fpga_w4_models hbs_fpga_benches nlohmann_json::nlohmann_json)

if(HBS_BUILD_M4)
  add_executable(hbs_fpga_m4 sim/with_m4.cpp)
  target_link_libraries(hbs_fpga_m4 PRIVATE hbs_fpga_apb_model hbs_fpga_benches hbs_m4_estimator)
endif()

if(HBS_BUILD_TESTS)
  add_subdirectory(${PROJECT_SOURCE_DIR}/tests/fpga tests)
endif()
