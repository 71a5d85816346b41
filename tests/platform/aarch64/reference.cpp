// Built for the host: prints what the AArch64 program must print. Usage: PROGRAM SUITE

#include "keys.hpp"

int main(int argc, char** argv) { return argc == 2 && test::print_suite(argv[1]) ? 0 : 1; }
