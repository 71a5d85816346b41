/* What happens when no image may start. A product puts its recovery here. */

#include "board.h"
#include "boot.h"

/* Without a debugger the message faults, and the supervisor then resets the device. */
void refuse(void) {
  board_print("no image may start\n");
  board_exit(1);
}
