# The campaigns of skipped instructions. A BRIEF one on a small bootloader runs with the other tests.
# Opt in to all with: ctest -C Faults

# skip_test(WHAT A B COUNTER END [BRIEF] [AIMS] [HOLE pattern] [ARGUMENT...]), on bootloader_${kind}.
# No skip may start anything from slot A up to END. With HOLE, one must, and its line must match.
# With AIMS, some skip must jump to the forged bytes, so that forgeries are aimed.
function(skip_test what a b counter end)
  cmake_parse_arguments(PARSE_ARGV 5 test "BRIEF;AIMS" HOLE "")
  if(NOT test_BRIEF OR kind MATCHES fast)
    set(opt_in CONFIGURATIONS Faults)
  endif()
  set(name "no skip makes the ${kind} bootloader start ${what}")
  if(test_HOLE)
    set(name "one skip makes the ${kind} bootloader start ${what}")
    set(wrapper ${expect} 1 ".*hole: [^/]*${test_HOLE}.*")
  elseif(test_AIMS)
    set(wrapper ${expect} 0 ".* and [1-9][0-9]* forgeries were aimed.*")
  endif()
  # The patience covers two more verifications than the run with no skip makes.
  add_test(NAME ${name} ${opt_in} WORKING_DIRECTORY ${folder_${set}}
    COMMAND ${wrapper} ${HBS_HOST_BIN}/hbs_m4_skip $<TARGET_FILE:bootloader_${kind}>
    --load ${a}.slot@slot_a --load ${b}.slot@slot_b --load ${counter}.counter@counter_sector
    --forbid ${slot_a} ${end} --patience ${patience_${set}} ${test_UNPARSED_ARGUMENTS})
  set_tests_properties(${name} PROPERTIES LABELS faults TIMEOUT 3600)
  if(kind STREQUAL "xmss_fast")
    set_tests_properties(${name} PROPERTIES COST 1000) # The longest starts first.
  endif()
endfunction()

set(patience_default 25000000)
set(patience_hss2 40000000)
set(patience_xmss 90000000)

# Sets `forging` to the options that aim these pairs of offsets in slot A at the supervisor.
function(forge)
  set(options --aim supervisor_start supervisor_end --fill 0x08021000)
  while(ARGN)
    list(POP_FRONT ARGN start end)
    math(EXPR start "${slot_a} + ${start}")
    math(EXPR end "${slot_a} + ${end}")
    list(APPEND options --forge ${start} ${end})
  endwhile()
  set(forging ${options} PARENT_SCOPE)
endfunction()

# The chain values and the authentication paths.
set(free_default 52 2196 2200 2680)
set(free_xmss 44 2508)
set(free_hss2 1472 2696 2700 2820)
set(free_hss2_top 44 1268 1272 1392)
set(aims_small AIMS)
set(sampled --sample 2000 --seed 1)

foreach(kind small fast)
  add_custom_command(OUTPUT aimed_${kind}.slot
    COMMAND ${tests_dir}/aim-at-handover $<TARGET_FILE:bootloader_${kind}> aimed_${kind}.slot
    DEPENDS bootloader_${kind} bootloader_test_slots tests/aim-at-handover
    VERBATIM)
  list(APPEND aimed aimed_${kind}.slot)
endforeach()
add_custom_target(bootloader_aimed_slots ALL DEPENDS ${aimed})

set(set default)
forge(${free_default})
foreach(kind small fast)
  skip_test("a tampered image" tampered erased erased ${slots_end} ${sampled})
  skip_test("an erased slot" erased erased erased ${slots_end} BRIEF)
  skip_test("a rolled-back image" a_1 erased at_5 ${slots_end} BRIEF ${sampled})
  skip_test("an image of the retired key" a_9 erased retired ${slots_end} BRIEF ${sampled})
  skip_test("an image of the retired key that claims the successor" a_claiming_successor erased
    retired ${slots_end} --edge 1)
  skip_test("an image with baited sizes" baited_sizes erased erased ${slots_end} BRIEF)
  skip_test("an image with a baited signature" baited_signature erased erased ${slots_end} --edge 1)
  skip_test("an image with a malformed signature" malformed_forgery erased erased ${slots_end} BRIEF)
  skip_test("the older slot or spoil the counter" a_9 b_successor at_5 ${slot_b} BRIEF --edge 1)
  skip_test("a bad slot through a misplaced image" malformed_forgery a_1 erased ${slots_end} --edge 1)
  skip_test("an image whose root is one bit off" a_1 erased erased ${slots_end}
    --load near_miss.key@first_key --edge 1)
  skip_test("a forgery aimed at its hand-over" aimed_${kind} erased erased ${slots_end} --edge 1)
  skip_test("forgeries aimed at its supervisor" tampered erased erased ${slots_end} BRIEF
    ${aims_${kind}} --edge 1 ${forging})

  # Every execution of the supervisor. Registers 4 to 7 start as an attacker would want them.
  foreach(target act hand_over)
    set(stale --only supervisor_start supervisor_end --edge 100
      --stale slot_a+4096,counter_sector+64,${target}+1,${target}+1)
    skip_test("a tampered image, after a reset that left ${target}" tampered erased erased
      ${slots_end} BRIEF ${stale})
    skip_test("the older slot or spoil the counter, after a reset that left ${target}" a_9
      b_successor at_5 ${slot_b} BRIEF ${stale})
  endforeach()
endforeach()

set(kind small)
skip_test("forgeries aimed at its supervisor, beside a good slot" tampered b_1 erased ${slot_b}
  AIMS --edge 1 ${sampled} ${forging})
set(kind hijacked)
skip_test("a forgery in its first run" malformed_forgery erased erased ${slots_end} BRIEF AIMS
  --edge 1 ${forging})
skip_test("a forgery in either run" malformed_forgery b_1 erased ${slot_b} AIMS --edge 1
  ${forging})

# The controls.
foreach(kind once_small once_fast)
  skip_test("a tampered image" tampered erased erased ${slots_end} --edge 1 HOLE "in judge")
  skip_test("a rolled-back image" a_1 erased at_5 ${slots_end} BRIEF HOLE "in judge")
  skip_test("an image of the retired key" a_9 erased retired ${slots_end} HOLE "in judge")
endforeach()
set(kind once_small)
skip_test("forgeries aimed at its supervisor" tampered erased erased ${slots_end} --edge 1
  ${forging} HOLE "with a forgery aimed")

foreach(profile small fast)
  foreach(set xmss hss2)
    set(kind ${set}_${profile})
    forge(${free_${set}})
    skip_test("forgeries aimed at its supervisor" tampered erased erased ${slots_end} --edge 1
      ${sampled} ${forging})
  endforeach()
  # The lower level is right, under a child key that the forger made.
  set(set hss2)
  forge(${free_hss2_top})
  skip_test("an image under a forged child key" a_by_another_key erased erased ${slots_end} --edge 1
    ${sampled} ${forging})
endforeach()

foreach(set xmss hss2)
  set(kind ${set}_small)
  skip_test("an image whose root is one bit off" a_1 erased erased ${slots_end}
    --load near_miss.key@first_key --edge 1)
  set(kind ${set}_once)
  skip_test("a tampered image" tampered erased erased ${slots_end} --edge 1 HOLE "in judge")
endforeach()
