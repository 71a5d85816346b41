// Whether a file system can be trusted with a key's state.
#pragma once

#include <filesystem>
#include <string>

#include "hbs/host/error.hpp"
#include "hbs/host/key_options.hpp"
#include "hbs/host/os/system.hpp"

namespace hbs::inline HBS_ISA::detail {

inline host_error refuse_network(const descriptor& file, const std::filesystem::path& path,
                                 const key_options& options) {
  const file_system found = file_system_of(file);
  if (found.kind != storage_kind::network || options.allow_network_fs) return {};
  return {status::network_file_system,
          path.string() + ": it is on a network file system (" + std::string(found.name) +
              "), where a lost lock or sync can reuse an index; use a local disk, or " +
              options.remedies.allow_network_fs};
}

/// Empty for one that can be trusted.
inline std::string doubt_about(const file_system& found) {
  const std::string name(found.name);
  switch (found.kind) {
    case storage_kind::disk: return {};
    case storage_kind::network:
      return "a network file system (" + name + "), where a lost lock or sync can reuse an index";
    case storage_kind::memory: return name + ", which a restart erases";
    case storage_kind::overlay:
      return name + ", where a new container can start again from old state";
    default: return "an unknown file system; make sure that it honours locks and syncs";
  }
}

inline void warn_of_file_system(const descriptor& file, const std::filesystem::path& path,
                                const key_options& options) {
  const std::string doubt = doubt_about(file_system_of(file));
  if (!doubt.empty()) warn(options, warning_kind::doubtful_file_system, path, "it is on " + doubt);
}

}  // namespace hbs::inline HBS_ISA::detail
