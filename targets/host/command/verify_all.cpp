// `hbs verify --all`: many files, each against its FILE.sig.

#include <string>
#include <unordered_set>
#include <vector>

#include "commands.hpp"
#include "folders.hpp"
#include "load.hpp"
#include "verdict.hpp"

namespace cli {
namespace {

class bulk_verifier {
 public:
  explicit bulk_verifier(const verify_arguments& args)
      : args_(&args), key_(load_public_key(args.key, args.scheme)) {}

  void verify_path(const std::string& path) {
    try {
      const std::vector<std::string> found = is_folder(path) ? files_in(path) : std::vector{path};
      if (found.empty()) throw failure(path + ": there is no file in this folder");
      for (const std::string& name : found) verify_once(file_meant_by(name));
    } catch (const failure& error) {
      report(path, error.what(), unreadable_);
    }
  }

  [[nodiscard]] exit_status finish() const {
    if (invalid_ + unreadable_ == 0) return exit_status::done;
    complain(std::to_string(invalid_ + unreadable_) + " of " +
             std::to_string(valid_ + invalid_ + unreadable_) + " files are not valid");
    return invalid_ != 0 ? exit_status::invalid_signature : exit_status::bad_input;
  }

 private:
  /// FILE.sig stands for FILE, so that a signature whose file is gone is noticed. The exception is
  /// a file of that name which is signed itself.
  static std::string file_meant_by(const std::string& name) {
    const bool is_signature = name.ends_with(".sig") && !name_is_taken(name + ".sig");
    return is_signature ? file_signed_by(name) : name;
  }

  void verify_once(const std::string& file) {
    if (!seen_.insert(file).second) return;
    const std::string signature = file + ".sig";
    const auto info = status_of(file);
    const auto beside = status_of(signature);
    // A pipe is never opened, since that could wait for ever.
    if (info && !info->is_regular) {
      report(file, file + ": it is not a regular file", invalid_);
    } else if (beside ? !beside->is_regular : info && errno == ENOENT) {
      report(file, "there is no signature " + signature, invalid_);
    } else {
      try {
        const auto why_not = why_invalid(key_, file, signature, *args_);
        report(file, why_not, why_not ? invalid_ : valid_);
      } catch (const failure& error) {
        report(file, error.what(), unreadable_);
      }
    }
  }

  void report(const std::string& file, const std::optional<std::string>& why_not,
              std::size_t& count) const {
    ++count;
    if (args_->json) {
      print_verdict(file, why_not);
    } else {
      print(file + (why_not ? ": INVALID: " + *why_not : ": valid"));
    }
  }

  const verify_arguments* args_;
  hbs::public_key key_;
  std::unordered_set<std::string> seen_;
  std::size_t valid_ = 0;
  std::size_t invalid_ = 0;
  std::size_t unreadable_ = 0;
};

}  // namespace

exit_status verify_all(const verify_arguments& args) {
  for (const std::string& path : args.paths) {
    if (path == "-") throw failure("--all takes files and folders, and not standard input");
  }
  if (args.external && is_stream(*args.external))
    throw failure("with --all, --aad is read for each file, and so cannot be a stream");
  bulk_verifier all(args);
  for (const std::string& path : args.paths) all.verify_path(path);
  return all.finish();
}

}  // namespace cli
