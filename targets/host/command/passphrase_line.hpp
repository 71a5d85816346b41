// The first line of a passphrase file, however an editor or a shell saved it.
#pragma once

#include <algorithm>
#include <array>
#include <cwchar>
#include <locale>
#include <optional>
#include <string_view>

#include "hbs/base/function_ref.hpp"
#include "hbs/base/secret.hpp"

namespace cli {

/// A passphrase in UTF-8, in memory that is wiped.
class passphrase_line {
 public:
  static constexpr std::size_t longest = 1024;
  /// Gives the next byte, or nothing at the end of the file.
  using byte_reader = hbs::function_ref<std::optional<std::uint8_t>()>;

  /// Takes no byte past the end of the line, so the writer of a pipe may keep it open. Returns what
  /// is wrong with the line, or null.
  const char* read(byte_reader next) {
    hbs::detail::secret<raw_line> raw(std::in_place);
    for (auto byte = next(); byte; byte = next()) {
      if (raw->size == raw->data.size()) return too_long;
      raw->data.at(raw->size++) = static_cast<char>(*byte);
      if (raw->has_ended()) break;
    }
    if (raw->is_utf_16()) {
      if (!take_utf_16(*raw)) return "it starts as UTF-16 does, but it is damaged";
    } else {
      take(raw->text().substr(raw->text().starts_with("\xEF\xBB\xBF") ? 3 : 0));
    }
    if (size_ > longest) return too_long;
    if (size_ == 0) return "its first line is empty";
    const auto is_control = [](unsigned char c) { return c < ' ' && c != '\t'; };
    if (std::ranges::none_of(text(), is_control)) return nullptr;
    return "its first line has control characters, as binary data has, or UTF-16 without a byte "
           "order mark; a passphrase must be text";
  }

  [[nodiscard]] std::string_view text() const { return {text_->data(), size_}; }

 private:
  static constexpr const char* too_long = "its first line has more than 1024 bytes";
  static constexpr std::size_t room = 2 * longest + 8;

  struct raw_line {
    std::array<char, room> data;
    std::size_t size;

    [[nodiscard]] std::string_view text() const { return {data.data(), size}; }
    [[nodiscard]] bool is_utf_16() const {
      return text().starts_with("\xFF\xFE") || text().starts_with("\xFE\xFF");
    }
    [[nodiscard]] char16_t unit_at(std::size_t at) const {
      const std::size_t high = data[0] == '\xFF' ? 1 : 0;
      return static_cast<char16_t>(static_cast<unsigned char>(data.at(at + high)) << 8U |
                                   static_cast<unsigned char>(data.at(at + 1 - high)));
    }
    [[nodiscard]] bool has_ended() const {
      return is_utf_16() ? size % 2 == 0 && unit_at(size - 2) == u'\n' : text().ends_with('\n');
    }
  };

  void take(std::string_view line) {
    size_ = line.substr(0, line.find_first_of("\r\n")).copy(text_->data(), text_->size());
  }

  bool take_utf_16(const raw_line& raw) {
    using converter = std::codecvt<char16_t, char8_t, std::mbstate_t>;
    hbs::detail::secret<std::array<char16_t, room / 2>> units;
    hbs::detail::secret<std::array<char8_t, 2 * room>> bytes;
    const std::size_t count = raw.size / 2 - 1;
    for (std::size_t i = 0; i < count; ++i) units->at(i) = raw.unit_at(2 * i + 2);
    std::mbstate_t state{};
    const char16_t* read_to = nullptr;
    char8_t* written_to = nullptr;
    const auto outcome = std::use_facet<converter>(std::locale::classic())
                             .out(state, units->data(), units->data() + count, read_to,
                                  bytes->data(), bytes->data() + bytes->size(), written_to);
    take({reinterpret_cast<const char*>(bytes->data()),
          static_cast<std::size_t>(written_to - bytes->data())});
    return outcome == converter::ok && read_to == units->data() + count && raw.size % 2 == 0;
  }

  hbs::detail::secret<std::array<char, room>> text_{std::in_place};
  std::size_t size_ = 0;
};

}  // namespace cli
