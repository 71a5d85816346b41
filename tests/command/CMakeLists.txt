add_library(hbs_faulty_system MODULE faulty_system.cpp)
target_link_libraries(hbs_faulty_system PRIVATE hbs_warnings ${CMAKE_DL_LIBS})

# A shell cannot start a program for another CPU, so a script under the same name does.
# It is for bash, since dash cannot start a script under the tests' low limits on descriptors.
set(command_dir $<TARGET_FILE_DIR:hbs_command>)
set(preload LD_PRELOAD)
if(CMAKE_CROSSCOMPILING_EMULATOR)
  set(command_dir ${CMAKE_CURRENT_BINARY_DIR}/emulated)
  set(preload QEMU_SET_ENV=LD_PRELOAD)
  list(JOIN CMAKE_CROSSCOMPILING_EMULATOR " " emulator)
  file(GENERATE OUTPUT ${command_dir}/hbs
    CONTENT "#!/bin/bash\nexec ${emulator} '$<TARGET_FILE:hbs_command>' \"$@\"\n"
    FILE_PERMISSIONS OWNER_READ OWNER_WRITE OWNER_EXECUTE)
endif()

add_executable(hbs_command_tests audit_test.cpp batch_test.cpp cert_test.cpp command_test.cpp
  container_samples_test.cpp container_test.cpp history_test.cpp
  import_test.cpp inspect_test.cpp kill_test.cpp log_test.cpp private_key_test.cpp samples_test.cpp
  scripting_test.cpp state_test.cpp system_test.cpp witness_folder_test.cpp witness_program_test.cpp)
if(HBS_WITH_SODIUM)
  add_executable(hbs_without_sodium ${PROJECT_SOURCE_DIR}/targets/host/command/cipher_none.cpp)
  target_link_libraries(hbs_without_sodium PRIVATE hbs_verbs)
  target_sources(hbs_command_tests PRIVATE passphrase_test.cpp)
  target_compile_definitions(hbs_command_tests PRIVATE HBS_WITHOUT_SODIUM="$<TARGET_FILE:hbs_without_sodium>")
  add_dependencies(hbs_command_tests hbs_without_sodium)
endif()
if(TARGET hbs_c_shared)
  target_sources(hbs_command_tests PRIVATE ../c/libhbs_test.cpp)
  target_link_libraries(hbs_command_tests PRIVATE hbs::libhbs)
  target_compile_definitions(hbs_command_tests PRIVATE $<$<BOOL:${HBS_WITH_SODIUM}>:HBS_WITH_SODIUM>)
endif()
set_target_properties(hbs_command_tests PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 0
  RUNTIME_OUTPUT_DIRECTORY ..)
target_link_libraries(hbs_command_tests PRIVATE hbs_test_support hbs_json hbs::compiled)
target_compile_definitions(hbs_command_tests PRIVATE
  HBS_VECTORS_DIR="${HBS_VECTORS_DIR}"
  HBS_FIXTURES_DIR="${PROJECT_SOURCE_DIR}/tests/fixtures"
  HBS_COMMAND_DIR="${command_dir}"
  HBS_EXAMPLES_DIR="${PROJECT_SOURCE_DIR}/docs/examples"
  HBS_PRELOAD="${preload}"
  HBS_FAULTY_SYSTEM="$<TARGET_FILE:hbs_faulty_system>")
add_dependencies(hbs_command_tests hbs_command hbs_faulty_system)
catch_discover_tests(hbs_command_tests TEST_SPEC "~[soak]~[vectors]")
catch_discover_tests(hbs_command_tests TEST_SPEC "[vectors]" PROPERTIES LABELS samples ${skip})
add_test(NAME "2000 kills and 2000 histories" CONFIGURATIONS Soak COMMAND hbs_command_tests "[soak]")
set_tests_properties("2000 kills and 2000 histories" PROPERTIES LABELS soak)
