// Files of known answers: records of `name = value` lines, each of which starts with `count`.
#pragma once

#include <algorithm>
#include <filesystem>
#include <fstream>
#include <map>
#include <set>
#include <stdexcept>
#include <string>
#include <vector>

#include "hbs/runtime/names.hpp"
#include "hbs/runtime/public_key.hpp"
#include "support/data.hpp"
#include "support/value_of.hpp"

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

inline hbs::family family_of(const record& r) {
  for (const hbs::family scheme : hbs::detail::all_families) {
    if (r["scheme"] == to_string(scheme)) return scheme;
  }
  throw std::runtime_error("unknown scheme in " + r.where);
}

inline hbs::parameters set_of(const record& r) {
  return value_of(hbs::find_parameters(r["params"], family_of(r)));
}

inline blob seed_of(const record& r) {
  if (r.has("sk_seed")) return r.bytes("sk_seed") + r.bytes("sk_prf") + r.bytes("pub_seed");
  return r.bytes("seed") + r.bytes("i");
}

/// The records of one file, or of every .rsp file in a folder, in the order of their names.
inline std::vector<record> read_rsp(const std::filesystem::path& path) {
  std::set<std::filesystem::path> files{path};
  if (std::filesystem::is_directory(path)) {
    files.clear();
    for (const auto& entry : std::filesystem::directory_iterator(path)) files.insert(entry);
  }
  std::vector<record> records;
  for (const std::filesystem::path& file : files) {
    if (file.extension() != ".rsp") continue;
    std::ifstream in(file);
    for (std::string line; std::getline(in, line);) {
      const std::size_t equals = line.find(" =");
      if (line.starts_with('#') || equals == std::string::npos) continue;
      if (line.starts_with("count"))
        records.push_back({file.filename().string() + ", " + line, {}});
      if (records.empty()) throw std::runtime_error(file.string() + " starts without a count");
      records.back().fields[line.substr(0, equals)] =
          line.substr(std::min(line.size(), equals + 3));
    }
  }
  return records;
}

}  // namespace test
