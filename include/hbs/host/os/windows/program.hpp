// Other programs are not started on Windows.
#pragma once

#include <cerrno>
#include <chrono>
#include <filesystem>

#include "hbs/host/os/system_types.hpp"

namespace hbs::inline HBS_ISA::detail {

inline std::optional<program_outcome> run_program(const std::filesystem::path& /*program*/,
                                                  const char* /*argument*/,
                                                  std::string_view /*input*/, std::size_t /*most*/,
                                                  std::chrono::seconds /*patience*/) {
  errno = ENOSYS;
  return std::nullopt;
}

}  // namespace hbs::inline HBS_ISA::detail
