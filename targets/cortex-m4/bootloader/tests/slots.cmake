# The bootloaders, slots and counters that only the tests use.
set(tests_dir ${source_dir}/tests)
set(expect ${tests_dir}/expect)

hbs_boot_set(xmss ${binary_dir}/xmss xmss_sha2_10_256 hbs::xmss_sha2_10_256)
hbs_boot_set(hss2 ${binary_dir}/hss2 lms_sha256_m24_h5_w4,lms_sha256_m24_h5_w4
  hbs::hss<hbs::lms_sha256_m24_h5_w4,hbs::lms_sha256_m24_h5_w4>)
foreach(set xmss hss2)
  foreach(profile small fast)
    hbs_bootloader(bootloader_${set}_${profile} ${set} ${profile})
  endforeach()
  hbs_bootloader(bootloader_${set}_once ${set} small BOOT_VERIFY_ONCE)
endforeach()

hbs_application(serial_b b tests/own_mpu.c)

foreach(set default xmss hss2)
  set(folder ${folder_${set}})
  add_custom_command(OUTPUT ${folder}/near_miss.key WORKING_DIRECTORY ${folder}
    COMMAND ${tests_dir}/make-slots ${hbs} ${binary_dir}
    DEPENDS ${binary_dir}/a.bin ${binary_dir}/b.bin ${binary_dir}/serial_b.bin ${folder}/first_key.h
      ${folder}/second_key.h tests/make-slots stamp-image pack-slot
    VERBATIM)
  list(APPEND made ${folder}/near_miss.key)
endforeach()
add_custom_target(bootloader_test_slots ALL DEPENDS ${made})
add_dependencies(bootloader_test_slots bootloader_slots boot_keys_xmss boot_keys_hss2)

# These have a judge that a forger has taken over.
foreach(kind hostile hijacked)
  hbs_bootloader(bootloader_${kind} default small)
  target_sources(bootloader_${kind} PRIVATE tests/${kind}_judge.c)
  target_link_options(bootloader_${kind} PRIVATE LINKER:--wrap=judge)
endforeach()
