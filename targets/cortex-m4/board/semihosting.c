#include <stdint.h>

#include "board.h"

enum { sys_write0 = 0x04, sys_exit = 0x18, application_exit = 0x20026, run_time_error = 0x20023 };

static void call_host(uint32_t operation, uintptr_t argument) {
  __asm__ volatile("mov r0, %0\n mov r1, %1\n bkpt 0xAB"
                   :
                   : "r"(operation), "r"(argument)
                   : "r0", "r1", "memory");
}

void board_print(const char* text) { call_host(sys_write0, (uintptr_t)text); }

void board_print_number(uint64_t number) {
  char text[21];
  char* first = &text[20];
  *first = '\0';
  do {
    *--first = (char)('0' + number % 10);
    number /= 10;
  } while (number != 0);
  board_print(first);
}

void board_exit(int status) {
  for (;;) call_host(sys_exit, status == 0 ? application_exit : run_time_error);
}
