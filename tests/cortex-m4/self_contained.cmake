# Fails if OBJECT needs a symbol other than the four mem* functions, or has static RAM.
execute_process(COMMAND ${NM} --undefined-only --format=just-symbols ${OBJECT}
  OUTPUT_VARIABLE needed COMMAND_ERROR_IS_FATAL ANY)
string(REGEX MATCHALL "[^\n]+" needed "${needed}")
list(FILTER needed EXCLUDE REGEX "^mem(cpy|move|set|cmp)$")
if(needed)
  message(SEND_ERROR "The verifier needs: ${needed}")
endif()

execute_process(COMMAND ${SIZE} --format=berkeley --common ${OBJECT}
  OUTPUT_VARIABLE sizes COMMAND_ERROR_IS_FATAL ANY)
if(NOT sizes MATCHES "\n *[1-9][0-9]*[ \t]+0[ \t]+0[ \t]")
  message(SEND_ERROR "The verifier must have code, and no data or bss:\n${sizes}")
endif()
