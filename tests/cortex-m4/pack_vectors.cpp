// Chooses a sample of the outside known answers that QEMU gets through in seconds.

#include <algorithm>
#include <map>
#include <set>
#include <stdexcept>
#include <tuple>
#include <vector>

#include "pack.hpp"
#include "support/rsp.hpp"

namespace test {
namespace {

std::vector<record> read_all(const std::filesystem::path& folder) {
  std::vector<record> records = read_rsp(folder / "lms");
  for (record& r : read_rsp(folder / "xmss")) records.push_back(std::move(r));
  return records;
}

host_case case_from(task what, const record& r) {
  host_case made = case_of(what, r.where + ", " + r["params"], set_of(r));
  made.public_key = r.bytes("public_key");
  made.message = r.bytes("message");
  return made;
}

}  // namespace

/// The first record for each family, hash suite, w and verdict, among those with the fewest levels.
/// HSS of one level is left out, since bare LMS covers it.
void pack_verification_vectors(pack& out, const std::filesystem::path& folder) {
  std::map<std::tuple<hbs::family, hbs::hash_id, unsigned, unsigned, task>, record> sample;
  std::set<std::tuple<hbs::family, hbs::hash_id, unsigned>> suites;
  for (const record& r : read_all(folder)) {
    if (!r.has("signature")) continue;
    const hbs::parameters set = set_of(r);
    if (set.scheme == hbs::family::hss && set.levels == 1) continue;
    const task what = r.has("result") && r["result"] != "valid" ? task::reject : task::accept;
    const hbs::tree_shape top = set.trees[0];
    const unsigned w = set.scheme == hbs::family::lms ? top.digit_bits : 0;
    record& chosen = sample[{set.scheme, top.hash, top.n, w, what}];
    if (chosen.fields.empty() || set.levels < set_of(chosen).levels) chosen = r;
    if (what == task::accept) suites.emplace(set.scheme, top.hash, top.n);
  }
  if (suites.size() != 2 * (4 + 7)) throw std::runtime_error("a hash suite has no valid record");
  for (const auto& [kind, r] : sample) {
    host_case c = case_from(std::get<task>(kind), r);
    c.signature = r.bytes("signature");
    out.add_verification(c);
  }
}

/// One record of each family, with room for the signatures that follow it.
void pack_signing_vectors(pack& out, const std::filesystem::path& folder) {
  const std::vector<record> records = read_all(folder);
  for (const hbs::parameters& set : {signing_lms::params, signing_xmssmt::params}) {
    const auto found = std::find_if(records.begin(), records.end(), [&](const record& r) {
      return r.has("signature_sha256") && !r.where.starts_with("sign_legacy") && set_of(r) == set &&
             r.number("index") + 8 < set.capacity();
    });
    if (found == records.end()) throw std::runtime_error("a signing set has no record");
    const record& r = *found;
    host_case c = case_from(task::sign, r);
    c.signature = r.bytes("signature_sha256");
    c.secret = seed_of(r);
    c.index = big_endian(r.number("index"), 8);
    out.add(c);
  }
}

}  // namespace test
