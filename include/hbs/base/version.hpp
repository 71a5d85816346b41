// The version of the library. CMakeLists.txt reads it from here.
#pragma once

#include "hbs/base/attributes.hpp"

// NOLINTBEGIN(modernize-macro-to-enum): they are for #if
#define HBS_VERSION_MAJOR 1
#define HBS_VERSION_MINOR 0
#define HBS_VERSION_PATCH 0
// NOLINTEND(modernize-macro-to-enum)

/// For comparisons in #if. Version 1.2.3 is 10203.
#define HBS_VERSION (10000 * HBS_VERSION_MAJOR + 100 * HBS_VERSION_MINOR + HBS_VERSION_PATCH)
/// A string literal, such as "1.2.3".
#define HBS_VERSION_STRING \
  HBS_QUOTE(HBS_VERSION_MAJOR) "." HBS_QUOTE(HBS_VERSION_MINOR) "." HBS_QUOTE(HBS_VERSION_PATCH)
