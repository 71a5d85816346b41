#include <algorithm>
#include <string>
#include <utility>
#include <vector>

#include "audit_report.hpp"
#include "commands.hpp"
#include "folders.hpp"
#include "load.hpp"
#include "log_reader.hpp"
#include "rejection.hpp"

namespace cli {
namespace {

/// The verdict on a signature against its file.
struct checked_file {
  hbs::verdict answer;
  /// What a log may say was signed: the file's SHA-256, and that of a digest which stood in for it.
  std::vector<std::string> sha256;
};

/// Returns the path itself; or for a folder, every *.sig in it.
std::vector<std::string> signatures_at(const std::string& path) {
  if (!is_folder(path)) return {path};
  std::vector<std::string> found = files_in(path);
  std::erase_if(found,
                [](const std::string& name) { return !name.ends_with(".sig") || is_stream(name); });
  if (found.empty()) throw failure(path + ": there is no file named *.sig in this folder");
  return found;
}

class auditor {
 public:
  explicit auditor(const audit_arguments& args)
      : key_(load_public_key(args.key, args.scheme)),
        has_logs_(!args.logs.empty()),
        logs_(key_, args.logs),
        all_(key_),
        report_(args) {}

  void examine_all_at(const std::string& given) {
    unless_unreadable(given, [&] {
      for (const std::string& path : signatures_at(given))
        unless_unreadable(path, [&] { examine(path); });
    });
  }

  [[nodiscard]] exit_status finish() const { return report_.finish(all_, logs_); }

 private:
  /// Reports a failure of `work`, and goes on.
  void unless_unreadable(const std::string& path, hbs::function_ref<void()> work) {
    try {
      work();
    } catch (const failure& error) {
      report_.add(path, audit_problem::unreadable, error.what());
    }
  }

  /// A signature that fails against its file still counts, unverified: the file may have changed.
  void examine(const std::string& path) {
    const loaded_signature signature{small_file(path)};
    auto file = check_beside(path, signature.raw);
    const bool valid = file && file->answer == hbs::verdict::valid;
    if (const auto malformed = all_.add(path, signature.raw, valid)) {
      report_.add(path, audit_problem::invalid, explain(*malformed, key_, signature));
    } else if (!file) {
      const bool is_unlogged = has_logs_ && logs_.files_at(index_of(signature.raw)).empty();
      report_.add(path, audit_problem::unverified,
                  file.error() + (is_unlogged ? ", and no log has its index" : ""));
    } else if (!valid) {
      report_.add(path, audit_problem::invalid, explain(file->answer, key_, signature));
    } else {
      report_.add_verified();
      if (has_logs_) compare_with_logs(path, index_of(signature.raw), *file);
    }
  }

  /// Verifies a FILE.sig against FILE, or says why it cannot.
  [[nodiscard]] hbs::result<checked_file, std::string> check_beside(
      const std::string& path, hbs::byte_view signature) const {
    if (!path.ends_with(".sig"))
      return std::string("its name is not FILE.sig, so its file is unknown");
    const std::string file = file_signed_by(path);
    const auto info = status_of(file);
    if (!info || !info->is_regular) return "there is no file " + file;
    try {
      input_file message(file);
      file_meter meter;
      const hbs::verdict answer =
          verify_file(key_, message, signature, has_logs_ ? &meter : nullptr);
      checked_file found{answer, {meter.finish().sha256}};
      if (answer == hbs::verdict::invalid) try_digests(message, signature, found);
      return found;
    } catch (const failure& error) {
      return std::string(error.what());
    }
  }

  /// A signature does not say whether it was made with --prehash.
  void try_digests(input_file& message, hbs::byte_view signature, checked_file& found) const {
    for (const digest_kind kind : digest_kinds) {
      const digest value = digest_of(message, kind);
      if (hbs::verify(key_, value, signature) != hbs::verdict::valid) continue;
      found.answer = hbs::verdict::valid;
      found.sha256.push_back(sha256_of(value));
      return;
    }
  }

  /// The signature must have this key's form.
  [[nodiscard]] std::string index_of(hbs::byte_view signature) const {
    return to_string(all_.index_of(signature).value_or(hbs::signature_index{}));
  }

  void compare_with_logs(const std::string& path, const std::string& index,
                         const checked_file& file) {
    const auto logged = logs_.files_at(index);
    const auto is_this_file = [&](const logged_signatures::file& one) {
      return std::ranges::find(file.sha256, one.sha256) != file.sha256.end();
    };
    if (logged.empty()) {
      report_.add(path, audit_problem::not_logged,
                  "it is valid, but no log has its index " + index);
    } else if (std::ranges::none_of(logged, is_this_file)) {
      report_.add(path, audit_problem::logged_otherwise,
                  "it is valid, but the log has its index " + index + " for " +
                      logged.front().name + ", with the SHA-256 " + logged.front().sha256);
    }
  }

  hbs::public_key key_;
  bool has_logs_;
  logged_signatures logs_;
  hbs::reuse_audit all_;
  audit_report report_;
};

}  // namespace

exit_status audit(const audit_arguments& args) {
  auditor run(args);
  for (const std::string& given : args.files) run.examine_all_at(given);
  return run.finish();
}

}  // namespace cli
