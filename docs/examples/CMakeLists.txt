# Every sample in the docs is cut from a file here. tests/package/ runs those about installing, and
# the Cortex-M4 tests those about firmware.
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR}/bin)
foreach(name experimental make_keys own_hash own_store sign_from_flash sign_in_memory sign_release
    verify_containers verify_files)
  add_executable(${name} ${name}.cpp)
  target_link_libraries(${name} PRIVATE hbs::hbs hbs_warnings)
  target_compile_options(${name} PRIVATE -Os) # The small profile compiles in a fraction of the time.
endforeach()
target_compile_options(make_keys PRIVATE -O2) # But this makes a tall key.
foreach(name experimental own_hash own_store sign_from_flash sign_in_memory)
  add_test(NAME "example ${name}" COMMAND ${name})
  set_tests_properties("example ${name}" PROPERTIES LABELS docs)
endforeach()

# The tests build these two as a user would. These targets are for the linter.
file(CONFIGURE OUTPUT release_key.h CONTENT "static const unsigned char hbs_public_key[60] = {};\n")
add_library(hbs_other_examples OBJECT EXCLUDE_FROM_ALL verify_image.cpp firmware/check.cpp)
set_target_properties(hbs_other_examples PROPERTIES UNITY_BUILD OFF) # So that .clang-tidy applies.
target_include_directories(hbs_other_examples SYSTEM PRIVATE ${CMAKE_CURRENT_BINARY_DIR})
target_link_libraries(hbs_other_examples PRIVATE hbs::verify hbs_warnings)

if(TARGET hbs_command)
  foreach(name ceremony choosing containers getting_started import key_files recovery)
    add_test(NAME "example ${name}.sh" COMMAND ${PROJECT_SOURCE_DIR}/tests/docs/in-a-checkout
      $<TARGET_FILE_DIR:hbs_command> docs/examples/${name}.sh)
    set_tests_properties("example ${name}.sh" PROPERTIES LABELS docs
      ENVIRONMENT EXAMPLES=${CMAKE_RUNTIME_OUTPUT_DIRECTORY})
  endforeach()
endif()

if(HBS_WITH_SODIUM AND TARGET hbs_command)
  add_executable(encrypted_key encrypted_key.cpp)
  target_link_libraries(encrypted_key PRIVATE hbs::passphrase hbs_warnings)
  target_compile_options(encrypted_key PRIVATE -Os)
  set(in_a_checkout ${PROJECT_SOURCE_DIR}/tests/docs/in-a-checkout $<TARGET_FILE_DIR:hbs_command>)
  add_test(NAME "example encrypted_key" COMMAND ${in_a_checkout} $<TARGET_FILE:encrypted_key> key)
  add_test(NAME "example pipeline.sh" COMMAND ${in_a_checkout} docs/examples/pipeline.sh)
  set_tests_properties("example encrypted_key" "example pipeline.sh" PROPERTIES LABELS docs)
endif()
