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

namespace hbs::inline HBS_ISA::os {

/// How a descriptor opens its file. Only the modes for streams wait for the other end of a pipe.
enum class open_mode : std::uint8_t {
  read,
  update,
  update_unless_link,
  read_stream,
  append_stream,
  read_and_append,
};

/// Who may use a new file.
enum class audience : std::uint8_t { owner, anyone };

/// Equal for all the names of one file.
struct file_identity {
  std::uint64_t device;
  std::uint64_t number;

  friend auto operator<=>(const file_identity&, const file_identity&) = default;
};

struct file_status {
  file_identity identity;
  std::uint64_t size;
  std::uint64_t names;
  std::uint64_t written;  ///< The time of the last write, in the system's own units.
  bool is_regular;
  bool is_folder;
  bool is_pipe;
  bool is_disk;  ///< A block device.
  bool has_holes;
  bool is_ours;
  bool is_open_to_others;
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
