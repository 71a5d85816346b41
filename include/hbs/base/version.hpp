/// @file
/// The version of the library. Every top-level header defines these macros.
// CMakeLists.txt reads the version from here.
#pragma once

#include "hbs/base/attributes.hpp"

// NOLINTBEGIN(modernize-macro-to-enum): they are for #if
/// The first number of the version.
#define HBS_VERSION_MAJOR 1
/// The second number of the version.
#define HBS_VERSION_MINOR 0
/// The third number of the version.
#define HBS_VERSION_PATCH 0
// NOLINTEND(modernize-macro-to-enum)

/// The version as one number, for comparisons in `#if`. Version 1.2.3 is 10203.
#define HBS_VERSION (10000 * HBS_VERSION_MAJOR + 100 * HBS_VERSION_MINOR + HBS_VERSION_PATCH)
/// The version as a string literal, such as "1.2.3".
#define HBS_VERSION_STRING \
  HBS_QUOTE(HBS_VERSION_MAJOR) "." HBS_QUOTE(HBS_VERSION_MINOR) "." HBS_QUOTE(HBS_VERSION_PATCH)
