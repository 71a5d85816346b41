// Chooses a sample of the outside known answers that QEMU gets through in seconds.

#include <algorithm>
#include <fstream>
#include <map>
#include <set>
#include <stdexcept>
#include <tuple>
#include <vector>

#include "pack.hpp"

namespace test {
namespace {

using record = std::map<std::string, std::string>;

std::vector<record> read_all(const std::filesystem::path& folder) {
  std::set<std::filesystem::path> files;
  for (const char* part : {"lms", "xmss"}) {
    for (const auto& file : std::filesystem::directory_iterator(folder / part)) files.insert(file);
  }
  std::vector<record> records;
  for (const std::filesystem::path& file : files) {
    std::ifstream in(file);
    for (std::string line; std::getline(in, line);) {
      const std::size_t equals = line.find(" =");
      if (line.starts_with('#') || equals == std::string::npos) continue;
      if (line.starts_with("count")) {
        records.push_back({{"where", file.filename().string() + ", " + line}});
      }
      if (records.empty()) throw std::runtime_error(file.string() + " starts without a count");
      records.back()[line.substr(0, equals)] = line.substr(std::min(line.size(), equals + 3));
    }
  }
  return records;
}

hbs::parameters set_of(const record& r) {
  for (const hbs::family scheme : hbs::detail::all_families) {
    if (r.at("scheme") != to_string(scheme)) continue;
    if (const auto found = hbs::find_parameters(r.at("params"), scheme)) return *found;
  }
  throw std::runtime_error("unknown set in " + r.at("where"));
}

host_case case_from(task what, const record& r) {
  host_case made = case_of(what, r.at("where") + ", " + r.at("params"), set_of(r));
  made.public_key = from_hex(r.at("public_key"));
  made.message = from_hex(r.at("message"));
  return made;
}

}  // namespace

/// The first record for each family, hash suite, w and verdict, among those with the fewest levels.
/// HSS of one level is left out, since bare LMS covers it.
void pack_verification_vectors(pack& out, const std::filesystem::path& folder) {
  std::map<std::tuple<hbs::family, hbs::hash_id, unsigned, unsigned, task>, record> sample;
  std::set<std::tuple<hbs::family, hbs::hash_id, unsigned>> suites;
  for (const record& r : read_all(folder)) {
    if (!r.contains("signature")) continue;
    const hbs::parameters set = set_of(r);
    if (set.scheme == hbs::family::hss && set.levels == 1) continue;
    const task what =
        r.contains("result") && r.at("result") != "valid" ? task::reject : task::accept;
    const hbs::tree_shape top = set.trees[0];
    const unsigned w = set.scheme == hbs::family::lms ? top.digit_bits : 0;
    record& chosen = sample[{set.scheme, top.hash, top.n, w, what}];
    if (chosen.empty() || set.levels < set_of(chosen).levels) chosen = r;
    if (what == task::accept) suites.emplace(set.scheme, top.hash, top.n);
  }
  if (suites.size() != 2 * (4 + 7)) throw std::runtime_error("a hash suite has no valid record");
  for (const auto& [kind, r] : sample) {
    host_case c = case_from(std::get<task>(kind), r);
    c.signature = from_hex(r.at("signature"));
    out.add_verification(c);
  }
}

/// One record of each family, with room for the signatures that follow it.
void pack_signing_vectors(pack& out, const std::filesystem::path& folder) {
  const std::vector<record> records = read_all(folder);
  for (const hbs::parameters& set : {signing_lms::params, signing_xmssmt::params}) {
    const auto found = std::find_if(records.begin(), records.end(), [&](const record& r) {
      return r.contains("signature_sha256") && !r.at("where").starts_with("sign_legacy") &&
             set_of(r) == set && std::stoull(r.at("index")) + 8 < set.capacity();
    });
    if (found == records.end()) throw std::runtime_error("a signing set has no record");
    const record& r = *found;
    host_case c = case_from(task::sign, r);
    c.signature = from_hex(r.at("signature_sha256"));
    c.secret = from_hex(r.contains("seed") ? r.at("seed") + r.at("i")
                                           : r.at("sk_seed") + r.at("sk_prf") + r.at("pub_seed"));
    c.index = big_endian(std::stoull(r.at("index")), 8);
    out.add(c);
  }
}

}  // namespace test
