# The files of a group share their headers, in one unity build. So editing a file compiles only its
# group again.
set(signing batch.cpp import.cpp keygen.cpp output.cpp private_key.cpp sign.cpp state.cpp)
set(reading audit.cpp choice.cpp console.cpp content.cpp fields.cpp input.cpp inspect.cpp load.cpp
  main.cpp pubkey.cpp rejection.cpp report.cpp seed.cpp verify.cpp)
add_executable(hbs_command command_line.cpp ${signing} ${reading})
set_target_properties(hbs_command PROPERTIES UNITY_BUILD ON UNITY_BUILD_MODE GROUP)
set_source_files_properties(${signing} PROPERTIES UNITY_GROUP signing)
set_source_files_properties(${reading} linux.cpp windows.cpp PROPERTIES UNITY_GROUP reading)
# It runs once, and CLI11 is slow to optimise.
set_source_files_properties(command_line.cpp PROPERTIES COMPILE_OPTIONS $<$<CONFIG:Release>:-O1>)
if(WIN32)
  target_sources(hbs_command PRIVATE windows.cpp)
  target_link_options(hbs_command PRIVATE -municode -static)
else()
  target_sources(hbs_command PRIVATE linux.cpp)
  # Finding a function on its first call would put registers, which may hold secrets, on the stack.
  target_link_options(hbs_command PRIVATE LINKER:-z,now)
endif()
target_link_libraries(hbs_command PRIVATE hbs::compiled hbs_warnings)
if(CMAKE_CROSSCOMPILING)
  find_path(HBS_CLI11_INCLUDE_DIR CLI/CLI.hpp PATHS /usr/include CMAKE_FIND_ROOT_PATH_BOTH REQUIRED)
  hbs_headers_for_target(cli11 ${HBS_CLI11_INCLUDE_DIR} CLI)
  target_include_directories(hbs_command SYSTEM PRIVATE ${cli11})
else()
  find_package(CLI11 2.1 REQUIRED)
  target_link_libraries(hbs_command PRIVATE CLI11::CLI11)
endif()
target_compile_definitions(hbs_command PRIVATE _FILE_OFFSET_BITS=64)
set_target_properties(hbs_command PROPERTIES
  OUTPUT_NAME hbs
  RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)

if(NOT CMAKE_CROSSCOMPILING)
  add_custom_command(OUTPUT ${PROJECT_BINARY_DIR}/hbs.1 DEPENDS hbs_command
    COMMAND hbs_command --manual > ${PROJECT_BINARY_DIR}/hbs.1)
  add_custom_target(hbs_manual ALL DEPENDS ${PROJECT_BINARY_DIR}/hbs.1)
endif()
