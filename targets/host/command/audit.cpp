#include <algorithm>
#include <cstddef>
#include <filesystem>
#include <set>
#include <string>
#include <utility>
#include <vector>

#include "commands.hpp"
#include "load.hpp"
#include "rejection.hpp"

namespace cli {
namespace {

struct tally {
  std::size_t verified = 0;
  std::size_t without_file = 0;
  std::size_t invalid = 0;
  std::size_t unreadable = 0;
};

/// The verdict against FILE, for a FILE.sig that has one beside it; or else why there is none.
hbs::result<hbs::verdict, std::string> verify_beside(const hbs::public_key& key,
                                                     const std::string& path,
                                                     hbs::byte_view signature) {
  if (!path.ends_with(".sig"))
    return std::string("its name is not FILE.sig, so its file is unknown");
  const std::string file = (path == "-.sig" ? "./" : "") + path.substr(0, path.size() - 4);
  const auto info = status_of(file);
  if (!info || !info->is_regular) return "there is no file " + file;
  try {
    input_file message(file);
    return verify_file(key, message, signature);
  } catch (const failure& error) {
    return std::string(error.what());
  }
}

/// A signature that fails against its file still counts, unverified: the file may have changed.
void examine(const hbs::public_key& key, const std::string& path, hbs::reuse_audit& all,
             tally& seen) {
  const loaded_signature signature{small_file(path)};
  auto answer = verify_beside(key, path, signature.raw);
  const bool valid = answer && *answer == hbs::verdict::valid;
  if (const auto malformed = all.add(path, signature.raw, valid)) answer = *malformed;
  if (!answer) {
    ++seen.without_file;
    print(path + ": unverified: " + answer.error());
  } else if (*answer == hbs::verdict::valid) {
    ++seen.verified;
  } else {
    ++seen.invalid;
    print(path + ": INVALID: " + explain(*answer, key, signature));
  }
}

/// The path itself; or for a folder, every *.sig at any depth in it, in order.
std::vector<std::string> signatures_at(const std::string& path) {
  const auto info = status_of(path);
  if (path == "-" || !info || !info->is_folder) return {path};
  std::vector<std::string> found;
  try {
    namespace fs = std::filesystem;
    std::set<hbs::os::file_identity> entered{info->identity};  // Links can make a loop.
    for (fs::recursive_directory_iterator
             at(as_path(path), fs::directory_options::follow_directory_symlink),
         end;
         at != end; ++at) {
      std::string name = at->path().string();
      const auto entry = status_of(name);
      if (entry && entry->is_folder) {
        if (!entered.insert(entry->identity).second) at.disable_recursion_pending();
      } else if (name.ends_with(".sig") && !is_stream(name)) {
        found.push_back(std::move(name));
      }
    }
  } catch (const std::filesystem::filesystem_error& error) {
    throw failure("cannot list all of " + path + ": " + error.code().message());
  }
  if (found.empty()) throw failure(path + ": there is no file named *.sig in this folder");
  std::ranges::sort(found);
  return found;
}

/// Reports a failure of `work`, and goes on.
template <class Work>
void unless_unreadable(tally& seen, const Work& work) {
  try {
    work();
  } catch (const failure& error) {
    complain(error.what());
    ++seen.unreadable;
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

exit_status audit(const audit_arguments& args) {
  const hbs::public_key key = load_public_key(args.key, args.scheme);
  hbs::reuse_audit all(key);
  tally seen;
  for (const std::string& given : args.files) {
    unless_unreadable(seen, [&] {
      for (const std::string& path : signatures_at(given))
        unless_unreadable(seen, [&] { examine(key, path, all, seen); });
    });
  }
  const std::vector<hbs::reuse_finding> findings = all.findings();
  for (const hbs::reuse_finding& finding : findings) print_finding(finding);
  print_summary(all, seen);
  if (seen.verified == 0 && seen.without_file != 0)
    warn("no signature was verified, so nothing shows that these are by this key");
  if (!findings.empty()) return exit_status::invalid_signature;
  if (all.highest()) print("no one-time key signed twice among these");
  if (seen.unreadable != 0) return exit_status::bad_input;
  return seen.invalid == 0 ? exit_status::done : exit_status::invalid_signature;
}

}  // namespace cli
