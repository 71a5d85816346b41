// A witness_service that another program provides, by the protocol in docs/guides/witnesses.md.
#pragma once

#include <cerrno>
#include <chrono>
#include <filesystem>
#include <optional>
#include <string>
#include <string_view>

#include "hbs/host/os/system.hpp"
#include "hbs/host/witness/witness_service.hpp"

namespace hbs::inline HBS_ISA {

/// Returns an address of the form SCHEME://REST without the parts that can hold a password: what
/// stands before an @, and the query. If it is not clear where those end, only the scheme is left.
/// Returns an address of the form `SCHEME://REST` without the parts that can hold a password. Those
/// are the query, and whatever stands before an at sign. If it is not clear where they end, only
/// the scheme is left.
inline std::string public_address(std::string_view address) {
  const std::size_t mark = address.find("://");
  if (mark == std::string_view::npos) return "...";
  const std::string scheme(address.substr(0, mark + 3));
  std::string_view rest = address.substr(mark + 3);
  const std::size_t stop = rest.find_first_of("@/?");
  const bool has_user = stop != std::string_view::npos && rest[stop] == '@';
  if (has_user) rest.remove_prefix(stop + 1);
  const std::string_view place = rest.substr(0, rest.find('?'));
  if (rest.find('@') != std::string_view::npos || place.find('=') != std::string_view::npos)
    return scheme + "...";
  return scheme + (has_user ? "...@" : "") + std::string(place) + (place == rest ? "" : "?...");
}

namespace detail {

/// Returns what follows "ok" in a helper's reply, or nothing if the reply is another.
inline std::optional<std::string> record_in_reply(std::string_view reply) {
  if (reply == "ok") return std::string();
  if (!reply.starts_with("ok ")) return std::nullopt;
  return std::string(reply.substr(3));
}

}  // namespace detail

/// The `witness_service` that starts a helper program for each request. The address goes to the
/// helper's standard input, and never into its arguments. It works only on Linux.
///
/// Its only error is `status::witness_failed`. It gives that if the helper cannot be started,
/// reports an error, breaks the protocol or does not answer in time, or if the address has a line
/// break.
class witness_program final : public witness_service {
 public:
  /// Names the helper, and the address to pass to it. A `program` without a folder is looked for in
  /// `PATH`. The helper is killed if it has not answered after `patience`.
  witness_program(std::filesystem::path program, std::string address,
                  std::chrono::seconds patience = std::chrono::seconds(10))
      : program_(std::move(program)), address_(std::move(address)), patience_(patience) {}

  /// Returns the address without any password, as `public_address` gives it.
  [[nodiscard]] std::string place() const override { return public_address(address_); }

  /// Runs the helper's `read`, and returns the record with this name.
  host_result<std::string> read(const std::string& name) override {
    const auto reply = ask("read", name + '\n');
    if (!reply) return reply.error();
    auto record = detail::record_in_reply(*reply);
    if (!record) return unexpected(*reply);
    return *std::move(record);
  }

  /// Runs the helper's `replace`, which stores `after` only if the record is still `before`.
  host_result<outcome> replace(const std::string& name, const std::string& before,
                               const std::string& after) override {
    const auto reply = ask("replace", name + '\n' + before + '\n' + after + '\n');
    if (!reply) return reply.error();
    if (*reply == "stored") return outcome::stored;
    if (*reply == "changed") return outcome::changed;
    return unexpected(*reply);
  }

 private:
  static constexpr std::size_t longest_reply = std::size_t{1} << 16U;

  [[nodiscard]] host_error failed(const std::string& why) const {
    return {status::witness_failed, "the witness " + place() + " failed: " + why};
  }

  /// A reply that is not understood is not shown, since it might echo the address.
  [[nodiscard]] host_error unexpected(const std::string& reply) const {
    if (reply.starts_with("error ")) return failed(reply.substr(6));
    return failed(program_.string() + " did not answer as the protocol asks");
  }

  /// Returns the program's reply, without the white space at its end.
  [[nodiscard]] host_result<std::string> ask(const char* verb, const std::string& lines) const {
    if (address_.find_first_of("\r\n") != std::string::npos)
      return failed("its address has a line break");
    auto ran =
        detail::run_program(program_, verb, address_ + '\n' + lines, longest_reply, patience_);
    if (!ran && errno == ETIMEDOUT)
      return failed("there was no answer in " + std::to_string(patience_.count()) + " seconds");
    if (!ran) return failed(os::system_error("run", program_).message);
    std::string& reply = ran->output;
    reply.erase(reply.find_last_not_of(" \r\n") + 1);
    if (ran->succeeded || reply.starts_with("error ")) return std::move(reply);
    return failed(program_.string() + " ended with an error");
  }

  std::filesystem::path program_;
  std::string address_;
  std::chrono::seconds patience_;
};

}  // namespace hbs::inline HBS_ISA
