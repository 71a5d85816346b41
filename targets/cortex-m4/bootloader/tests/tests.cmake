set(expect ${source_dir}/tests/expect)

add_custom_command(OUTPUT near_miss.key
  COMMAND ${source_dir}/tests/spoil-slots ${hbs}
  DEPENDS ${binary_dir}/a.slot tests/spoil-slots
  VERBATIM)
add_custom_target(bootloader_bad_slots ALL DEPENDS near_miss.key)
add_dependencies(bootloader_bad_slots bootloader_slots)

# Under QEMU, with the files A.slot and B.slot in flash.
function(boot_test behaviour a b status output)
  hbs_qemu_command(qemu bootloader_${profile})
  set(name "the ${profile} bootloader ${behaviour}")
  add_test(NAME ${name} COMMAND ${expect} ${status} ${output} ${qemu}
    -device loader,file=${a}.slot,addr=${slot_a},force-raw=on
    -device loader,file=${b}.slot,addr=${slot_b},force-raw=on)
  set_tests_properties(${name} PROPERTIES LABELS bootloader TIMEOUT 60)
endfunction()

# No skip may start anything from slot A up to `end`. Further arguments go to hbs_m4_skip.
# A BRIEF one on the small bootloader runs with the other tests. Opt in to all with: ctest -C Faults
function(skip_test what a b end)
  cmake_parse_arguments(PARSE_ARGV 4 test BRIEF "" "")
  if(NOT (test_BRIEF AND profile STREQUAL "small"))
    set(opt_in CONFIGURATIONS Faults)
  endif()
  set(name "no skip makes the ${profile} bootloader start ${what}")
  add_test(NAME ${name} ${opt_in}
    COMMAND ${HBS_HOST_BIN}/hbs_m4_skip $<TARGET_FILE:bootloader_${profile}>
    --load ${a}.slot@${slot_a} --load ${b}.slot@${slot_b} --forbid ${slot_a} ${end}
    ${test_UNPARSED_ARGUMENTS})
  set_tests_properties(${name} PROPERTIES LABELS faults TIMEOUT 1200)
endfunction()

set(neither "slot A refused/slot B refused")
set(second "slot A refused/application B runs")
foreach(profile small fast)
  boot_test("prefers slot A" a b 0 "application A runs")
  boot_test("falls back from a tampered slot" tampered b 0 ${second})
  boot_test("falls back from a truncated slot" truncated b 0 ${second})
  boot_test("falls back from an erased slot" erased b 0 ${second})
  boot_test("refuses images linked for the other slot" b a 1 ${neither})
  foreach(bad tampered truncated shortened erased zeroed malformed huge_image huge_signature tiny)
    boot_test("refuses the slot ${bad}" ${bad} erased 1 ${neither})
  endforeach()

  skip_test("a tampered image" tampered erased ${slots_end})
  skip_test("an erased slot" erased erased ${slots_end} BRIEF)
  skip_test("an image with baited sizes" baited_sizes erased ${slots_end} BRIEF)
  skip_test("an image with a baited signature" baited_signature erased ${slots_end} --edge 1)
  skip_test("an image with a malformed signature" malformed_forgery erased ${slots_end} BRIEF)
  skip_test("a bad slot beside a good one" malformed_forgery b ${slot_b} --edge 1)
  skip_test("a bad slot through a misplaced image" malformed_forgery a ${slots_end}
    --edge 1)
  skip_test("an image whose root is one bit off" a erased ${slots_end} BRIEF
    --load near_miss.key@_ZL14hbs_public_key --edge 1)
endforeach()

# The limit that docs/bootloader.md states: such a forgery wins, but only by skips in these.
add_custom_command(OUTPUT aimed_small.slot
  COMMAND ${source_dir}/tests/aim-at-handover $<TARGET_FILE:bootloader_small> aimed_small.slot
  DEPENDS bootloader_small bootloader_bad_slots tests/aim-at-handover
  VERBATIM)
add_custom_target(bootloader_aimed_small ALL DEPENDS aimed_small.slot)
set(name "a forgery aimed at the small bootloader's hand-over needs a skip outside the checks")
add_test(NAME ${name} CONFIGURATIONS Faults COMMAND ${expect} 1
  "([^/]* in [^/<]*(hasher|sha2_context|climb_to_root)<[^/]*/)+tried [^/]*"
  ${HBS_HOST_BIN}/hbs_m4_skip $<TARGET_FILE:bootloader_small> --edge 1
  --load aimed_small.slot@${slot_a} --forbid ${slot_a} ${slots_end})
set_tests_properties(${name} PROPERTIES LABELS faults TIMEOUT 1200)

set(profile straying)
hbs_bootloader(bootloader_straying tests/stray_jump.c -Os)
boot_test("faults when it jumps into a slot" a b 1 "fault")

hbs_bootloader(bootloader_naive tests/naive_boot.c -Os)
set(name "one skip makes a naive bootloader start a tampered image")
add_test(NAME ${name} COMMAND ${expect} 1 ".*hole: [^/]* in boot_if_valid.*"
  ${HBS_HOST_BIN}/hbs_m4_skip $<TARGET_FILE:bootloader_naive> --edge 1
  --load tampered.slot@${slot_a} --forbid ${slot_a} ${slots_end})
set_tests_properties(${name} PROPERTIES LABELS faults TIMEOUT 1200)
