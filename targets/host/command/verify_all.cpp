// `hbs verify --all`: many files, each against its FILE.sig.

#include <algorithm>
#include <mutex>
#include <string>
#include <unordered_set>
#include <vector>

#include "commands.hpp"
#include "folders.hpp"
#include "load.hpp"
#include "verdict.hpp"

namespace cli {
namespace {

enum class outcome : std::uint8_t { unknown, valid, invalid, unreadable };

struct finding {
  std::string file;
  outcome found = outcome::unknown;
  std::optional<std::string> why_not;
};

/// FILE.sig stands for FILE, so that a signature whose file is gone is noticed. The exception is a
/// file of that name which is signed itself.
std::string file_meant_by(const std::string& name) {
  const bool is_signature = name.ends_with(".sig") && !name_is_taken(name + ".sig");
  return is_signature ? file_signed_by(name) : name;
}

/// Each file once, and in its place each folder that cannot be listed.
std::vector<finding> list_files(const std::vector<std::string>& paths) {
  std::vector<finding> all;
  std::unordered_set<std::string> seen;
  for (const std::string& path : paths) {
    try {
      const std::vector<std::string> names = is_folder(path) ? files_in(path) : std::vector{path};
      if (names.empty()) throw failure(path + ": there is no file in this folder");
      for (const std::string& name : names) {
        std::string file = file_meant_by(name);
        if (seen.insert(file).second) all.push_back({std::move(file), outcome::unknown, {}});
      }
    } catch (const failure& error) {
      all.push_back({path, outcome::unreadable, error.what()});
    }
  }
  return all;
}

/// Verifies on every core, and reports in the order of the list.
class bulk_verifier {
 public:
  explicit bulk_verifier(const verify_arguments& args)
      : args_(&args), key_(load_public_key(args.key, args.scheme)), all_(list_files(args.paths)) {}

  exit_status run() {
    hbs::worker_threads()(static_cast<unsigned>(all_.size()), [&](unsigned i) {
      finding one = all_[i].found == outcome::unknown ? examine(all_[i].file) : all_[i];
      const std::scoped_lock turn(reporting_);
      all_[i] = std::move(one);
      for (; reported_ < all_.size() && all_[reported_].found != outcome::unknown; ++reported_)
        report(all_[reported_]);
    });
    const auto count = [&](outcome kind) {
      return std::ranges::count(all_, kind, &finding::found);
    };
    const auto failed = count(outcome::invalid) + count(outcome::unreadable);
    if (failed == 0) return exit_status::done;
    complain(std::to_string(failed) + " of " + std::to_string(all_.size()) +
             " files are not valid");
    return count(outcome::invalid) != 0 ? exit_status::invalid_signature : exit_status::bad_input;
  }

 private:
  finding examine(const std::string& file) {
    const std::string signature = file + ".sig";
    const auto info = status_of(file);
    const auto beside = status_of(signature);
    // A pipe is never opened, since that could wait for ever.
    if (info && !info->is_regular)
      return {file, outcome::invalid, file + ": it is not a regular file"};
    if (beside ? !beside->is_regular : info && errno == ENOENT)
      return {file, outcome::invalid, "there is no signature " + signature};
    std::unique_lock alone(large_container_, std::defer_lock);
    if (beside && beside->size > hbs::max_file_size) alone.lock();
    try {
      auto why_not = why_invalid(key_, file, signature, *args_);
      return {file, why_not ? outcome::invalid : outcome::valid, std::move(why_not)};
    } catch (const failure& error) {
      return {file, outcome::unreadable, error.what()};
    }
  }

  void report(const finding& one) const {
    if (args_->json) {
      print_verdict(one.file, one.why_not);
    } else {
      print(one.file + (one.why_not ? ": INVALID: " + *one.why_not : ": valid"));
    }
  }

  const verify_arguments* args_;
  hbs::public_key key_;
  std::vector<finding> all_;
  std::size_t reported_ = 0;
  std::mutex reporting_;
  std::mutex large_container_;  ///< Each is held in memory whole, so they take turns.
};

}  // namespace

exit_status verify_all(const verify_arguments& args) {
  for (const std::string& path : args.paths) {
    if (path == "-") throw failure("--all takes files and folders, and not standard input");
  }
  if (args.external && is_stream(*args.external))
    throw failure("with --all, --aad is read for each file, and so cannot be a stream");
  return bulk_verifier(args).run();
}

}  // namespace cli
