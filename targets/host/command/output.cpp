#include "output.hpp"

#include <filesystem>
#include <utility>

#include "console.hpp"
#include "content.hpp"
#include "input.hpp"

namespace cli {
namespace {

using hbs::os::audience;
using hbs::os::open_mode;

/// A log is known by its name, beside its key.
void spare_logs(const std::string& path, const std::string& shown) {
  std::filesystem::path real = hbs::os::real_path(as_path(path));
  if (real.extension() == ".log" && is_key_file(real.replace_extension().string()))
    throw failure("will not overwrite " + shown + ": it is a key's log");
}

hbs::os::new_file claim_public_file(const std::string& key) {
  if (key == "-") throw failure(key_must_be_a_file);
  for (const std::string& path : {key, key + ".pub"}) {
    if (name_is_taken(path)) {
      throw failure(path + " already exists, and hbs never overwrites a key");
    }
  }
  static_cast<void>(value_of(hbs::os::new_file::beside(as_path(key), audience::owner)));
  return value_of(hbs::os::new_file::beside(as_path(key + ".pub"), audience::anyone));
}

}  // namespace

bool leads_to_standard_output(const std::string& path) {
  const auto named = status_of(path);
  const auto output = standard_stream(standard::output).status();
  return path == "-" || (named && output && named->identity == output->identity);
}

bool shares_file_with_errors(const descriptor& stream) {
  const auto own = stream.status();
  const auto errors = standard_stream(standard::error).status();
  return own && errors && own->is_regular && own->identity == errors->identity;
}

output_file::output_file(std::string path, std::size_t size) : path_(std::move(path)) {
  if (is_stream(path_)) {
    stream_ = path_ == "-" ? standard_stream(standard::output)
                           : descriptor(as_path(path_), open_mode::append_stream);
    if (!stream_ || !accepts_writes(stream_)) throw failure(cannot("write", path_));
    spare_key_files(stream_, path_);
    spare_logs(path_of(stream_), path_);
    return;
  }
  std::filesystem::path target = as_path(path_);
  if (const auto existing = status_of(path_)) {
    if (existing->is_folder) throw failure("cannot write " + path_ + ": it is a directory");
    spare_key_files(path_);
    spare_logs(path_, path_);
    target = hbs::os::real_path(target);
    if (target.empty() || !descriptor(target, open_mode::update) || !may_replace(target))
      throw failure(cannot("write", path_));
  }
  whole_.emplace(value_of(hbs::os::new_file::beside(target, audience::anyone)));
  if (size != 0 && !whole_->file().allocate(size)) throw failure(cannot("write", path_));
}

bool output_file::is_terminal() const { return stream_ && cli::is_terminal(stream_); }

void output_file::check_free_of_warnings() const {
  if (has_warned() && shares_file_with_errors(stream_))
    throw failure(
        "standard error leads to the same file as the output, and a warning has spoiled it");
}

void output_file::write(hbs::byte_view contents, hbs::os::new_file::durability how) {
  check_free_of_warnings();
  if (whole_) {
    check(whole_->write(contents));
    check(whole_->replace(how));
  } else if (!stream_.write(contents)) {
    throw failure(cannot("write", path_));
  }
}

new_key_files::new_key_files(const std::string& key, const hbs::key_options& options)
    : key_(key), options_(options), public_file_(claim_public_file(key)) {
  if (options.require_witness && !options.use_witness)
    throw failure("--require-witness excludes --no-witness");
}

void new_key_files::name_witness() const {
  hbs::key_options options = options_;
  options.on_warning = nullptr;
  const auto opened =
      hbs::key_file::open_state(as_path(key_), options, hbs::key_file::access::read_only);
  if (opened && options.use_witness)
    print("the witness of " + key_ + " is " + opened->witness_path().string());
}

void new_key_files::write_public_key(const hbs::public_key& key) {
  const auto format =
      key.scheme() == hbs::family::lms ? hbs::key_format::raw : hbs::key_format::pem;
  hbs::host_error failed = public_file_.write(hbs::write_public_key(key, format)->view());
  if (!failed) failed = public_file_.publish();
  if (failed)
    throw failure(failed.message + "; the key is whole, and `hbs pubkey` can write this again");
}

}  // namespace cli
