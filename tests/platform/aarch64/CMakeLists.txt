# The AArch64 kernels, cross-compiled by this build's kind of compiler and run under qemu-user.
find_program(HBS_QEMU_AARCH64 qemu-aarch64)
if(CMAKE_CXX_COMPILER_ID STREQUAL "Clang")
  set(compiler ${CMAKE_CXX_COMPILER} --target=aarch64-linux-gnu)
  set(one_suite -DHBS_ONE_SUITE)
else()
  find_program(HBS_AARCH64_GXX NAMES aarch64-linux-gnu-g++-12 aarch64-linux-gnu-g++
    HINTS ${PROJECT_SOURCE_DIR}/build/aarch64-gcc/usr/bin)
  set(compiler ${HBS_AARCH64_GXX})
endif()

# Not cached, so that tools which are installed later are found.
file(WRITE ${CMAKE_CURRENT_BINARY_DIR}/probe.cpp "#include <cstdio>\nint main() {}\n")
execute_process(COMMAND ${compiler} -static probe.cpp -o probe RESULT_VARIABLE cannot_link
  WORKING_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR} OUTPUT_QUIET ERROR_QUIET)
if(NOT cannot_link EQUAL 0 OR NOT HBS_QEMU_AARCH64)
  add_test(NAME "the AArch64 backends"
    COMMAND ${CMAKE_COMMAND} -E echo "SKIPPED: no AArch64 compiler, or no qemu-aarch64")
  set_tests_properties("the AArch64 backends" PROPERTIES LABELS aarch64 ${skip})
  return()
endif()

# A custom command has no language for the options to ask about.
get_target_property(warnings hbs_warnings INTERFACE_COMPILE_OPTIONS)
string(REPLACE "$<COMPILE_LANGUAGE:CXX>" 1 warnings "${warnings}")

function(hbs_cross_compile output source)
  set(path ${CMAKE_CURRENT_BINARY_DIR}/${output})
  add_custom_command(OUTPUT ${path} DEPENDS ${source} DEPFILE ${path}.d COMMAND_EXPAND_LISTS VERBATIM
    COMMAND ${compiler} -std=c++20 -fno-exceptions -fno-rtti ${warnings}
      -I${PROJECT_SOURCE_DIR}/include -idirafter ${HBS_PFR_INCLUDE_DIR} ${ARGN}
      -MD -MF ${path}.d ${CMAKE_CURRENT_SOURCE_DIR}/${source} -o ${path})
  target_sources(hbs_aarch64 PRIVATE ${path})
endfunction()

add_custom_target(hbs_aarch64 ALL)
hbs_cross_compile(backends main.cpp -O2 ${one_suite} -static -Wl,--wrap=getauxval)

hbs_cross_compile(general_registers.o portable.cpp -c -mgeneral-regs-only)
if(NOT one_suite)
  # Debian's C library lacks this header for big-endian. It only lists unimplemented functions.
  file(CONFIGURE OUTPUT big_endian/gnu/stubs-lp64_be.h CONTENT "")
  hbs_cross_compile(big_endian.o portable.cpp -c -mbig-endian
    -idirafter ${CMAKE_CURRENT_BINARY_DIR}/big_endian)
  hbs_cross_compile(portable.o portable.cpp -c -DHBS_PORTABLE)
endif()

# The small profile compiles fastest, and shares no kernel with the program under test.
add_executable(hbs_aarch64_reference reference.cpp)
target_link_libraries(hbs_aarch64_reference PRIVATE hbs::hbs hbs_warnings)
target_compile_options(hbs_aarch64_reference PRIVATE -Os -DHBS_PORTABLE ${one_suite})

function(hbs_aarch64_test suite backend)
  set(title "AArch64 ${backend} runs its kernels for ${suite} and agrees with the host")
  add_test(NAME ${title} COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/run.sh ${HBS_QEMU_AARCH64}
    ${CMAKE_CURRENT_BINARY_DIR}/backends $<TARGET_FILE:hbs_aarch64_reference> ${suite} ${backend})
  set_tests_properties(${title} PROPERTIES LABELS aarch64)
endfunction()

foreach(backend portable neon arm_sha2 automatic without_sha2)
  hbs_aarch64_test(sha256 ${backend})
endforeach()
if(NOT one_suite)
  hbs_aarch64_test(sha256_192 neon)
  hbs_aarch64_test(sha256_192 arm_sha2)
  # These hashes have one kernel, which both backends run.
  hbs_aarch64_test(sha512 neon)
  hbs_aarch64_test(shake arm_sha2)
endif()
