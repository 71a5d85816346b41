// The outside known answers, read where they lie.
#pragma once

#include <filesystem>
#include <fstream>
#include <map>
#include <string>
#include <vector>

#include "support/catch.hpp"
#include "support/data.hpp"

namespace test {

struct record {
  std::string where;
  std::map<std::string, std::string> fields;

  [[nodiscard]] bool has(const std::string& name) const { return fields.contains(name); }
  [[nodiscard]] const std::string& operator[](const std::string& name) const {
    return fields.at(name);
  }
  [[nodiscard]] blob bytes(const std::string& name) const { return from_hex(fields.at(name)); }
  [[nodiscard]] std::uint64_t number(const std::string& name, int base = 10) const {
    return std::stoull(fields.at(name), nullptr, base);
  }
};

inline std::filesystem::path vectors_folder() { return HBS_VECTORS_DIR; }

/// If not, the test is reported as skipped.
inline bool have_vectors() {
  if (std::filesystem::is_directory(vectors_folder())) return true;
  skip("no known answers in " + vectors_folder().string());
  return false;
}

/// The records of one file, or of every file in a folder, under the vectors' folder.
inline std::vector<record> read_records(const std::filesystem::path& name) {
  const std::filesystem::path path = vectors_folder() / name;
  std::vector<record> records;
  if (std::filesystem::is_directory(path)) {
    for (const auto& file : std::filesystem::directory_iterator(path)) {
      if (file.path().extension() != ".rsp") continue;
      for (record& one : read_records(name / file.path().filename()))
        records.push_back(std::move(one));
    }
    return records;
  }
  std::ifstream in(path);
  for (std::string line; std::getline(in, line);) {
    const std::size_t equals = line.find(" =");
    if (line.starts_with('#') || equals == std::string::npos) continue;
    if (line.starts_with("count")) records.push_back({name.string() + ", " + line, {}});
    records.back().fields[line.substr(0, equals)] = line.substr(std::min(line.size(), equals + 3));
  }
  return records;
}

}  // namespace test
