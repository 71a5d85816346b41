find_package(CLI11 2.1 REQUIRED)

add_executable(hbs_command
  engine.cpp main.cpp audit.cpp console.cpp files.cpp keygen.cpp pubkey.cpp report.cpp sign.cpp
  state.cpp verify.cpp)
target_link_libraries(hbs_command PRIVATE hbs::hbs CLI11::CLI11 hbs_warnings)
target_compile_definitions(hbs_command PRIVATE HBS_VERSION="${PROJECT_VERSION}" _FILE_OFFSET_BITS=64)
set_target_properties(hbs_command PROPERTIES
  OUTPUT_NAME hbs
  RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)
