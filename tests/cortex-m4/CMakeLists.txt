if(NOT HBS_FIRMWARE)
  add_executable(hbs_m4_pack pack_main.cpp pack_vectors.cpp)
  target_include_directories(hbs_m4_pack PRIVATE ..)
  target_link_libraries(hbs_m4_pack PRIVATE hbs::hbs hbs_warnings)
  target_compile_options(hbs_m4_pack PRIVATE -Og) # It runs for less time than -O2 would take.
  add_dependencies(hbs_m4_tools hbs_m4_pack)
  return()
endif()

# Where QEMU loads the cases: the MPS2's PSRAM, and the upper quarter of the STM32's flash.
set(cases_at_mps2-an505 0x80000000)
set(cases_at_mps2-an386 0x21000000)
set(cases_at_stm32f407 0x080C0000)

function(m4_program name board)
  hbs_firmware(${name} BOARD ${board} ${ARGN})
  target_include_directories(${name} PRIVATE ..)
  target_link_options(${name} PRIVATE LINKER:--defsym=loaded_cases=${cases_at_${board}})
endfunction()

# `kind` is one of run.sh's.
function(m4_test title program kind)
  hbs_qemu_command(qemu ${program})
  get_target_property(board ${program} HBS_BOARD)
  add_test(NAME "${title}" COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/run.sh ${kind} ${HBS_HOST_BIN}
    ${HBS_VECTORS_DIR} ${cases_at_${board}} ${qemu})
  set_tests_properties("${title}" PROPERTIES TIMEOUT 600)
  if(kind MATCHES vectors)
    set_tests_properties("${title}" PROPERTIES LABELS vectors SKIP_REGULAR_EXPRESSION "SKIPPED: ")
  endif()
endfunction()

find_program(HBS_ARM_SIZE arm-none-eabi-size REQUIRED)
set(profiles fast small)
set(levels -O2 -Os)
foreach(profile level IN ZIP_LISTS profiles levels)
  m4_program(m4_verify_${profile} mps2-an386 SOURCES verify_any.cpp FLAGS ${level})
  m4_test("M4 verdicts match the known answers, ${profile}" m4_verify_${profile} vectors)
  m4_test("the M4 verifies what hbs signs, ${profile}" m4_verify_${profile} from-host)

  m4_program(m4_sign_${profile} mps2-an386 SOURCES sign.cpp FLAGS ${level})
  m4_test("M4 signatures match the known answers, ${profile}" m4_sign_${profile} signing-vectors)
  m4_test("hbs verifies what the M4 signs across resets, ${profile}" m4_sign_${profile} to-host)

  hbs_firmware(m4_residue_${profile} SOURCES residue.cpp FLAGS ${level})
  hbs_qemu_command(qemu m4_residue_${profile})
  add_test(NAME "signing leaves nothing of the seed on the stack, ${profile}" COMMAND ${qemu})

  foreach(core m4 m0)
    hbs_firmware(${core}_wipe_depth_${profile} SOURCES wipe_depth.cpp FLAGS ${level} -mcpu=cortex-${core})
    hbs_qemu_command(qemu ${core}_wipe_depth_${profile})
    add_test(NAME "the stack is wiped as deep as each hash goes, ${core}, ${profile}" COMMAND ${qemu})
  endforeach()

  hbs_firmware(m4_same_cycles_${profile} SOURCES same_cycles.cpp FLAGS ${level})
  add_test(NAME "key generation takes the same cycles for any seed, ${profile}"
    COMMAND ${HBS_HOST_BIN}/hbs_m4_estimate $<TARGET_FILE:m4_same_cycles_${profile}>)

  add_library(m4_object_${profile} OBJECT verifier_object.cpp)
  target_link_libraries(m4_object_${profile} PRIVATE hbs::verify hbs_warnings)
  target_compile_options(m4_object_${profile} PRIVATE -mcpu=cortex-m4 ${level})
  add_test(NAME "the verifier needs only mem functions and no static RAM, ${profile}"
    COMMAND ${CMAKE_COMMAND} -DNM=${CMAKE_NM} -DSIZE=${HBS_ARM_SIZE}
      -DOBJECT=$<TARGET_OBJECTS:m4_object_${profile}>
      -P ${CMAKE_CURRENT_SOURCE_DIR}/self_contained.cmake)
endforeach()

# gcc has no -frwpi, so the second build defines what clang and Arm's compiler do for it.
set(pic_flags -fpic -msingle-pic-base -mpic-register=r9)
set(rwpi_flags -ffixed-r9 -D__ARM_RWPI)
foreach(model pic rwpi)
  add_library(m4_${model} OBJECT verifier_object.cpp)
  target_link_libraries(m4_${model} PRIVATE hbs::verify hbs_warnings)
  target_compile_options(m4_${model} PRIVATE -mcpu=cortex-m4 -Os ${${model}_flags})
  set_target_properties(m4_${model} PROPERTIES EXPORT_COMPILE_COMMANDS OFF)
  add_test(NAME "the verifier leaves r9 alone where it is reserved, ${model}"
    COMMAND ${CMAKE_COMMAND} -DOBJDUMP=${CMAKE_OBJDUMP} -DOBJECT=$<TARGET_OBJECTS:m4_${model}>
      -P ${CMAKE_CURRENT_SOURCE_DIR}/spares_r9.cmake)
endforeach()

function(m4_matrix name board kind)
  m4_program(m4_matrix_${name} ${board} SOURCES matrix_verify.cpp matrix_keygen.cpp FLAGS ${ARGN})
  m4_test("both profiles agree with the host when built as ${name}" m4_matrix_${name} ${kind})
endfunction()

set(hard_float -mfloat-abi=hard -mfpu=fpv4-sp-d16)
m4_matrix(O0_soft mps2-an386 brief -O0)
m4_matrix(Os_hard stm32f407 matrix -Os ${hard_float})
m4_matrix(O2_soft_guarded stm32f407 matrix -O2 -fstack-protector-all)
target_link_options(m4_matrix_O2_soft_guarded PRIVATE
  LINKER:--defsym=__stack_chk_guard=loaded_cases,--defsym=__stack_chk_fail=abort,--undefined=abort)
m4_matrix(O2_lto_hard mps2-an386 matrix -O2 -flto=auto ${hard_float})
m4_matrix(Os_m0 mps2-an386 matrix -Os -mcpu=cortex-m0)
m4_matrix(O2_m33 mps2-an505 matrix -O2 -mcpu=cortex-m33)

m4_program(m33_verify mps2-an505 SOURCES verify_any.cpp FLAGS -Os -mcpu=cortex-m33)
m4_test("Cortex-M33 verdicts match the known answers" m33_verify vectors)

hbs_firmware(m4_experimental SOURCES experimental_hashes.cpp)
hbs_qemu_command(qemu m4_experimental)
add_test(NAME "the experimental hashes' kernels agree with portable code" COMMAND ${qemu})

set(in_a_checkout ${PROJECT_SOURCE_DIR}/tests/docs/in-a-checkout ${HBS_HOST_BIN})
add_test(NAME "a Cortex-M4 consumer builds without Boost"
  COMMAND ${in_a_checkout} tests/package/consume cortex_m4_without_boost ${PROJECT_BINARY_DIR})
foreach(script own_bootloader.sh c/on_a_board.sh)
  add_test(NAME "example ${script}" COMMAND ${in_a_checkout} docs/examples/${script})
endforeach()
add_test(NAME "example pack_slot.sh of release 1.0" COMMAND ${in_a_checkout}
  sh -c [[cp "$0" application.elf && tests/released/examples/pack_slot.sh]] $<TARGET_FILE:application_a>)

set(c_test ${PROJECT_SOURCE_DIR}/tests/c/run ${HBS_HOST_BIN}/hbs)
add_test(NAME "the C API works on a Cortex-M4" COMMAND ${c_test} cortex_m cortex-m4 mps2-an386)
add_test(NAME "the C API works on a Cortex-M33" COMMAND ${c_test} cortex_m cortex-m33 mps2-an505)
add_test(NAME "the C API works on RV32IMC" COMMAND ${c_test} rv32)
add_test(NAME "RV32IMC verdicts match the known answers" COMMAND ${c_test} rv32_known_answers ${HBS_VECTORS_DIR})
set_tests_properties("RV32IMC verdicts match the known answers" PROPERTIES
  LABELS vectors SKIP_REGULAR_EXPRESSION "SKIPPED: ")
