# Building programs for a board, and running them under QEMU.

set(HBS_BOARD_DIR ${CMAKE_CURRENT_LIST_DIR}/board)
find_program(HBS_QEMU qemu-system-arm REQUIRED)

# hbs_firmware(NAME SOURCES ... [BOARD mps2-an386|mps2-an505|stm32f407] [SCRIPT linker-script] [FLAGS ...])
# FLAGS go to the compiler and the linker, after the defaults: -mcpu=cortex-m4 -O2.
function(hbs_firmware name)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "BOARD;SCRIPT" "SOURCES;FLAGS")
  if(NOT arg_BOARD)
    set(arg_BOARD mps2-an386)
  endif()
  if(NOT arg_SCRIPT)
    set(arg_SCRIPT ${HBS_BOARD_DIR}/${arg_BOARD}.ld)
  endif()
  add_executable(${name} ${arg_SOURCES}
    ${HBS_BOARD_DIR}/startup.c ${HBS_BOARD_DIR}/semihosting.c ${HBS_BOARD_DIR}/measure.c)
  target_include_directories(${name} PRIVATE ${HBS_BOARD_DIR})
  target_link_libraries(${name} PRIVATE hbs::hbs hbs_warnings)
  target_compile_options(${name} PRIVATE "SHELL:-mcpu=cortex-m4 -O2" ${arg_FLAGS})
  target_link_options(${name} PRIVATE "SHELL:-mcpu=cortex-m4 -O2" ${arg_FLAGS}
    -L${HBS_BOARD_DIR} -T${arg_SCRIPT})
  set_target_properties(${name} PROPERTIES
    HBS_BOARD ${arg_BOARD} LINK_DEPENDS "${arg_SCRIPT};${HBS_BOARD_DIR}/sections.ld")
endfunction()

# Sets `result` to the command that runs a program of hbs_firmware. Its output is on stdout.
function(hbs_qemu_command result name)
  get_target_property(machine ${name} HBS_BOARD)
  string(REPLACE stm32f407 netduinoplus2 machine ${machine})
  set(${result} ${HBS_QEMU} -machine ${machine} -nodefaults -nic none -display none
    -chardev stdio,id=out -semihosting-config enable=on,chardev=out
    -kernel $<TARGET_FILE:${name}> PARENT_SCOPE)
endfunction()
