option(HBS_TOOL_TESTS "Also the tests that call compilers and other tools of this machine" ON)
option(HBS_INSTRUMENTED "The programs run under a sanitizer or an emulator, with its memory" OFF)

if(WIN32)
  add_subdirectory(platform/windows)
  return()
endif()

find_package(Catch2 REQUIRED)
find_package(OpenSSL 3 REQUIRED)
include(Catch)
include(CheckCXXSourceRuns)

add_library(hbs_test_support STATIC
  support/plain.cpp support/plain_lms.cpp support/plain_sponges.cpp support/plain_xmss.cpp)
target_include_directories(hbs_test_support PUBLIC .)
target_link_libraries(hbs_test_support PUBLIC hbs::hbs hbs_warnings OpenSSL::Crypto)
target_compile_definitions(hbs_test_support PUBLIC HBS_INSTRUMENTED=$<BOOL:${HBS_INSTRUMENTED}>)
# Catch2 2 may come without a compiled main, and the one that it has is for this machine alone.
if(Catch2_VERSION VERSION_LESS 3 AND NOT (TARGET Catch2::Catch2WithMain AND HBS_TOOL_TESTS))
  target_sources(hbs_test_support PRIVATE support/catch2_main.cpp)
  set_source_files_properties(support/catch2_main.cpp PROPERTIES COMPILE_OPTIONS -O0)
  target_link_libraries(hbs_test_support PUBLIC Catch2::Catch2)
else()
  target_link_libraries(hbs_test_support PUBLIC Catch2::Catch2WithMain)
endif()

set(skip SKIP_REGULAR_EXPRESSION "SKIPPED: ")

# Whether programs built with these flags run here.
function(hbs_flags_work result flags)
  set(CMAKE_REQUIRED_FLAGS "${flags}")
  check_cxx_source_runs("#include <string>\nint main() {}" ${result})
endfunction()

# Each file has a namespace of its own, so that a unity build can join them: they share most of
# their templates. These have the engine's assertions, and -O1 saves a third of their compile time.
add_executable(hbs_tests
  base/attributes_test.cpp
  base/function_ref_test.cpp
  base/words_test.cpp
  engine/policy_test.cpp
  engine/property_test.cpp
  engine/source_test.cpp
  experimental/counting_test.cpp
  experimental/hashes_test.cpp
  experimental/schemes_test.cpp
  hash/hardware_test.cpp
  runtime/any_scheme_test.cpp
  runtime/named_sets_test.cpp
  sign/search_test.cpp
  support/any_key.cpp
  container/cms_test.cpp
  container/cose_test.cpp
  container/x509_test.cpp
  encoding/public_key_test.cpp
  encoding/signature_test.cpp
  host/file_signer_test.cpp
  host/file_system_test.cpp
  host/key_file/format_1_test.cpp
  host/key_file/key_log_test.cpp
  host/key_file/key_parts_test.cpp
  host/misuse_test.cpp
  host/witness/remote_witness_test.cpp
  host/witness/required_witness_test.cpp
  host/witness/witness_test.cpp
  key/foreign_key_test.cpp
  key/read_foreign_key_test.cpp
  sign/misuse_test.cpp
  sign/narrow_signer_test.cpp
  sign/refusal_test.cpp
  sign/signer_test.cpp
  store/check_store_test.cpp
  store/flash_store_test.cpp
  store/mirrored_range_test.cpp
  traversal/traversal_test.cpp)
target_compile_options(hbs_tests PRIVATE -O1)
target_compile_definitions(hbs_tests PRIVATE HBS_ASSERTIONS HBS_PACKAGE_VERSION="${PROJECT_VERSION}"
  HBS_FIXTURES_DIR="${CMAKE_CURRENT_SOURCE_DIR}/fixtures")
if(HBS_WITH_SODIUM)
  target_sources(hbs_tests PRIVATE host/key_file/encryption_test.cpp host/key_file/format_2_test.cpp)
  target_link_libraries(hbs_tests PRIVATE hbs::passphrase)
endif()

# An optimiser can break these by itself, so they run on the code as it is released. `./dev assure
# clang` runs them again with the other compiler.
add_executable(hbs_backend_tests
  support/any_key.cpp engine/batch_test.cpp engine/lanes_test.cpp hash/backend_test.cpp
  hash/hash_test.cpp sign/residue_test.cpp sign/wipe_depth_test.cpp
  vectors/known_answers_test.cpp)

foreach(program hbs_tests hbs_backend_tests)
  target_link_libraries(${program} PRIVATE hbs_test_support hbs::compiled)
  target_compile_definitions(${program} PRIVATE HBS_VECTORS_DIR="${HBS_VECTORS_DIR}")
  set_target_properties(${program} PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 20)
endforeach()

if(TARGET hbs_command)
  add_subdirectory(command)
endif()

hbs_flags_work(HBS_HAVE_M32 -m32)
if(HBS_HAVE_M32 AND HBS_TOOL_TESTS)
  add_executable(hbs_narrow_signer sign/narrow_signer.cpp)
  target_link_libraries(hbs_narrow_signer PRIVATE hbs::hbs hbs_warnings)
  target_compile_options(hbs_narrow_signer PRIVATE -m32 -fno-exceptions -fno-rtti)
  target_link_options(hbs_narrow_signer PRIVATE -m32)
  target_compile_definitions(hbs_tests PRIVATE HBS_NARROW_SIGNER="$<TARGET_FILE:hbs_narrow_signer>")
  add_dependencies(hbs_tests hbs_narrow_signer)
endif()

foreach(program hbs_tests hbs_backend_tests)
  catch_discover_tests(${program} TEST_SPEC "~[vectors]~[tall]" PROPERTIES LABELS library ${skip})
  catch_discover_tests(${program} TEST_SPEC "[vectors]" PROPERTIES LABELS vectors ${skip})
endforeach()

# Opt in with: ctest -C Tall -L tall
add_test(NAME "the known answers up to height 16" CONFIGURATIONS Tall
  COMMAND hbs_backend_tests "[tall]")
set_tests_properties("the known answers up to height 16" PROPERTIES LABELS tall TIMEOUT 14400 ${skip})

add_subdirectory(host)
add_subdirectory(hostile)

if(NOT HBS_TOOL_TESTS)
  return()
endif()
add_subdirectory(assure/constant_time)
add_subdirectory(assure/fuzz)
add_subdirectory(assure/linking)
add_subdirectory(c)
add_subdirectory(docs)
add_subdirectory(package)
add_subdirectory(platform)
add_subdirectory(rejected)
add_subdirectory(released)
add_subdirectory(structure)
