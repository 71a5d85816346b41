// A witness in a file, as in docs/reference/formats.md.
#pragma once

#include <cerrno>
#include <optional>
#include <vector>

#include "hbs/encoding/fingerprint.hpp"
#include "hbs/host/file_system.hpp"
#include "hbs/host/os/file_lock.hpp"
#include "hbs/host/witness/witness.hpp"

namespace hbs::inline HBS_ISA {
namespace detail {

/// The start of a witness's block 0.
struct witness_record {
  bytes<8> magic = witness_magic;
  std::uint32_t version = key_format_version;
  bytes<max_node_size> identity{};  ///< I, or PUB_SEED.
  parameters params;
  bytes<32> fingerprint{};  ///< Of the public key. Zeros, in a witness that does not name its key.

  [[nodiscard]] bool names_its_key() const { return fingerprint != bytes<32>{}; }
  [[nodiscard]] byte_view key_id() const {
    return byte_view(identity).first(is_lms(params.scheme)
                                         ? lms_id_size
                                         : lesser<std::size_t>(params.trees[0].n, max_node_size));
  }
};

/// Restates an error of a state_file as that of the witness in `path`.
inline host_error witness_error(const std::filesystem::path& path, const host_error& error) {
  if (!error) return error;
  if (error.code != status::key_damaged)
    return {status::witness_failed, "witness: " + error.message};
  return {status::witness_failed,
          "the witness " + path.string() +
              " is damaged. If this is surely the newest copy of the key, delete the witness. "
              "Otherwise never sign with it again, and go on from a backup part"};
}

/// A witness's file, open and locked.
struct witness_file final : held_witness {
  /// Returns null if there is no such file. It does not check which key the file belongs to.
  static host_result<std::unique_ptr<witness_file>> hold(const std::filesystem::path& path,
                                                         witness_use use,
                                                         const key_options& options) {
    const bool commits = use == witness_use::commit;
    descriptor file(path, commits ? open_mode::update : open_mode::read);
    if (!file) {
      const host_error failed = system_error("open the witness", path, status::witness_failed);
      if (errno != ENOENT || name_is_taken(path)) return failed;
      return std::unique_ptr<witness_file>();
    }
    if (host_error remote = commits ? refuse_network(file, path, options) : host_error{})
      return remote;
    header_block header{};
    if (!file.read(header, 0))
      return system_error("read the witness", path, status::witness_failed);
    file_lock lock(file, commits ? lock_kind::exclusive : lock_kind::shared);
    if (!lock) return system_error("lock the witness", path, status::witness_failed);
    // The copies' tags cover the header, so it is believed once one of them has been read.
    auto held = std::make_unique<witness_file>(
        state_file(path, std::move(file), range_codec(header), part_in(header)), std::move(lock));
    if (host_error failed = held->read(header, commits)) return failed;
    return held;
  }

  witness_file(state_file opened, file_lock taken)
      : state(std::move(opened)), lock(std::move(taken)) {}

  host_error store(index_range smaller) override {
    return witness_error(state.path(), state.write(reading, smaller));
  }

  void warn_of_storage(const key_options& options) const override {
    warn_of_file_system(state.file(), allows.folder, options);
  }

  /// The error for a witness that turns out to be that of `whose`.
  [[nodiscard]] host_error mismatch(const std::string& whose) const {
    return {status::witness_mismatch,
            "the witness " + state.path().string() + " is that of " + whose +
                (reading.range == state.part().first ? ". It has seen no signature" : "") +
                ". If that key was made by mistake and has never signed, delete it and this "
                "witness, and try again"};
  }

  state_file state;
  file_lock lock;
  mirror_reading reading{};
  witness_record record{};

 private:
  host_error read(const header_block& header, bool commits) {
    const std::filesystem::path& path = state.path();
    if (!state.still_in_place())
      return {status::witness_failed, "the witness " + path.string() + " was replaced just now"};
    const auto found = commits ? state.settle() : state.read();
    if (!found) return witness_error(path, found.error());
    reading = *found;
    reader in{byte_view(header)};
    read_record(in, record);
    allows = {reading.range, path, path.parent_path()};
    damaged = reading.damaged;
    names_its_key = record.names_its_key();
    if (record.magic == witness_magic && record.version == key_format_version) return {};
    return {status::witness_mismatch, path.string() + " is not a witness of a known version"};
  }
};

}  // namespace detail

/// What `read_witness` found in a witness's file.
struct witness_contents {
  parameters params;  ///< The key's parameter set.
  /// The key's identifier: `I` for LMS and HSS, or `PUB_SEED` for XMSS and XMSS^MT.
  std::vector<std::uint8_t> key_id;
  /// The fingerprint of the public key, if the witness records it.
  std::optional<bytes<32>> fingerprint;
  /// The part number of its key file. It is zero, unless that file came from a split or its witness
  /// was moved.
  std::uint64_t part;
  index_range first_range;  ///< The range that the witness was made with.
  index_range range;        ///< The indexes that the witness still allows.
};

/// Reads a witness's file, and changes nothing. It gives `status::witness_failed` if the file is
/// missing, unreadable or damaged, and `status::witness_mismatch` if it is not a witness of a known
/// version.
inline host_result<witness_contents> read_witness(const std::filesystem::path& path) {
  const auto held = detail::witness_file::hold(path, detail::witness_use::look, {});
  if (!held) return held.error();
  if (!*held) return host_error{status::witness_failed, "there is no witness " + path.string()};
  const detail::witness_file& file = **held;
  const byte_view id = file.record.key_id();
  return witness_contents{
      file.record.params,
      {id.begin(), id.end()},
      file.names_its_key ? std::optional(file.record.fingerprint) : std::nullopt,
      file.state.part().part,
      file.state.part().first,
      file.reading.range};
}

}  // namespace hbs::inline HBS_ISA
