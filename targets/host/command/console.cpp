#include "console.hpp"

#include <charconv>
#include <iostream>

#include "system.hpp"

namespace cli {
namespace {

bool warned = false;

std::vector<std::string>& hidden_addresses() {
  static std::vector<std::string> all;
  return all;
}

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
    case hbs::status::passphrase_needed:
    case hbs::status::wrong_passphrase:
    case hbs::status::bad_passphrase_costs:
    case hbs::status::witness_required:
    case hbs::status::at_minimum:
    case hbs::status::log_failed:
    case hbs::status::fault_detected: return exit_status::key_refuses;
    default: return exit_status::bad_input;
  }
}

/// Makes a line printable, and takes the passwords out of it.
std::string shown(std::string line) {
  for (const std::string& address : hidden_addresses()) {
    const std::string safe = hbs::public_address(address);
    for (std::size_t at = 0; (at = line.find(address, at)) != std::string::npos; at += safe.size())
      line.replace(at, address.size(), safe);
  }
  return printable(line);
}

std::string roughly(double seconds) {
  const auto whole = static_cast<std::uint64_t>(seconds) + 1;
  return whole < 120 ? std::to_string(whole) + " s" : std::to_string(whole / 60) + " min";
}

}  // namespace

void hide_passwords_in(const std::vector<std::string>& words) {
  for (const std::string& word : words) {
    if (const std::size_t mark = word.find("://"); mark != std::string::npos)
      hidden_addresses().push_back(word.substr(mark));
  }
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

void print(const std::string& line) { std::cout << shown(line) + '\n' << std::flush; }
void print_verbatim(const std::string& line) { std::cout << line + '\n' << std::flush; }
void warn(const std::string& line) {
  warned = true;
  complain("warning: " + line);
}
bool has_warned() { return warned; }
void complain(const std::string& line) { std::cerr << "hbs: " + shown(line) + '\n'; }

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
