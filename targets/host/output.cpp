#include "output.hpp"

#include <filesystem>
#include <utility>

#include "console.hpp"
#include "hbs/encoding/write_key.hpp"
#include "hbs/host/file_kind.hpp"
#include "hbs/host/key_file.hpp"
#include "input.hpp"

namespace cli {
namespace {

using hbs::detail::audience;
using hbs::detail::open_mode;

void spare(hbs::detail::file_kind kind, const std::string& shown) {
  if (kind.role != hbs::detail::file_role::other)
    throw failure("will not overwrite " + shown + ": it is " + to_string(kind));
}

/// Says what file a standard stream leads to. That is often a log, so a long one is judged by its
/// start, and one that is unreadable or only quotes a key in PEM counts as `other`.
hbs::detail::file_kind kind_behind(const descriptor& stream) {
  const std::filesystem::path path = as_path(path_of(stream));
  const auto kind = hbs::detail::kind_of_file(path, std::size_t{1} << 16U);
  if (!kind) return {};
  constexpr hbs::bytes<8> pem_start{'-', '-', '-', '-', '-', 'B', 'E', 'G'};
  const bool only_quotes = kind->format == hbs::detail::private_format::pem &&
                           !starts_with(descriptor(path, open_mode::read), pem_start);
  return only_quotes ? hbs::detail::file_kind{} : *kind;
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

bool check_standard_streams() {
  if (kind_behind(standard_stream(standard::error)).role != hbs::detail::file_role::other)
    return false;
  spare(kind_behind(standard_stream(standard::output)), "standard output");
  return true;
}

output_file::output_file(std::string path, std::size_t size) : path_(std::move(path)) {
  if (is_stream(path_)) {
    stream_ = path_ == "-" ? standard_stream(standard::output)
                           : descriptor(as_path(path_), open_mode::append_stream);
    if (!stream_ || !accepts_writes(stream_)) throw failure(cannot("write", path_));
    if (const auto kind = hbs::detail::kind_of_file(as_path(path_of(stream_)))) spare(*kind, path_);
    return;
  }
  std::filesystem::path target = as_path(path_);
  if (const auto existing = status_of(path_)) {
    if (existing->is_folder) throw failure("cannot write " + path_ + ": it is a directory");
    spare(value_of(hbs::detail::kind_of_file(target)), path_);
    target = hbs::detail::real_path(target);
    if (target.empty() || !descriptor(target, open_mode::update) || !may_replace(target))
      throw failure(cannot("write", path_));
  }
  whole_.emplace(value_of(hbs::detail::new_file::beside(target, audience::anyone)));
  if (!whole_->file().allocate(size)) throw failure(cannot("write", path_));
}

bool output_file::is_terminal() const { return stream_ && cli::is_terminal(stream_); }

void output_file::check_free_of_warnings() const {
  if (!has_warned()) return;
  const auto own = stream_.status();
  const auto errors = standard_stream(standard::error).status();
  if (own && errors && own->is_regular && own->identity == errors->identity)
    throw failure(
        "standard error leads to the same file as the output, and a warning has spoiled it");
}

void output_file::write(hbs::byte_view contents, hbs::detail::new_file::durability how) {
  check_free_of_warnings();
  if (whole_) {
    check(whole_->write(contents));
    check(whole_->replace(how));
  } else if (!stream_.write(contents)) {
    throw failure(cannot("write", path_));
  }
}

new_key_files::new_key_files(const std::string& key)
    : key_(key), public_file_(claim_public_file(key)) {}

void new_key_files::name_witness(hbs::key_options options) const {
  options.on_warning = nullptr;
  const auto opened = hbs::key_file::open(as_path(key_), options, hbs::key_file::access::read_only);
  if (opened && options.use_witness)
    print("the witness of " + key_ + " is " + opened->store.witness_path().string());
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
