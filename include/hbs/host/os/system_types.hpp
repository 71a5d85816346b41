// The types that the code for every operating system shares; see system.hpp.
#pragma once

#include <cerrno>
#include <compare>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "hbs/base/attributes.hpp"

/// The file calls that key files are built on, for a program that must treat its own files as
/// carefully. They are alike on Linux and Windows, and a call that fails leaves its reason in
/// `errno`.
namespace hbs::inline HBS_ISA::os {

/// Says how a `descriptor` opens its file. No mode creates a file. Only the two modes for streams
/// wait for the other end of a pipe.
enum class open_mode : std::uint8_t {
  read,                ///< For reading.
  update,              ///< For reading and writing.
  update_unless_link,  ///< For reading and writing, without following a link at the path's end.
  read_stream,         ///< For reading from a file, a pipe or a device.
  append_stream,       ///< For writing to a pipe or a device. On Linux, it appends to a file.
  read_and_append,     ///< For reading, and for writing at the end.
};

/// Says who may use a new file.
enum class audience : std::uint8_t {
  owner,  ///< Only its owner. On Linux, the mode is 0600.
  anyone  ///< Whoever the system's defaults allow. On Linux, the mode is 0666 less the umask.
};

/// Identifies a file. It is equal for all the names of one file.
struct file_identity {
  std::uint64_t device;  ///< The device or volume that holds the file.
  std::uint64_t number;  ///< The file's number there, such as its inode.

  /// Compares the devices, and then the numbers.
  friend auto operator<=>(const file_identity&, const file_identity&) = default;
};

/// What the system says about a file.
struct file_status {
  file_identity identity;  ///< Which file it is.
  std::uint64_t size;      ///< Its size in bytes.
  std::uint64_t names;     ///< How many hard links it has.
  std::uint64_t written;   ///< The time of the last write, in the system's own units.
  bool is_regular;         ///< Whether it is a regular file.
  bool is_folder;          ///< Whether it is a folder.
  bool is_pipe;            ///< Whether it is a pipe.
  bool is_disk;            ///< Whether it is a block device. Never on Windows.
  bool has_holes;          ///< Whether it has less disk space than its size. Never on Windows.
  bool is_ours;            ///< Whether the user of this process owns it.
  bool is_open_to_others;  ///< Whether its permissions let anyone but its owner use it.
};

}  // namespace hbs::inline HBS_ISA::os

namespace hbs::inline HBS_ISA::detail {

using namespace os;

enum class lock_kind : std::uint8_t { shared, exclusive, exclusive_or_fail };

enum class storage_kind : std::uint8_t { disk, network, memory, overlay, unknown };

struct file_system {
  std::string_view name;
  storage_kind kind;
};

struct program_outcome {
  std::string output;
  bool succeeded;
};

/// Repeats `move(done)`, which returns a count or is negative, until `size` bytes have moved or it
/// moves none.
template <class Move>
std::optional<std::size_t> transfer(std::size_t size, const Move& move) {
  std::size_t done = 0;
  while (done < size) {
    const std::ptrdiff_t moved = move(done);
    if (moved < 0 && errno == EINTR) continue;
    if (moved < 0) return std::nullopt;
    if (moved == 0) break;
    done += static_cast<std::size_t>(moved);
  }
  return done;
}

}  // namespace hbs::inline HBS_ISA::detail
