#include <cstddef>
#include <optional>
#include <string>
#include <vector>

#include "commands.hpp"
#include "engine.hpp"
#include "load.hpp"

namespace cli {
namespace {

struct tally {
  std::size_t verified = 0;
  std::size_t without_file = 0;
  std::size_t invalid = 0;
  std::size_t unreadable = 0;
};

/// Against FILE, for a FILE.sig that has one beside it.
std::optional<hbs::verdict> verify_if_present(const hbs::public_key& key, const std::string& path,
                                              hbs::byte_view signature) {
  if (!path.ends_with(".sig")) return std::nullopt;
  const std::string file = (path == "-.sig" ? "./" : "") + path.substr(0, path.size() - 4);
  const auto info = status_of(file);
  if (!info || !info->is_regular) return std::nullopt;
  try {
    input_file message(file);
    return verify_file(key, message, signature);
  } catch (const failure& error) {
    warn(error.what());
    return std::nullopt;
  }
}

/// A signature that fails against its file still counts, unverified: the file may have changed.
void examine(const hbs::public_key& key, const std::string& path, hbs::reuse_audit& all,
             tally& seen) {
  const auto signature = loaded_signature(small_file(path)).raw;
  std::optional<hbs::verdict> answer = verify_if_present(key, path, signature);
  if (const auto malformed = all.add(path, signature, answer == hbs::verdict::valid))
    answer = malformed;
  if (!answer) {
    ++seen.without_file;
  } else if (answer == hbs::verdict::valid) {
    ++seen.verified;
  } else {
    ++seen.invalid;
    print(path + ": INVALID: " + to_string(*answer));
  }
}

void print_finding(const hbs::reuse_finding& finding) {
  const std::string number = to_string(finding.key);
  const std::string count = std::to_string(finding.signatures.size());
  print(std::string(finding.verified ? "REUSE: " : "REUSE (unverified): ") +
        (finding.signs_messages ? "index " + number + " signed " + count + " different digests"
                                : "one-time key " + number + " of level " +
                                      std::to_string(finding.key.levels.size() - 1) + " signed " +
                                      count + " different lower trees or randomizers"));
  for (const std::vector<std::string>& names : finding.signatures) {
    print("  " + names.front() +
          (names.size() > 1 ? " and " + std::to_string(names.size() - 1) + " more" : ""));
  }
}

void print_summary(const hbs::reuse_audit& all, const tally& seen) {
  std::string counts = "signatures: " + std::to_string(seen.verified) + " verified";
  for (const auto& [count, label] :
       {std::pair{seen.without_file, " unverified (only FILE.sig beside FILE is)"},
        {seen.invalid, " invalid"},
        {seen.unreadable, " unreadable"}}) {
    if (count != 0) counts += "; " + std::to_string(count) + label;
  }
  print(counts);
  const auto& highest = all.highest();
  const auto& proven = all.highest_verified();
  if (highest)
    print("highest index: " + to_string(*highest) + (highest == proven ? "" : " (unverified)"));
  if (proven && highest != proven) print("highest verified index: " + to_string(*proven));
}

}  // namespace

exit_status audit(const arguments& args) {
  const hbs::public_key key = load_public_key(args.key, args.scheme);
  hbs::reuse_audit all(key);
  tally seen;
  for (const std::string& path : args.files) {
    try {
      examine(key, path, all, seen);
    } catch (const failure& error) {
      complain(error.what());
      ++seen.unreadable;
    }
  }
  const std::vector<hbs::reuse_finding> findings = all.findings();
  for (const hbs::reuse_finding& finding : findings) print_finding(finding);
  print_summary(all, seen);
  if (!findings.empty()) return exit_status::invalid_signature;
  if (all.highest()) print("no one-time key signed twice among these");
  if (seen.unreadable != 0) return exit_status::bad_input;
  return seen.invalid == 0 ? exit_status::done : exit_status::invalid_signature;
}

}  // namespace cli
