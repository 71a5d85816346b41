# Big-endian Linux, run under qemu-user, where gcc's code takes half the time of clang's.
set(CMAKE_SYSTEM_NAME Linux)
set(CMAKE_SYSTEM_PROCESSOR s390x)
find_program(CMAKE_CXX_COMPILER NAMES s390x-linux-gnu-g++-12 s390x-linux-gnu-g++
  HINTS ${CMAKE_CURRENT_LIST_DIR}/../build/s390x-gcc/usr/bin REQUIRED)
set(CMAKE_CROSSCOMPILING_EMULATOR qemu-s390x -L /usr/s390x-linux-gnu)
