// What a key's logs say that each index signed.
#pragma once

#include <cstddef>
#include <cstdint>
#include <map>
#include <string>
#include <vector>

#include "hbs/verify.hpp"

namespace cli {

class logged_signatures {
 public:
  struct file {
    std::string sha256;
    std::string name;
  };

  /// Refuses a file that cannot be read, or is no log. It warns of damaged lines.
  logged_signatures(const hbs::public_key& key, const std::vector<std::string>& logs);

  /// For each index, the different files that it is said to have signed.
  [[nodiscard]] const std::map<std::uint64_t, std::vector<file>>& all() const { return files_; }
  /// `index` is in decimal.
  [[nodiscard]] std::vector<file> files_at(const std::string& index) const;
  [[nodiscard]] std::size_t damaged_lines() const { return damaged_lines_; }

 private:
  void read(const std::string& path);

  std::string key_;
  std::map<std::uint64_t, std::vector<file>> files_;
  std::size_t damaged_lines_ = 0;
};

}  // namespace cli
