#include <algorithm>
#include <string>
#include <utility>
#include <vector>

#include "audit_report.hpp"
#include "commands.hpp"
#include "container_check.hpp"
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

/// Returns the path itself; or for a folder, every *.sig and every container in it.
std::vector<std::string> signatures_at(const std::string& path) {
  if (!is_folder(path)) return {path};
  std::vector<std::string> found = files_in(path);
  std::erase_if(found, [](const std::string& name) {
    return is_stream(name) || (!name.ends_with(".sig") && !looks_like_container(name));
  });
  return found;
}

/// The name of a container, less its last extension; or nothing if it has none.
std::string file_beside(const std::string& path) {
  const std::size_t extension = as_path(path).extension().string().size();
  if (extension == 0) return {};
  const std::string file = path.substr(0, path.size() - extension);
  return file == "-" ? "./-" : file;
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
      const std::size_t before = examined_;
      for (const std::string& path : signatures_at(given)) {
        if (path == given || path.ends_with(".sig")) {
          ++examined_;
          unless_unreadable(path, [&] { examine(path); });
        } else {
          examine_stray(path);
        }
      }
      if (examined_ == before)
        throw failure(given +
                      ": there is no file named *.sig in this folder, and no container that this "
                      "key has signed");
    });
  }

  [[nodiscard]] exit_status finish() const { return report_.finish(all_, logs_); }

 private:
  struct problem {
    audit_problem kind;
    std::string reason;
  };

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
    const whole_file contents(path, whole_file::or_container);
    const loaded_signature signature(contents);
    for (const hbs::byte_view one : signature.containers) examine_container(path, one, true);
    if (!signature.containers.empty()) return;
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

  /// A container that merely lies in a folder may be another key's, and then is no finding.
  void examine_stray(const std::string& path) {
    try {
      const whole_file contents(path, whole_file::or_container);
      const loaded_signature found(contents);
      for (const hbs::byte_view one : found.containers) examine_container(path, one, false);
    } catch (const failure& error) {
      warn(std::string(error.what()) + "; it is left out");
    }
  }

  /// As with a raw signature, what fails still counts, unverified. A stray container counts only
  /// while it may be this key's.
  void examine_container(const std::string& path, hbs::byte_view container, bool is_named) {
    const std::vector<hbs::byte_view> signatures = signatures_like_ours(container);
    if (!is_named && signatures.empty()) return;
    std::optional<problem> why_not = add_if_valid(path, container);
    examined_ += why_not ? 0U : 1U;
    if (!why_not) return;
    const bool lacks_content = why_not->kind == audit_problem::unverified;
    bool is_ours = is_named;
    bool may_be_ours = is_named;
    for (const hbs::byte_view held : signatures) {
      const hbs::byte_view signature = in_framing_of(key_, held);
      const std::optional<bool> holds = holds_by_itself(container, held);
      is_ours = is_ours || holds == true;
      may_be_ours = may_be_ours || holds != false;
      if (!is_named && !holds.value_or(lacks_content)) continue;
      static_cast<void>(all_.add(path, signature, holds == true));
      if (lacks_content && has_logs_ && logs_.files_at(index_of(signature)).empty())
        why_not->reason += ", and no log has its index";
    }
    if (signatures.empty() && lacks_content)
      why_not = {audit_problem::invalid, "it has no signature of this key's set"};
    if (!may_be_ours) {
      warn(path + " has a signature that is not this key's, or that is damaged; it is left out");
      return;
    }
    ++examined_;
    report_.add(path, is_ours ? why_not->kind : audit_problem::unverified, why_not->reason);
  }

  [[nodiscard]] std::vector<hbs::byte_view> signatures_like_ours(hbs::byte_view container) const {
    std::vector<hbs::byte_view> found;
    const auto outline = hbs::outline_of(container);
    for (std::size_t i = 0; outline && i < outline->signature_count; ++i) {
      if (all_.index_of(in_framing_of(key_, outline->signatures.at(i))))
        found.push_back(outline->signatures.at(i));
    }
    return found;
  }

  /// Whether the key made a signature, unless that cannot be told without detached content.
  [[nodiscard]] std::optional<bool> holds_by_itself(hbs::byte_view container,
                                                    hbs::byte_view signature) const {
    const hbs::byte_view raw = in_framing_of(key_, signature);
    hbs::verifier<hbs::any_scheme> check(key_.scheme(), key_.raw(), raw);
    if (!hbs::read_signed_bytes(container, signature,
                                [&](hbs::byte_view piece) { check.update(piece); }))
      return std::nullopt;
    return check.finish() == hbs::verdict::valid;
  }

  /// A detached container is checked against the file beside it, and so is any FILE.sig.
  std::optional<problem> add_if_valid(const std::string& path, hbs::byte_view container) {
    const auto outline = hbs::outline_of(container);
    std::optional<input_file> beside;
    const std::string file = file_beside(path);
    const auto info = file.empty() ? std::nullopt : status_of(file);
    const bool has_file = info && info->is_regular;
    const bool signs_a_file = outline && outline->format != hbs::container_format::x509;
    const bool is_detached = signs_a_file && !outline->content_size;
    if (is_detached && !has_file) {
      return problem{audit_problem::unverified,
                     "its content is detached, and " + (file.empty() ? "its name does not say where"
                                                                     : "there is no file " + file)};
    }
    if (is_detached || (signs_a_file && has_file && path.ends_with(".sig"))) {
      try {
        beside.emplace(file);
      } catch (const failure& error) {
        return problem{audit_problem::unverified, error.what()};
      }
    }
    const container_check check(key_, container, beside ? &*beside : nullptr, std::nullopt,
                                has_logs_);
    if (check.why_not()) return problem{audit_problem::invalid, *check.why_not()};
    static_cast<void>(all_.add(path, check.signature(), true));
    report_.add_verified();
    if (has_logs_)
      compare_with_logs(path, index_of(check.signature()), {hbs::verdict::valid, check.sha256()});
    return std::nullopt;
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
  std::size_t examined_ = 0;
};

}  // namespace

exit_status audit(const audit_arguments& args) {
  auditor run(args);
  for (const std::string& given : args.files) run.examine_all_at(given);
  return run.finish();
}

}  // namespace cli
