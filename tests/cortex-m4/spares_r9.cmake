# Fails if OBJECT has no code, or an instruction whose first operand is r9.
execute_process(COMMAND ${OBJDUMP} --disassemble --no-show-raw-insn -M reg-names-raw ${OBJECT}
  OUTPUT_VARIABLE code COMMAND_ERROR_IS_FATAL ANY)
string(REGEX MATCHALL "\t[a-z.]+\tr9,[^\n]*" writes "${code}")
list(LENGTH writes count)
if(NOT code MATCHES "ror" OR count GREATER 0)
  message(SEND_ERROR "${count} instructions keep data in r9")
endif()
