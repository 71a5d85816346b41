find_package(CLI11 2.1 REQUIRED)

add_executable(hbs_command
  engine.cpp main.cpp audit.cpp choice.cpp console.cpp fields.cpp files.cpp import.cpp inspect.cpp
  keygen.cpp load.cpp pubkey.cpp report.cpp sign.cpp state.cpp verify.cpp)
# The small files share their headers. The two slow ones compile beside them.
set_target_properties(hbs_command PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 0)
set_source_files_properties(engine.cpp main.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
target_link_libraries(hbs_command PRIVATE hbs::hbs CLI11::CLI11 hbs_warnings)
target_compile_definitions(hbs_command PRIVATE HBS_VERSION="${PROJECT_VERSION}" _FILE_OFFSET_BITS=64)
set_target_properties(hbs_command PROPERTIES
  OUTPUT_NAME hbs
  RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)
