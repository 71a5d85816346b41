# Runs one benchmark in the estimator, writes ROW.row, and fails if a figure is more than 2% above
# the same row of the table in PAGE. With YARDSTICK, it instead runs the outside yardstick, and fails
# if a figure differs from ROW.row by more than 1%.
#
# PROGRAM names the benchmark, if the row has another name. With BOOTLOADER, the row is instead that
# program's whole run on boot.slot. WAIT_STATES are those of the flash.

if(NOT PROGRAM)
  set(PROGRAM ${ROW})
endif()
if(WAIT_STATES)
  set(options --wait-states ${WAIT_STATES})
endif()

function(run_on program result)
  execute_process(COMMAND ${HOST_BIN}/${program} ${PROGRAM}.elf ${options}
    OUTPUT_VARIABLE output ERROR_VARIABLE errors RESULT_VARIABLE status)
  if(NOT status EQUAL 0 OR NOT output MATCHES "mean ([0-9]+) worst ([0-9]+) stack ([0-9]+)")
    message(FATAL_ERROR "${ROW} failed in ${program}: ${output}${errors}")
  endif()
  set(${result} ${CMAKE_MATCH_1} ${CMAKE_MATCH_2} ${CMAKE_MATCH_3} PARENT_SCOPE)
endfunction()

function(boot result)
  execute_process(COMMAND ${HOST_BIN}/hbs_m4_estimate ${BOOTLOADER} ${options} --load boot.slot@slot_a
    --load boot.raw@first_key OUTPUT_VARIABLE output ERROR_VARIABLE errors RESULT_VARIABLE status)
  if(NOT status EQUAL 0 OR NOT errors MATCHES "cycles=([0-9]+) .* stack=([0-9]+)")
    message(FATAL_ERROR "${ROW} failed: ${output}${errors}")
  endif()
  set(${result} ${CMAKE_MATCH_1} ${CMAKE_MATCH_2} PARENT_SCOPE)
endfunction()

function(read_row file result)
  file(STRINGS ${file} line REGEX "^\\| `${ROW}` +\\|")
  string(REPLACE "," "" line "${line}")
  string(REGEX MATCHALL " [0-9]+" figures "${line}")
  list(TRANSFORM figures STRIP)
  set(${result} ${figures} PARENT_SCOPE)
endfunction()

# Fails if any figure is more than `percent` above its counterpart.
function(hold_within percent figures limits)
  list(LENGTH figures measured)
  list(LENGTH limits expected)
  if(NOT measured EQUAL expected)
    message(FATAL_ERROR "${ROW}: (${figures}) and (${limits}) have different columns")
  endif()
  foreach(figure limit IN ZIP_LISTS figures limits)
    math(EXPR excess "100 * ${figure} - (100 + ${percent}) * ${limit}")
    if(excess GREATER 0)
      message(FATAL_ERROR "${ROW}: (${figures}) is over ${percent}% above (${limits})")
    endif()
  endforeach()
endfunction()

if(YARDSTICK)
  if(NOT EXISTS ${HOST_BIN}/m4cycles)
    message("SKIPPED: there is no yardstick")
    return()
  endif()
  run_on(m4cycles theirs)
  read_row(${ROW}.row ours)
  list(SUBLIST ours 0 3 ours)
  message("estimator: ${ours}; yardstick: ${theirs}")
  hold_within(1 "${ours}" "${theirs}")
  hold_within(1 "${theirs}" "${ours}")
  return()
endif()

if(BOOTLOADER)
  boot(figures)
  set(sized ${BOOTLOADER})
else()
  run_on(hbs_m4_estimate figures)
  set(sized ${PROGRAM}_alone.elf)
endif()
if(EXISTS ${sized})
  execute_process(COMMAND arm-none-eabi-size ${sized} OUTPUT_VARIABLE sizes COMMAND_ERROR_IS_FATAL ANY)
  string(REGEX MATCH "\n *([0-9]+)[ \t]+([0-9]+)" sizes "${sizes}")
  math(EXPR flash "${CMAKE_MATCH_1} + ${CMAKE_MATCH_2}")
  list(APPEND figures ${flash})
endif()

set(cells ${figures})
list(TRANSFORM cells REPLACE "([0-9])([0-9][0-9][0-9])$" "\\1,\\2")
list(TRANSFORM cells REPLACE "([0-9])([0-9][0-9][0-9],)" "\\1,\\2")
list(JOIN cells " | " cells)
if(BOOTLOADER)
  string(REGEX REPLACE "^([0-9,]+) (.*)" "\\1 | \\2" cells "${cells}") # It has no worst case.
endif()
file(WRITE ${ROW}.row "| `${ROW}` | ${cells} |\n")

read_row(${PAGE} documented)
hold_within(2 "${figures}" "${documented}")
