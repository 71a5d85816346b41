set(hbs ${HBS_HOST_BIN}/hbs)
set(source_dir ${CMAKE_CURRENT_SOURCE_DIR})
set(binary_dir ${CMAKE_CURRENT_BINARY_DIR})

# Each slot is three of the STM32F407's 128 KB sectors.
set(slot_a 0x08020000)
set(slot_b 0x08080000)
set(slots_end 0x080E0000)

# A key for this build alone. A product's private key never lies in a build folder.
add_custom_command(OUTPUT public_key.h
  COMMAND ${CMAKE_COMMAND} -E rm -f demo.key demo.key.pub demo.key.cache
  COMMAND ${hbs} keygen demo.key --witness witness
  COMMAND ${hbs} pubkey demo.key --format c -o public_key.h
  VERBATIM)
add_custom_target(bootloader_key DEPENDS public_key.h)

# hbs_bootloader(NAME CHECK-SOURCE OPTIMISATION)
function(hbs_bootloader name check level)
  hbs_firmware(${name} BOARD stm32f407 SCRIPT ${source_dir}/bootloader.ld FLAGS ${level}
    SOURCES ${source_dir}/main.c ${check} ${source_dir}/verify.cpp)
  target_include_directories(${name} PRIVATE ${source_dir})
  target_include_directories(${name} SYSTEM PRIVATE ${binary_dir})
  set_source_files_properties(${source_dir}/verify.cpp PROPERTIES
    OBJECT_DEPENDS ${binary_dir}/public_key.h)
  target_link_options(${name} PRIVATE
    LINKER:--defsym=slot_a=${slot_a},--defsym=slot_b=${slot_b})
  add_dependencies(${name} bootloader_key)
endfunction()

hbs_bootloader(bootloader_small boot.c -Os)
hbs_bootloader(bootloader_fast boot.c -O2)

foreach(slot a b)
  set(address ${slot_${slot}})
  string(TOUPPER ${slot} name)
  configure_file(application.ld.in application_${slot}.ld @ONLY)
  hbs_firmware(application_${slot} BOARD stm32f407 SCRIPT ${binary_dir}/application_${slot}.ld
    SOURCES application.c FLAGS -Os)
  target_compile_definitions(application_${slot} PRIVATE SLOT_NAME="${name}")
  add_custom_command(OUTPUT ${slot}.slot
    COMMAND ${CMAKE_OBJCOPY} -O binary $<TARGET_FILE:application_${slot}> ${slot}.bin
    COMMAND ${hbs} sign --witness witness demo.key ${slot}.bin
    COMMAND ${source_dir}/pack-slot ${slot}.bin ${slot}.bin.sig ${slot}.slot
    DEPENDS application_${slot} ${binary_dir}/public_key.h pack-slot
    VERBATIM)
endforeach()
add_custom_target(bootloader_slots ALL DEPENDS a.slot b.slot)
add_dependencies(bootloader_slots bootloader_key)

include(tests/tests.cmake)
