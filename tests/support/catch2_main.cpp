// Catch2 2 has no library that provides main.
#define CATCH_CONFIG_MAIN
#include <catch2/catch.hpp>
