# The files of a group share their headers, in one unity build. So editing a file compiles only its
# group again.
set(signing batch.cpp batch_signer.cpp cert.cpp log_writer.cpp outbox.cpp own_certificate.cpp sign.cpp state.cpp
  wrapping.cpp)
set(checking audit.cpp audit_report.cpp container_check.cpp fields.cpp folders.cpp log_reader.cpp
  verdict.cpp verify.cpp verify_all.cpp verify_attached.cpp)
set(making distinguished_name.cpp import.cpp keygen.cpp output.cpp passphrase.cpp private_key.cpp
  witness_place.cpp)
set(reading choice.cpp console.cpp content.cpp digest.cpp input.cpp inspect.cpp
  inspect_container.cpp load.cpp main.cpp pubkey.cpp rejection.cpp report.cpp seed.cpp text.cpp)
if(WIN32)
  list(APPEND reading windows.cpp)
else()
  list(APPEND reading linux.cpp linux_terminal.cpp)
endif()
# All but the cipher, so that the tests can link the command without libsodium too.
add_library(hbs_verbs OBJECT command_line.cpp ${signing} ${checking} ${making} ${reading})
set_target_properties(hbs_verbs PROPERTIES UNITY_BUILD ON UNITY_BUILD_MODE GROUP)
foreach(group signing checking making reading)
  set_source_files_properties(${${group}} PROPERTIES UNITY_GROUP ${group})
endforeach()
# It runs once, and CLI11 is slow to optimise.
set_source_files_properties(command_line.cpp PROPERTIES COMPILE_OPTIONS $<$<CONFIG:Release>:-O1>)
if(WIN32)
  target_link_options(hbs_verbs PUBLIC -municode -static)
else()
  # Finding a function on its first call would put registers, which may hold secrets, on the stack.
  target_link_options(hbs_verbs PUBLIC LINKER:-z,now)
endif()
target_link_libraries(hbs_verbs PUBLIC hbs::compiled hbs_warnings)
add_library(hbs_json INTERFACE)
target_link_libraries(hbs_verbs PRIVATE hbs_json)
if(CMAKE_CROSSCOMPILING)
  find_path(HBS_CLI11_INCLUDE_DIR CLI/CLI.hpp PATHS /usr/include CMAKE_FIND_ROOT_PATH_BOTH REQUIRED)
  find_path(HBS_JSON_INCLUDE_DIR nlohmann/json.hpp PATHS /usr/include CMAKE_FIND_ROOT_PATH_BOTH REQUIRED)
  hbs_headers_for_target(cli11 ${HBS_CLI11_INCLUDE_DIR} CLI)
  hbs_headers_for_target(json ${HBS_JSON_INCLUDE_DIR} nlohmann)
  target_include_directories(hbs_verbs SYSTEM PRIVATE ${cli11})
  target_include_directories(hbs_json SYSTEM INTERFACE ${json})
else()
  find_package(CLI11 2.1 REQUIRED)
  find_package(nlohmann_json 3.9 REQUIRED)
  target_link_libraries(hbs_verbs PRIVATE CLI11::CLI11)
  target_link_libraries(hbs_json INTERFACE nlohmann_json::nlohmann_json)
endif()
target_compile_definitions(hbs_verbs PUBLIC _FILE_OFFSET_BITS=64)

if(HBS_WITH_SODIUM)
  add_executable(hbs_command cipher_sodium.cpp)
  target_link_libraries(hbs_command PRIVATE hbs::passphrase)
else()
  add_executable(hbs_command cipher_none.cpp)
endif()
target_link_libraries(hbs_command PRIVATE hbs_verbs)
set_target_properties(hbs_command PROPERTIES
  OUTPUT_NAME hbs
  RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)

if(NOT CMAKE_CROSSCOMPILING)
  add_custom_command(OUTPUT ${PROJECT_BINARY_DIR}/hbs.1 DEPENDS hbs_command
    COMMAND hbs_command --manual > ${PROJECT_BINARY_DIR}/hbs.1)
  add_custom_target(hbs_manual ALL DEPENDS ${PROJECT_BINARY_DIR}/hbs.1)
endif()
