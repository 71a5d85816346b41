// The main of Catch2 2, for where it has no compiled one.
#if !defined(__clang_analyzer__)  // The linter would spend half a minute on code that is not ours.
#define CATCH_CONFIG_MAIN
#endif
#include <catch2/catch.hpp>
