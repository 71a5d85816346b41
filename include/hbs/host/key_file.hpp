// A private key and its range in one file: the state store of a host.
#pragma once

#include <fcntl.h>

#include <array>
#include <cerrno>
#include <cstdint>
#include <filesystem>
#include <system_error>
#include <utility>

#include "hbs/host/descriptor.hpp"
#include "hbs/host/error.hpp"
#include "hbs/host/mapping.hpp"
#include "hbs/host/new_file.hpp"
#include "hbs/sign/mirrored_range.hpp"

namespace hbs {
namespace detail {

/// Block 0 is the key, and is never written again. Blocks 1 and 2 are the copies of its range.
class key_blocks {
 public:
  explicit key_blocks(descriptor file) : file_(std::move(file)) {}

  [[nodiscard]] const descriptor& file() const { return file_; }

  /// After a failed sync the page cache can show data that the disk never got.
  void bypass_cache() { direct_ = set_direct(true); }

  bool read(unsigned copy, block& out) {
    if (!direct_) ::posix_fadvise(file_.get(), offset(copy), block_size, POSIX_FADV_DONTNEED);
    const bool whole = attempt([&] { return file_.read(out.data, offset(copy)) == block_size; });
    if (!whole && errno != 0) read_error_ = errno;
    return whole;
  }

  /// Why no copy is valid. A disk that cannot be read today is no reason to reach for a backup.
  [[nodiscard]] host_error explain_damage(const std::filesystem::path& path) const {
    errno = read_error_;
    return errno != 0 ? system_error("read the state in", path, status::store_failed)
                      : error_in(path, status::key_damaged);
  }

  bool write(unsigned copy, const block& in) {
    return attempt([&] { return file_.write(in.data, offset(copy)); });
  }

  [[nodiscard]] bool sync() const { return file_.sync_data(); }

 private:
  static ::off_t offset(unsigned copy) { return static_cast<::off_t>((1 + copy) * block_size); }

  [[nodiscard]] bool set_direct(bool on) const {
    return ::fcntl(file_.get(), F_SETFL, on ? O_DIRECT : 0) == 0;
  }

  /// Some file systems accept O_DIRECT, and then refuse every transfer.
  template <class Transfer>
  bool attempt(const Transfer& transfer) {
    errno = 0;
    if (transfer()) return true;
    if (!direct_ || errno != EINVAL || !set_direct(false)) return false;
    direct_ = false;
    ::posix_fadvise(file_.get(), 0, 0, POSIX_FADV_DONTNEED);
    return transfer();
  }

  descriptor file_;
  bool direct_ = false;
  int read_error_ = 0;
};

/// By its magic; or, in case that is damaged, by its size and version.
inline bool is_key_file(const descriptor& file) {
  const auto info = file.status();
  bytes<key_magic.size() + 4> start{};
  if (!info || !S_ISREG(info->st_mode) || !file.read(start, 0)) return false;
  return has_key_magic(start) ||
         (info->st_size == 3 * block_size &&
          load_be<std::uint32_t>(&start[key_magic.size()]) == key_format_version);
}

/// Opens nothing but a regular file: opening a pipe is not free of effects.
inline bool is_key_file(const std::filesystem::path& path) {
  const auto info = status_of(path);
  return info && S_ISREG(info->st_mode) && is_key_file(descriptor(path, O_RDONLY));
}

/// Reads block 0 into `stored`, and decodes it.
inline host_result<private_key> read_key_block(const descriptor& file,
                                               const std::filesystem::path& path,
                                               bytes<private_key_size>& stored) {
  if (!is_key_file(file)) return error_in(path, status::not_a_key);
  const auto size = file.read(stored, 0);
  if (!size) return system_error("read", path);
  result<private_key> key = read_private_key(byte_view(stored).first(*size));
  if (key) return *std::move(key);
  return error_in(path, key.error() == status::not_a_key ? status::key_damaged : key.error());
}

inline host_error write_key_file(new_file& to, const private_key& key, const index_range& range) {
  secret<bytes<3 * block_size>> image;
  *image = {};
  write_private_key(key, std::span(*image).first<private_key_size>());
  const range_codec codec(*image);
  codec.write(range, byte_span(*image).subspan(block_size));
  codec.write(range, byte_span(*image).subspan(2 * block_size));
  const host_error failed = to.write(*image);
  return failed ? failed : to.publish();
}

}  // namespace detail

struct opened_key;

/// The state_store in a key file. Any number of them, in any processes, may be open on one file:
/// each commit waits for the file's lock and reads the range again.
class key_file {
 public:
  enum class access : std::uint8_t { sign, read_only };

  /// Checks the key and its range. With `access::read_only` every commit fails.
  static host_result<opened_key> open(const std::filesystem::path& path,
                                      access mode = access::sign);

  result<index_range> commit(std::uint64_t count) {
    if (const status owned = owns(); owned != status::ok) return owned;
    const detail::file_lock lock(blocks_.file(), LOCK_EX);
    if (!lock) return fail(detail::system_error("lock", path_, status::store_failed));
    if (!still_in_place()) return fail(detail::error_in(path_, status::key_replaced));
    const auto before = detail::settle_mirror(blocks_, codec_);
    if (!before) return fail_with(before.error());
    if (before->range.size() != 0 &&
        (before->range.next < range_.next || before->range.end > range_.end)) {
      return fail_with(status::rolled_back);
    }
    range_ = before->range;
    if (range_.size() == 0) return status::exhausted;
    const index_range taken = range_.take(count);
    const status written = detail::write_mirror(blocks_, codec_, *before, range_);
    if (written != status::ok) return fail_with(written);
    if (before->damaged) ++repairs_;
    return taken;
  }

  status owns() const {
    if (fork_.forked()) return status::forked;
    return failure_ || !blocks_.file() ? status::signer_dead : status::ok;
  }

  [[nodiscard]] index_range range() const { return range_; }
  /// How many commits found one copy of the range damaged, and wrote it again from the other.
  [[nodiscard]] unsigned repairs() const { return repairs_; }
  /// Why a commit failed.
  [[nodiscard]] const host_error& failure() const { return failure_; }

 private:
  key_file(const std::filesystem::path& path, detail::descriptor file, byte_view stored_key)
      : path_(path), blocks_(std::move(file)), codec_(stored_key) {
    std::error_code ignored;
    place_ = std::filesystem::absolute(path, ignored);
    blocks_.bypass_cache();
  }

  /// The lock is on the file that was opened. If its name now leads elsewhere, others lock that.
  [[nodiscard]] bool still_in_place() const {
    const auto opened = blocks_.file().status();
    const auto named = detail::status_of(place_);
    return opened && named && detail::same_file(*opened, *named);
  }

  status fail(host_error error) {
    failure_ = std::move(error);
    return failure_.code;
  }

  status fail_with(status code) {
    if (code == status::key_damaged) return fail(blocks_.explain_damage(path_));
    return fail(code == status::store_failed
                    ? detail::system_error("store the state in", path_, code)
                    : detail::error_in(path_, code));
  }

  std::filesystem::path path_;
  std::filesystem::path place_;
  detail::key_blocks blocks_;
  detail::range_codec codec_;
  detail::fork_detector fork_;
  index_range range_;
  unsigned repairs_ = 0;
  host_error failure_;
};

/// The two halves of a key file, as a `signer` takes them.
struct opened_key {
  private_key key;
  key_file store;
  bool copy_damaged;  ///< One copy of the range is damaged. The next commit repairs it.
};

inline host_result<opened_key> key_file::open(const std::filesystem::path& path, access mode) {
  using namespace detail;
  descriptor file(path, (mode == access::sign ? O_RDWR : O_RDONLY) | O_NONBLOCK);
  if (!file) return system_error(mode == access::sign ? "open for signing" : "open", path);
  secret<bytes<private_key_size>> stored;
  host_result<private_key> key = read_key_block(file, path, *stored);
  if (!key) return key.error();

  key_file store(path, std::move(file), *stored);
  const auto reading = [&]() -> result<mirror_reading> {
    const file_lock lock(store.blocks_.file(), LOCK_SH);
    return lock ? read_mirror(store.blocks_, store.codec_) : status::io_failed;
  }();
  if (reading.error() == status::io_failed) return system_error("lock", path);
  if (!reading) return store.blocks_.explain_damage(path);
  if (reading->range.end > key->params().capacity()) return error_in(path, status::key_damaged);
  store.range_ = reading->range;
  return opened_key{std::move(*key), std::move(store), reading->damaged};
}

}  // namespace hbs
