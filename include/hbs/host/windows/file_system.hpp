// Which file system a file is on, on Windows.
#pragma once

#include <array>
#include <string_view>

#include "hbs/host/windows/names.hpp"

namespace hbs::inline HBS_ISA::detail {

inline file_system file_system_of(const descriptor& file) {
  if (final_path(file).native().starts_with(LR"(\\?\UNC\)"))
    return {"a share", storage_kind::network};
  std::array<wchar_t, MAX_PATH + 1> name{};
  ::GetVolumeInformationByHandleW(file.get(), nullptr, 0, nullptr, nullptr, nullptr, name.data(),
                                  MAX_PATH);
  const std::wstring_view found = name.data();
  if (found == L"NTFS") return {"NTFS", storage_kind::disk};
  if (found == L"ReFS") return {"ReFS", storage_kind::disk};
  return {"", storage_kind::unknown};
}

}  // namespace hbs::inline HBS_ISA::detail
