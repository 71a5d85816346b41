// What a key file and its witness share: a header block, and two copies of a range.
#pragma once

#include <cerrno>
#include <filesystem>
#include <system_error>

#include "hbs/host/error.hpp"
#include "hbs/host/os/new_file.hpp"
#include "hbs/store/mirrored_range.hpp"

namespace hbs::inline HBS_ISA::detail {

using header_block = bytes<block_size>;
inline constexpr std::size_t state_file_size = 3 * block_size;
/// A key of format 2 has a fourth block, which is a spare copy of its header.
inline constexpr std::uint32_t spare_header_at = state_file_size;
inline constexpr std::size_t long_key_file_size = 4 * block_size;

inline constexpr bytes<8> witness_magic{0x89, 'H', 'B', 'W', '\r', '\n', 0x1A, '\n'};

/// The end of block 0.
struct part_record {
  std::uint64_t part;  ///< Tells apart the files of a key that was split. Zero from keygen.
  index_range first;   ///< The range that the file was made with.
};

inline part_record part_in(const header_block& header) {
  part_record part{};
  reader in(byte_view(header).last(record_size<part_record>));
  read_record(in, part);
  return part;
}

inline void set_part(header_block& header, const part_record& part) {
  writer out(byte_span(header).last(record_size<part_record>));
  write_record(out, part);
}

/// Blocks 1 and 2, as a device for store/mirrored_range.hpp.
class range_blocks {
 public:
  explicit range_blocks(descriptor file) : blocks_(std::move(file)) {}

  [[nodiscard]] const descriptor& file() const { return blocks_.file(); }
  [[nodiscard]] uncached_file& uncached() { return blocks_; }
  /// The errno of the last read that failed, or zero.
  [[nodiscard]] int read_error() const { return read_error_; }

  bool read(unsigned copy, block& out) {
    const bool whole = blocks_.read(out.data, offset(copy));
    if (!whole && errno != 0) read_error_ = errno;
    return whole;
  }

  bool write(unsigned copy, const block& in) { return blocks_.write(in.data, offset(copy)); }
  [[nodiscard]] bool sync() const { return file().sync_data(); }

 private:
  static std::uint32_t offset(unsigned copy) { return (1 + copy) * std::uint32_t{block_size}; }

  uncached_file blocks_;
  int read_error_ = 0;
};

/// A key file or a witness. The caller must hold the file's lock around `read`, and from `settle`
/// to `write`.
class state_file {
 public:
  /// Makes the file appear, with `range` in both copies.
  static host_error publish(new_file& to, const header_block& header, const range_codec& codec,
                            index_range range, bool with_spare_header = false) {
    secret<bytes<long_key_file_size>> image(std::in_place);
    const byte_span whole(*image);
    copy(header, whole);
    codec.write(range, whole.subspan(block_size));
    codec.write(range, whole.subspan(2 * block_size));
    copy(header, whole.subspan(spare_header_at));
    const host_error failed = to.write(with_spare_header ? whole : whole.first(state_file_size));
    return failed ? failed : to.publish();
  }

  state_file(std::filesystem::path path, descriptor file, range_codec codec, part_record part)
      : path_(std::move(path)),
        place_(absolute_path(path_)),
        blocks_(std::move(file)),
        codec_(std::move(codec)),
        part_(part) {}

  [[nodiscard]] const std::filesystem::path& path() const { return path_; }
  [[nodiscard]] const descriptor& file() const { return blocks_.file(); }
  [[nodiscard]] uncached_file& uncached() { return blocks_.uncached(); }
  [[nodiscard]] const part_record& part() const { return part_; }

  /// A lock is on the file that was opened. If its name now leads elsewhere, others lock that.
  [[nodiscard]] bool still_in_place() const {
    const auto opened = file().status();
    const auto named = status_of(place_);
    return opened && named && opened->identity == named->identity;
  }

  host_result<mirror_reading> read() { return explained(read_mirror(blocks_, codec_)); }

  host_result<mirror_reading> settle() {
    auto reading = explained(settle_mirror(blocks_, codec_));
    if (!reading || reading->range != part_.first) return reading;
    // Its maker may have died between naming the file and syncing that name.
    const std::filesystem::path real = real_path(place_);
    if (!real.empty() && sync_folder(real.parent_path())) return reading;
    return system_error("sync the folder of", path_, status::store_failed);
  }

  host_error write(const mirror_reading& before, const index_range& smaller) {
    if (write_mirror(blocks_, codec_, before, smaller) == status::ok) return {};
    return system_error("store the state in", path_, status::store_failed);
  }

 private:
  /// Tells a read error from damage, since only damage is a reason to turn to a backup.
  [[nodiscard]] host_result<mirror_reading> explained(const result<mirror_reading>& reading) const {
    if (reading) return *reading;
    if (reading.error() == status::store_failed) {
      return system_error("store the state in", path_, status::store_failed);
    }
    errno = blocks_.read_error();
    return errno != 0 ? system_error("read the state in", path_, status::store_failed)
                      : error_in(path_, status::key_damaged);
  }

  std::filesystem::path path_;
  std::filesystem::path place_;
  range_blocks blocks_;
  range_codec codec_;
  part_record part_;
};

}  // namespace hbs::inline HBS_ISA::detail
