# The bootloaders under QEMU.

function(add_boot_test name)
  add_test(NAME ${name} COMMAND ${ARGN} WORKING_DIRECTORY ${folder_${set}})
  set_tests_properties(${name} PROPERTIES LABELS bootloader TIMEOUT 300)
endfunction()

# boot_test(BEHAVIOUR A B COUNTER STATUS OUTPUT [QEMU-ARGUMENT...]), with the command in `qemu`.
function(boot_test behaviour a b counter status output)
  add_boot_test("the ${kind} bootloader ${behaviour}" ${expect} ${status} ${output} ${qemu} -no-reboot
    -device loader,file=${a}.slot,addr=${slot_a},force-raw=on
    -device loader,file=${b}.slot,addr=${slot_b},force-raw=on
    -device loader,file=${counter}.counter,addr=${counter_sector},force-raw=on ${ARGN})
endfunction()

set(runs_a 0 "application A runs")
set(runs_b 0 "application B runs")
set(neither 1 "no image may start")
set(resets 0 "()")

set(set default)
foreach(kind small fast once_small once_fast)
  hbs_qemu_command(qemu bootloader_${kind})
  boot_test("starts the newer slot, A" a_9 b_5 erased ${runs_a})
  boot_test("starts the newer slot, B" a_1 b_5 erased ${runs_b})
  boot_test("falls back from a tampered slot" tampered b_1 erased ${runs_b})
  boot_test("refuses a rolled-back image" a_1 erased at_5 ${neither})
  boot_test("refuses the retired key" a_9 erased retired ${neither})

  set(qemu ${HBS_QEMU} -machine netduinoplus2 -nodefaults -nic none -display none -serial stdio
    -kernel $<TARGET_FILE:bootloader_${kind}>)
  boot_test("falls back without a debugger, to an image with its own MPU" tampered serial_b erased
    0 "application B runs with its own MPU")
  boot_test("resets without a debugger when no image may start" tampered erased erased ${resets})
endforeach()

set(kind small)
hbs_qemu_command(qemu bootloader_small)
add_boot_test("the small bootloader starts the example's slot A, with no counter loaded" ${expect}
  ${runs_a} ${qemu} -device loader,file=a.slot,addr=${slot_a},force-raw=on)
boot_test("prefers slot A of two with one version" a_1 b_1 erased ${runs_a})
boot_test("starts a slot of release 1.0, which has no stamp" unstamped erased erased ${runs_a})
boot_test("prefers any version of the successor" a_9 b_successor_keeping_first erased ${runs_b})
boot_test("falls back to the older slot from a changed version" restamped b_5 erased ${runs_b})
boot_test("falls back from a truncated slot" truncated b_1 erased ${runs_b})
boot_test("falls back from an erased slot" erased b_1 erased ${runs_b})
boot_test("starts an image when the counter is full" a_9 erased full_at_5 ${runs_a})
boot_test("refuses images linked for the other slot" b_1 a_1 erased ${neither})
foreach(bad tampered restamped truncated shortened erased zeroed malformed huge_image huge_signature
    tiny a_claiming_successor a_by_another_key a_past_itself)
  boot_test("refuses the slot ${bad}" ${bad} erased erased ${neither})
endforeach()

set(counter_test ${HBS_HOST_BIN}/hbs_m4_estimate $<TARGET_FILE:bootloader_small> ${qemu})
add_boot_test("a new image raises the counter, once" ${tests_dir}/counter raising ${counter_test})
add_boot_test("an image of the successor retires the first key" ${tests_dir}/counter retiring
  ${counter_test})
add_boot_test("a power cut neither lowers the counter nor bricks the device" ${tests_dir}/counter
  power_cuts ${counter_test})

set(kind hostile)
hbs_qemu_command(qemu bootloader_hostile)
set(number 0)
set(outcome ${runs_a})
foreach(attack "is believed if it lies alike twice" "cannot lie once about the image"
    "cannot lie once about the counter's word" "cannot lie once about the counter's value"
    "cannot jump into a slot" "cannot write to the supervisor's stack" "cannot turn the MPU off"
    "cannot take privilege" "cannot reach the flash interface" "cannot write to the counter")
  boot_test("has a judge that ${attack}" a_1 erased erased ${outcome}
    -device loader,addr=0x20000000,data=${number},data-len=4)
  math(EXPR number "${number} + 1")
  set(outcome ${resets})
endforeach()

foreach(set xmss hss2)
  foreach(profile small fast)
    set(kind ${set}_${profile})
    hbs_qemu_command(qemu bootloader_${kind})
    boot_test("falls back from a tampered slot" tampered b_1 erased ${runs_b})
  endforeach()
endforeach()

set(set default)
add_boot_test("the small bootloader fits in 6 KB" sh -c
  [["$0" -O binary "$1" size.bin && wc -c size.bin && test "$(wc -c <size.bin)" -le 6000]]
  ${CMAKE_OBJCOPY} $<TARGET_FILE:bootloader_small>)
add_boot_test("stamp-image and pack-slot name the mistakes of their user" ${tests_dir}/bad-stamps ${source_dir}/stamp-image)
