/* The output of board.h, where there is a C library to write it. */

#include <stdio.h>

#include "board.h"

void board_print(const char* text) { fputs(text, stdout); }

void board_print_number(uint64_t number) { printf("%lu", (unsigned long)number); }
