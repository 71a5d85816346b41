#include "console.hpp"

#include <unistd.h>

#include <charconv>
#include <iostream>

#include "hbs/encoding/text.hpp"

namespace cli {
namespace {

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

std::string printable(const std::string& text) {
  std::string out;
  for (const char c : text) {
    const auto byte = static_cast<unsigned char>(c);
    if (byte >= 0x20 && byte != 0x7F) {
      out += c;
    } else {
      out += {'\\', 'x', hbs::detail::hex_digits[byte / 16], hbs::detail::hex_digits[byte % 16]};
    }
  }
  return out;
}

std::string roughly(double seconds) {
  const auto whole = static_cast<std::uint64_t>(seconds) + 1;
  return whole < 120 ? std::to_string(whole) + " s" : std::to_string(whole / 60) + " min";
}

}  // namespace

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
void warn(const std::string& line) { complain("warning: " + line); }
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
             ::isatty(STDERR_FILENO) != 0) {
    const double elapsed = std::chrono::duration<double>(now - started_).count();
    const double left =
        elapsed * static_cast<double>(total - done) / static_cast<double>(done - *first_);
    std::cerr << "\r" + task_ + ": " + std::to_string(100 * done / total) + "%, about " +
                     roughly(left) + " left\033[K";
    updated_ = now;
    showing_ = true;
  }
  return true;
}

void progress_meter::erase() {
  if (showing_) std::cerr << "\r\033[K";
  showing_ = false;
}

}  // namespace cli
