if(NOT HBS_FIRMWARE)
  add_executable(hbs_m4_samples make_samples.cpp)
  target_link_libraries(hbs_m4_samples PRIVATE hbs::hbs hbs_warnings)
  add_dependencies(hbs_m4_tools hbs_m4_samples)

  # The outside yardstick is built where it lies, to check the estimator against.
  set(HBS_YARDSTICK ${HBS_VECTORS_DIR}/../tools/m4cycles.cpp CACHE FILEPATH "An outside cycle estimator")
  if(EXISTS ${HBS_YARDSTICK})
    add_custom_command(OUTPUT ${PROJECT_BINARY_DIR}/bin/m4cycles DEPENDS ${HBS_YARDSTICK}
      COMMAND ${CMAKE_CXX_COMPILER} -std=c++20 -O2 ${HBS_YARDSTICK} -lunicorn -lcapstone
        -o ${PROJECT_BINARY_DIR}/bin/m4cycles)
    add_custom_target(hbs_m4_yardstick DEPENDS ${PROJECT_BINARY_DIR}/bin/m4cycles)
    add_dependencies(hbs_m4_tools hbs_m4_yardstick)
  endif()
  return()
endif()

set(sets lms_shake_m32_h10_w4 xmss_sha2_10_256 xmss_sha2_10_192)
foreach(w 1 2 4 8)
  list(APPEND sets lms_sha256_m32_h10_w${w} lms_sha256_m24_h10_w${w})
endforeach()
set(samples ${sets} default_set cose searched keygen sign)
list(TRANSFORM samples APPEND .bin)
add_custom_command(OUTPUT ${samples}
  COMMAND ${HBS_HOST_BIN}/hbs_m4_samples DEPENDS ${HBS_HOST_BIN}/hbs_m4_samples)
add_custom_target(hbs_bench_samples DEPENDS ${samples})

set(run ${CMAKE_COMMAND} -DHOST_BIN=${HBS_HOST_BIN} -DPAGE=${PROJECT_SOURCE_DIR}/docs/measurements/cortex-m4.md)
set(script -P ${CMAKE_CURRENT_SOURCE_DIR}/measure.cmake)

# One row of the table in docs/measurements/cortex-m4.md, which its test holds it to. Further arguments are the
# variables of measure.cmake.
function(hbs_row row)
  add_test(NAME "${row} has not grown" COMMAND ${run} -DROW=${row} ${ARGN} ${script})
  set_tests_properties("${row} has not grown" PROPERTIES LABELS table FIXTURES_SETUP ${row})
endfunction()

# A program that measures itself, and its row.
function(hbs_bench row sample_file)
  hbs_firmware(${row} BOARD stm32f407 ${ARGN})
  if(sample_file)
    target_compile_definitions(${row} PRIVATE
      HBS_SAMPLES="${CMAKE_CURRENT_BINARY_DIR}/${sample_file}.bin")
    add_dependencies(${row} hbs_bench_samples)
  endif()
  hbs_row(${row})
  add_test(NAME "${row} agrees with the yardstick" COMMAND ${run} -DROW=${row} -DYARDSTICK=ON ${script})
  set_tests_properties("${row} agrees with the yardstick" PROPERTIES
    FIXTURES_REQUIRED ${row} SKIP_REGULAR_EXPRESSION "SKIPPED: ")
  hbs_qemu_command(qemu ${row})
  add_test(NAME "${row} runs under QEMU" COMMAND ${qemu})
endfunction()

# The verifier of a row, linked alone for its size.
function(hbs_bench_alone row level type source)
  add_executable(${row}_alone ${source})
  target_link_libraries(${row}_alone PRIVATE hbs::verify)
  target_compile_options(${row}_alone PRIVATE -mcpu=cortex-m4 ${level} -DHBS_SET=${type})
  target_link_options(${row}_alone PRIVATE -mcpu=cortex-m4 -nostdlib -Wl,--entry=bench_verify)
  foreach(function memcpy memmove memset memcmp)
    target_link_options(${row}_alone PRIVATE -Wl,--defsym=${function}=bench_verify)
  endforeach()
endfunction()

# hbs_bench_verify(SET PROFILE LEVEL [TYPE SOURCE]). The profile is the default one for the -O level.
# By default, TYPE is SET and SOURCE is verifier.cpp.
function(hbs_bench_verify set profile level)
  set(row verify_${set}_${profile})
  list(APPEND ARGN ${set} verifier.cpp)
  list(POP_FRONT ARGN type source)
  hbs_bench(${row} ${set} SOURCES ${source} verify.cpp FLAGS ${level} -DHBS_SET=${type})
  hbs_bench_alone(${row} ${level} ${type} ${source})
endfunction()

foreach(set IN LISTS sets)
  hbs_bench_verify(${set} fast -O2)
endforeach()
hbs_bench_verify(lms_sha256_m32_h10_w4 small -Os)
hbs_bench_verify(xmss_sha2_10_256 small -Os)

set(default_set hss<hbs::lms_sha256_m32_h15_w4>)
hbs_bench_verify(default_set fast -O2 ${default_set} verifier.cpp)
hbs_bench_verify(default_set small -Os ${default_set} verifier.cpp)
hbs_bench_verify(default_set small_in_c -Os ${default_set} verifier_in_c.cpp)
foreach(program verify_default_set_small_in_c verify_default_set_small_in_c_alone)
  target_link_libraries(${program} PRIVATE boot_verifier_default_small)
endforeach()
hbs_bench(verify_default_set_small_cose cose SOURCES verifier_of_cose.cpp verify_cose.cpp
  FLAGS -Os -DHBS_SET=${default_set})
hbs_bench_alone(verify_default_set_small_cose -Os ${default_set} verifier_of_cose.cpp)

# Holds what the row verify_default_set_small_SUFFIX adds to the raw verifier.
function(hbs_added_cost what suffix flash stack)
  set(base verify_default_set_small)
  set(title "${what} costs at most ${flash} bytes of flash and ${stack} of stack")
  add_test(NAME ${title} COMMAND ${CMAKE_COMMAND} -DBASE=${base} -DROW=${base}_${suffix}
    -DFLASH=${flash} -DSTACK=${stack} -P ${CMAKE_CURRENT_SOURCE_DIR}/added_cost.cmake)
  set_tests_properties(${title} PROPERTIES FIXTURES_REQUIRED "${base};${base}_${suffix}")
endfunction()
hbs_added_cost("the C entry" in_c 128 32)
hbs_added_cost(COSE_Sign1 cose 1500 256)

add_custom_command(OUTPUT boot.slot
  COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/make-boot-slot ${HBS_HOST_BIN}/hbs ../bootloader/a.bin
  DEPENDS bootloader_slots application_a make-boot-slot)
add_custom_target(hbs_bench_boot ALL DEPENDS boot.slot)
foreach(profile fast small)
  hbs_row(verify_default_set_${profile}_5ws -DPROGRAM=verify_default_set_${profile} -DWAIT_STATES=5)
  foreach(kind ${profile} once_${profile})
    hbs_row(boot_256k_${kind} -DBOOTLOADER=$<TARGET_FILE:bootloader_${kind}>)
    hbs_row(boot_256k_${kind}_5ws -DBOOTLOADER=$<TARGET_FILE:bootloader_${kind}> -DWAIT_STATES=5)
  endforeach()
endforeach()

hbs_bench(verify_lms_sha256_m32_h10_w4_searched searched SOURCES verifier.cpp verify.cpp
  FLAGS -DHBS_SET=lms_sha256_m32_h10_w4)
hbs_bench(keygen_lms_sha256_m32_h5_w4 keygen SOURCES keygen.cpp)
hbs_bench(sign_xmss_sha2_10_256 sign SOURCES sign.cpp)
add_custom_target(hbs_kernels)
foreach(kernel sha256_block keccak_f1600 keccak_p800_22 keccak_p800_12 gimli)
  hbs_bench(kernel_${kernel} "" SOURCES kernel.cpp FLAGS -DHBS_KERNEL=${kernel})
  add_dependencies(hbs_kernels kernel_${kernel})
endforeach()
