#include "console.hpp"

#include <bit>
#include <charconv>
#include <iostream>
#include <string_view>

#include "system.hpp"

namespace cli {
namespace {

bool warned = false;

exit_status exit_status_of(hbs::status code) {
  switch (code) {
    case hbs::status::exhausted:
    case hbs::status::unsupported_version:
    case hbs::status::key_damaged:
    case hbs::status::key_replaced:
    case hbs::status::rolled_back:
    case hbs::status::stale_copy:
    case hbs::status::witness_mismatch:
    case hbs::status::witness_failed:
    case hbs::status::forked:
    case hbs::status::store_failed:
    case hbs::status::signer_dead:
    case hbs::status::fault_detected: return exit_status::key_refuses;
    default: return exit_status::bad_input;
  }
}

/// The length of the UTF-8 character that starts `text`; or zero if it is malformed, or a terminal
/// would act on it: a control code, a line separator, or a change of writing direction.
std::size_t printable_length(std::string_view text) {
  const auto first = static_cast<unsigned char>(text.front());
  const auto length = static_cast<std::size_t>(std::countl_one(first));
  if (length == 0) return first >= 0x20 && first != 0x7F ? 1 : 0;
  if (length == 1 || length > 4 || length > text.size()) return 0;
  std::uint32_t code = first & 0x7FU >> length;
  for (const char c : text.substr(1, length - 1)) {
    const auto byte = static_cast<unsigned char>(c);
    if (std::countl_one(byte) != 1) return 0;
    code = code << 6U | (byte & 0x3FU);
  }
  const auto within = [&](std::uint32_t least, std::uint32_t most) {
    return code >= least && code <= most;
  };
  const bool shortest =
      length == 2 ? code >= 0xA0 : within(length == 3 ? 0x800 : 0x10000, 0x10FFFF);
  const bool unfit = within(0xD800, 0xDFFF) || within(0x2028, 0x202E) || within(0x2066, 0x2069);
  return shortest && !unfit ? length : 0;
}

std::string roughly(double seconds) {
  const auto whole = static_cast<std::uint64_t>(seconds) + 1;
  return whole < 120 ? std::to_string(whole) + " s" : std::to_string(whole / 60) + " min";
}

}  // namespace

std::string printable(std::string_view text) {
  std::string out;
  while (!text.empty()) {
    const std::size_t length = printable_length(text);
    const auto byte = static_cast<unsigned char>(text.front());
    if (length == 0) out += "\\x" + hbs::detail::in_hex({&byte, 1});
    out += text.substr(0, length);
    text.remove_prefix(length == 0 ? 1 : length);
  }
  return out;
}

failure::failure(const hbs::host_error& error)
    : failure(error.message, exit_status_of(error.code)) {}

std::uint64_t parse_number(const std::string& option, const std::string& text, std::uint64_t least,
                           std::uint64_t most) {
  std::uint64_t value = 0;
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), value);
  if (error != std::errc{} || end != text.data() + text.size() || value < least || value > most) {
    throw failure(option + " takes a number from " + std::to_string(least) + " to " +
                  std::to_string(most) + ", not '" + text + "'");
  }
  return value;
}

void print(const std::string& line) { std::cout << printable(line) + '\n' << std::flush; }
void warn(const std::string& line) {
  warned = true;
  complain("warning: " + line);
}
bool has_warned() { return warned; }
void complain(const std::string& line) { std::cerr << "hbs: " + printable(line) + '\n'; }

bool progress_meter::operator()(std::uint64_t done, std::uint64_t total) {
  const clock::time_point now = clock::now();
  if (!first_) {
    first_ = done;
    started_ = now;
  }
  if (done == total) {
    erase();
    first_.reset();
  } else if (done > *first_ && now - updated_ > std::chrono::milliseconds(200) &&
             is_terminal(standard_stream(standard::error))) {
    const double elapsed = std::chrono::duration<double>(now - started_).count();
    const double left =
        elapsed * static_cast<double>(total - done) / static_cast<double>(done - *first_);
    const std::string line =
        task_ + ": " + std::to_string(100 * done / total) + "%, about " + roughly(left) + " left";
    erase();
    std::cerr << line;
    updated_ = now;
    shown_ = line.size();
  }
  return true;
}

void progress_meter::erase() {
  if (shown_ != 0) std::cerr << '\r' + std::string(shown_, ' ') + '\r';
  shown_ = 0;
}

}  // namespace cli
