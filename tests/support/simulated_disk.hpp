// A disk under the real host code. The linker sends its system calls here, with --wrap.
//
// Names are real files in a scratch folder. What key files, witnesses and logs hold, and what of
// that a power cut would leave, is kept in a model.
#pragma once

#include <array>
#include <compare>
#include <cstddef>
#include <cstdint>
#include <map>
#include <set>
#include <string>
#include <vector>

namespace test {

/// Each distinct content has a number, and zero is all zeros.
struct disk_block {
  unsigned durable = 0;
  unsigned written = 0;
  unsigned ghost = 0;  ///< What the page cache still shows after a failed sync, if anything.

  friend auto operator<=>(const disk_block&, const disk_block&) = default;
};

/// A file whose last block was never written has only three.
using file_image = std::array<disk_block, 4>;

struct log_image {
  std::string durable;
  std::string written;  ///< What the next sync would make durable. It has zeros for what was lost.
  std::string shown;    ///< What a reader sees.

  friend auto operator<=>(const log_image&, const log_image&) = default;
};

struct disk_state {
  std::set<std::string> folders{"keys"};
  std::map<std::string, file_image> files;
  std::map<std::string, log_image> logs;
  std::set<std::string> unsynced_names;

  /// Each unsynced block is old, new or torn, and each unsynced name is there or not, in every
  /// combination: so writes are also reordered.
  [[nodiscard]] std::vector<disk_state> after_power_cuts() const;
  /// One copy of a range or of a header is lost, in a file that had two good ones.
  [[nodiscard]] std::vector<disk_state> after_rot() const;

  friend auto operator<=>(const disk_state&, const disk_state&) = default;
};

enum class disk_fault : std::uint8_t {
  fails_undone,  ///< After a sync that fails so, the next one succeeds without the data.
  fails_torn,
  fails_done,
  kills,  ///< Neither this call nor any later one has an effect.
};

/// One call can tell these apart.
std::vector<disk_fault> faults_of(const std::string& step);

/// There is one, since system calls carry no context.
struct simulated_disk {
  static simulated_disk& get();

  /// Makes the folder hold this, and starts a new process with no fault planned.
  void load(const disk_state& state);
  [[nodiscard]] static disk_state save();
  [[nodiscard]] static std::string path(const std::string& name);
  /// Whether any block that was ever written has these bytes.
  [[nodiscard]] static bool ever_held(const std::vector<std::uint8_t>& bytes);

  std::vector<std::string> steps;  ///< Each call so far. A sync's name says what it is for.
  std::size_t fault_at = 0;        ///< Counts from one.
  disk_fault fault{};
  bool killed = false;
  std::string ignored_sync;     ///< This sync does nothing, as if it were not in the code.
  bool ignores_bypass = false;  ///< As if the code read through the page cache.
};

}  // namespace test
