// A file's name can hold any bytes. These functions turn them into text.
#pragma once

#include <string>
#include <string_view>

namespace cli {

/// Whether it is UTF-8. It makes no copy, so it can be asked about a secret.
bool is_valid_text(std::string_view bytes);

/// Has `\xNN` for each byte that is not valid UTF-8.
std::string valid_text(std::string_view bytes);

/// Also has `\xNN` for what a terminal would act on: a control code, a line separator, or a change
/// of writing direction.
std::string printable(std::string_view bytes);

/// Changes only ASCII letters.
std::string lower_case(std::string text);

}  // namespace cli
