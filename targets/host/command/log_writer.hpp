// The lines that the command adds to KEY.log. docs/reference/formats.md has their fields.
#pragma once

#include <cstdint>
#include <optional>
#include <string>

#include "digest.hpp"
#include "hbs/host.hpp"
#include "json.hpp"

namespace cli {

class log_writer {
 public:
  /// Refuses a log that cannot be written. If the key has none, nothing is ever written.
  explicit log_writer(const hbs::key_file& key);

  [[nodiscard]] const std::filesystem::path& path() const { return log_.path(); }
  [[nodiscard]] bool is_kept() const { return !path().empty(); }

  [[nodiscard]] json entry_for(std::uint64_t index, const std::string& name,
                               const file_facts& facts, std::optional<digest_kind> prehash) const;
  /// Returns once the lines are durable.
  void write(const std::string& lines) const;

  void write_split(hbs::index_range given, const std::string& new_key) const;
  void write_failed_split(hbs::index_range lost) const;
  void write_advance(hbs::index_range before, hbs::index_range left) const;
  void write_move(hbs::index_range range, const std::string& place, bool old_was_lost) const;

 private:
  void write_event(const char* event, hbs::index_range range, const json& more) const;

  hbs::key_log log_;
  std::string key_;
};

}  // namespace cli
