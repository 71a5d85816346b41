#include "output.hpp"

#include <filesystem>
#include <utility>

#include "console.hpp"
#include "hbs/encoding/read_key.hpp"
#include "hbs/encoding/write_key.hpp"
#include "hbs/host/cache_file.hpp"
#include "hbs/host/partial_key.hpp"
#include "input.hpp"

namespace cli {
namespace {

using hbs::detail::audience;
using hbs::detail::open_mode;

void spare_keys(const std::string& real, const std::string& shown) {
  const auto info = status_of(real);
  if (!info || !info->is_regular) return;
  const descriptor file(as_path(real), open_mode::read);
  if (hbs::detail::is_key_file(file) || starts_with(file, hbs::detail::partial_magic))
    throw failure("will not overwrite " + shown + ": it is a private key");
  if (info->size <= hbs::max_file_size && file &&
      hbs::find_public_key(small_file(real).contents()).error() == hbs::status::private_key_given) {
    throw failure("will not overwrite " + shown + ": it is another tool's private key");
  }
  if (starts_with(file, hbs::detail::witness_magic))
    throw failure("will not overwrite " + shown + ": it is a key's witness");
  if (has_cache_magic(file)) throw failure("will not overwrite " + shown + ": it is a key's cache");
}

hbs::detail::new_file claim_public_file(const std::string& key) {
  if (key == "-") throw failure(key_must_be_a_file);
  for (const std::string& path : {key, key + ".pub"}) {
    if (name_is_taken(path)) {
      throw failure(path + " already exists, and hbs never overwrites a key");
    }
  }
  static_cast<void>(value_of(hbs::detail::new_file::beside(as_path(key), audience::owner)));
  return value_of(hbs::detail::new_file::beside(as_path(key + ".pub"), audience::anyone));
}

}  // namespace

output_file::output_file(std::string path, std::size_t size) : path_(std::move(path)) {
  if (is_stream(path_)) {
    stream_ = path_ == "-" ? standard_stream(standard::output)
                           : descriptor(as_path(path_), open_mode::append_stream);
    if (!stream_ || !accepts_writes(stream_)) throw failure(cannot("write", path_));
    spare_keys(path_of(stream_), path_);
    return;
  }
  std::filesystem::path target = as_path(path_);
  if (const auto existing = status_of(path_)) {
    if (existing->is_folder) throw failure("cannot write " + path_ + ": it is a directory");
    spare_keys(path_, path_);
    target = hbs::detail::real_path(target);
    if (target.empty() || !descriptor(target, open_mode::update) || !may_replace(target))
      throw failure(cannot("write", path_));
  }
  whole_.emplace(value_of(hbs::detail::new_file::beside(target, audience::anyone)));
  if (!whole_->file().allocate(size)) throw failure(cannot("write", path_));
}

bool output_file::is_terminal() const { return stream_ && cli::is_terminal(stream_); }

void output_file::write(hbs::byte_view contents, hbs::detail::new_file::durability how) {
  if (whole_) {
    check(whole_->write(contents));
    check(whole_->replace(how));
  } else if (!stream_.write(contents)) {
    throw failure(cannot("write", path_));
  }
}

new_key_files::new_key_files(const std::string& key) : public_file_(claim_public_file(key)) {}

void new_key_files::write_public_key(const hbs::public_key& key) {
  const auto format =
      key.scheme() == hbs::family::lms ? hbs::key_format::raw : hbs::key_format::pem;
  hbs::host_error failed = public_file_.write(hbs::write_public_key(key, format)->view());
  if (!failed) failed = public_file_.publish();
  if (failed)
    throw failure(failed.message + "; the key is whole, and `hbs pubkey` can write this again");
}

}  // namespace cli
