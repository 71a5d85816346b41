add_executable(hbs_command
  command_line.cpp engine.cpp audit.cpp batch.cpp choice.cpp console.cpp fields.cpp import.cpp
  input.cpp inspect.cpp keygen.cpp load.cpp main.cpp output.cpp pubkey.cpp rejection.cpp report.cpp
  seed.cpp sign.cpp state.cpp verify.cpp)
if(WIN32)
  target_sources(hbs_command PRIVATE windows.cpp)
  target_link_options(hbs_command PRIVATE -municode -static)
else()
  target_sources(hbs_command PRIVATE linux.cpp)
  # Finding a function on its first call would put registers, which may hold secrets, on the stack.
  target_link_options(hbs_command PRIVATE LINKER:-z,now)
endif()
# The small files share their headers. The two slow ones compile beside them.
set_target_properties(hbs_command PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 0)
set_source_files_properties(command_line.cpp engine.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
target_link_libraries(hbs_command PRIVATE hbs::hbs hbs_warnings)
if(CMAKE_CROSSCOMPILING)
  find_path(HBS_CLI11_INCLUDE_DIR CLI/CLI.hpp PATHS /usr/include CMAKE_FIND_ROOT_PATH_BOTH REQUIRED)
  hbs_headers_for_target(cli11 ${HBS_CLI11_INCLUDE_DIR} CLI)
  target_include_directories(hbs_command SYSTEM PRIVATE ${cli11})
else()
  find_package(CLI11 2.1 REQUIRED)
  target_link_libraries(hbs_command PRIVATE CLI11::CLI11)
endif()
target_compile_definitions(hbs_command PRIVATE HBS_VERSION="${PROJECT_VERSION}" _FILE_OFFSET_BITS=64)
set_target_properties(hbs_command PROPERTIES
  OUTPUT_NAME hbs
  RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)

if(NOT CMAKE_CROSSCOMPILING)
  add_custom_command(OUTPUT ${PROJECT_BINARY_DIR}/hbs.1 DEPENDS hbs_command
    COMMAND hbs_command --manual > ${PROJECT_BINARY_DIR}/hbs.1)
  add_custom_target(hbs_manual ALL DEPENDS ${PROJECT_BINARY_DIR}/hbs.1)
endif()
