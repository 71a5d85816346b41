// Which file system a file is on, on Windows.
#pragma once

#include <string_view>

#include "hbs/host/os/windows/paths.hpp"

namespace hbs::inline HBS_ISA::detail {

inline file_system file_system_of(const descriptor& file) {
  const std::filesystem::path place = real_path(file);
  if (place.empty()) return {"or Windows will not say where it is", storage_kind::network};
  if (is_on_share(place)) return {"a share", storage_kind::network};
  std::array<wchar_t, MAX_PATH + 1> name{};
  ::GetVolumeInformationByHandleW(file.get(), nullptr, 0, nullptr, nullptr, nullptr, name.data(),
                                  MAX_PATH);
  // Not ReFS, on which two files can have one `file_identity`.
  if (std::wstring_view(name.data()) == L"NTFS") return {"NTFS", storage_kind::disk};
  return {"", storage_kind::unknown};
}

}  // namespace hbs::inline HBS_ISA::detail
