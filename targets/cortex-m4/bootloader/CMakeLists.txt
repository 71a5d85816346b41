set(hbs ${HBS_HOST_BIN}/hbs)
set(source_dir ${CMAKE_CURRENT_SOURCE_DIR})
set(binary_dir ${CMAKE_CURRENT_BINARY_DIR})

# As in bootloader.ld.
set(slot_a 0x08020000)
set(slot_b 0x08080000)
set(slots_end 0x080E0000)
set(counter_sector 0x0800C000)

set(level_small -Os)
set(level_fast -O2)

# hbs_boot_set(SET FOLDER PARAMS TYPE): two keys in FOLDER, and a verifier for each profile.
# The keys are for this build alone. A product's private keys never lie in a build folder.
function(hbs_boot_set set folder params type)
  file(MAKE_DIRECTORY ${folder})
  foreach(key first second)
    add_custom_command(OUTPUT ${folder}/${key}_key.h WORKING_DIRECTORY ${folder}
      COMMAND ${CMAKE_COMMAND} -E rm -f ${key}.key ${key}.key.pub ${key}.key.cache ${key}.key.log
      COMMAND ${hbs} keygen ${key}.key --params ${params} --witness witness
      COMMAND ${hbs} pubkey ${key}.key --name ${key}_key -o ${key}_key.h
      VERBATIM)
  endforeach()
  add_custom_target(boot_keys_${set} DEPENDS ${folder}/first_key.h ${folder}/second_key.h)
  set(folder_${set} ${folder} PARENT_SCOPE)
  foreach(profile small fast)
    hbs_add_c_verifier(boot_verifier_${set}_${profile} SCHEME ${type}
      OPTIONS -mcpu=cortex-m4 ${level_${profile}})
    target_link_libraries(boot_verifier_${set}_${profile}_code PRIVATE hbs_warnings)
    if(NOT "${set} ${profile}" STREQUAL "default small") # The linter reads one of them.
      set_target_properties(boot_verifier_${set}_${profile}_code PROPERTIES EXPORT_COMPILE_COMMANDS OFF)
    endif()
  endforeach()
endfunction()

# hbs_bootloader(NAME SET PROFILE [DEFINITION...])
function(hbs_bootloader name set profile)
  add_executable(${name} ${source_dir}/supervisor.S ${source_dir}/judge.c ${source_dir}/refuse.c
    ${HBS_BOARD_DIR}/semihosting.c)
  target_include_directories(${name} PRIVATE ${source_dir} ${HBS_BOARD_DIR})
  target_include_directories(${name} SYSTEM PRIVATE ${folder_${set}})
  target_link_libraries(${name} PRIVATE boot_verifier_${set}_${profile} hbs_warnings)
  target_compile_definitions(${name} PRIVATE ${ARGN})
  target_compile_options(${name} PRIVATE -mcpu=cortex-m4 ${level_${profile}})
  target_link_options(${name} PRIVATE -mcpu=cortex-m4 -T${source_dir}/bootloader.ld)
  set_target_properties(${name} PROPERTIES HBS_BOARD stm32f407 LINK_DEPENDS ${source_dir}/bootloader.ld)
  add_dependencies(${name} boot_keys_${set})
endfunction()

hbs_boot_set(default ${binary_dir} lms_sha256_m32_h15_w4 hbs::hss<hbs::lms_sha256_m32_h15_w4>)
foreach(profile small fast)
  hbs_bootloader(bootloader_${profile} default ${profile})
  hbs_bootloader(bootloader_once_${profile} default ${profile} BOOT_VERIFY_ONCE)
endforeach()

# hbs_application(NAME a|b SOURCE): the image NAME.bin, linked for that slot.
function(hbs_application name slot source)
  string(TOUPPER ${slot} letter)
  hbs_firmware(application_${name} BOARD stm32f407 SCRIPT ${binary_dir}/application_${slot}.ld
    SOURCES ${source} FLAGS -Os)
  target_compile_definitions(application_${name} PRIVATE SLOT_NAME="${letter}")
  add_custom_command(OUTPUT ${name}.bin DEPENDS application_${name}
    COMMAND ${CMAKE_OBJCOPY} -O binary $<TARGET_FILE:application_${name}> ${name}.bin)
endfunction()

foreach(slot a b)
  set(address ${slot_${slot}})
  configure_file(application.ld.in application_${slot}.ld @ONLY)
  hbs_application(${slot} ${slot} application.c)
  add_custom_command(OUTPUT ${slot}.slot
    COMMAND ${source_dir}/stamp-image ${slot}.bin ${slot}.image 1:1
    COMMAND ${hbs} sign --witness witness first.key ${slot}.image
    COMMAND ${source_dir}/pack-slot ${slot}.image ${slot}.image.sig ${slot}.slot
    DEPENDS ${slot}.bin ${binary_dir}/first_key.h stamp-image pack-slot
    VERBATIM)
endforeach()
add_custom_target(bootloader_slots ALL DEPENDS a.slot b.slot)
add_dependencies(bootloader_slots boot_keys_default)

include(tests/slots.cmake)
include(tests/boots.cmake)
include(tests/faults.cmake)
