// An open file on Windows. linux/descriptor.hpp says what each member must do.
#pragma once

#include <cerrno>
#include <filesystem>
#include <optional>

#include "hbs/base/bytes.hpp"
#include "hbs/host/os/system_types.hpp"
#include "hbs/host/os/windows/access.hpp"

namespace hbs::inline HBS_ISA::detail {

/// Locks, and not sharing modes, keep signers apart: these would refuse, where a lock waits.
inline constexpr DWORD share_all = FILE_SHARE_READ | FILE_SHARE_WRITE | FILE_SHARE_DELETE;
inline constexpr DWORD read_and_write = GENERIC_READ | GENERIC_WRITE;

inline OVERLAPPED place_at(std::uint64_t offset) {
  OVERLAPPED place{};
  place.Offset = static_cast<DWORD>(offset);
  place.OffsetHigh = static_cast<DWORD>(offset >> 32U);
  return place;
}

}  // namespace hbs::inline HBS_ISA::detail

namespace hbs::inline HBS_ISA::os {

/// An open file. The members that both systems have are described in linux/descriptor.hpp.
class descriptor {
 public:
  using native = HANDLE;

  descriptor() = default;
  descriptor(const std::filesystem::path& path, open_mode mode)
      : descriptor(path, access_for(mode), OPEN_EXISTING,
                   mode == open_mode::update_unless_link ? FILE_FLAG_OPEN_REPARSE_POINT : 0) {
    if (handle_ != nullptr || errno != EACCES) return;
    const DWORD kind = ::GetFileAttributesW(path.c_str());
    if (kind != INVALID_FILE_ATTRIBUTES && (kind & FILE_ATTRIBUTE_DIRECTORY) != 0) errno = EISDIR;
  }

  descriptor(const std::filesystem::path& path, DWORD access, DWORD disposition, DWORD flags,
             SECURITY_ATTRIBUTES* security = nullptr)
      : descriptor(::CreateFileW(path.c_str(), access, detail::share_all, security, disposition,
                                 flags, nullptr),
                   access) {}

  static descriptor duplicate(native other) {
    HANDLE self = ::GetCurrentProcess();
    HANDLE made = INVALID_HANDLE_VALUE;
    if (!detail::succeeded(
            ::DuplicateHandle(self, other, self, &made, 0, FALSE, DUPLICATE_SAME_ACCESS)))
      return {};
    return {made, 0};
  }

  /// The same file and the same access, with other flags, and without its locks.
  [[nodiscard]] descriptor reopen(DWORD flags) const {
    return {::ReOpenFile(handle_, access_, detail::share_all, flags), access_};
  }

  descriptor(const descriptor&) = delete;
  descriptor& operator=(const descriptor&) = delete;
  descriptor(descriptor&& other) noexcept
      : handle_(std::exchange(other.handle_, nullptr)), access_(other.access_) {}
  descriptor& operator=(descriptor&& other) noexcept {
    std::swap(handle_, other.handle_);
    std::swap(access_, other.access_);
    return *this;
  }
  ~descriptor() {
    if (handle_ != nullptr) ::CloseHandle(handle_);
  }

  explicit operator bool() const { return handle_ != nullptr; }
  [[nodiscard]] native get() const { return handle_; }

  [[nodiscard]] std::optional<file_status> status() const {
    if (handle_ == nullptr) return std::nullopt;
    file_status found{};
    found.is_open_to_others = true;
    found.is_pipe = ::GetFileType(handle_) == FILE_TYPE_PIPE;
    if (::GetFileType(handle_) != FILE_TYPE_DISK) return found;
    BY_HANDLE_FILE_INFORMATION info{};
    if (!detail::succeeded(::GetFileInformationByHandle(handle_, &info))) return std::nullopt;
    const auto has = [&](DWORD attribute) { return (info.dwFileAttributes & attribute) != 0; };
    found.identity = {info.dwVolumeSerialNumber,
                      std::uint64_t{info.nFileIndexHigh} << 32U | info.nFileIndexLow};
    found.size = std::uint64_t{info.nFileSizeHigh} << 32U | info.nFileSizeLow;
    found.names = info.nNumberOfLinks;
    found.written = std::uint64_t{info.ftLastWriteTime.dwHighDateTime} << 32U |
                    info.ftLastWriteTime.dwLowDateTime;
    found.is_folder = has(FILE_ATTRIBUTE_DIRECTORY);
    found.is_regular = !found.is_folder;
    detail::read_access(handle_, found);
    return found;
  }

  [[nodiscard]] std::optional<std::size_t> read(byte_span out,
                                                std::optional<std::uint64_t> offset = {}) const {
    return move(out.size(), offset,
                [&](std::size_t done, DWORD size, DWORD* moved, OVERLAPPED* at) {
                  const BOOL outcome = ::ReadFile(handle_, &out[done], size, moved, at);
                  const DWORD error = outcome != FALSE ? 0 : ::GetLastError();
                  return error == ERROR_HANDLE_EOF || error == ERROR_BROKEN_PIPE ? TRUE : outcome;
                });
  }

  [[nodiscard]] bool write(byte_view in, std::optional<std::uint64_t> offset = {}) const {
    const auto some = [&](std::size_t done, DWORD size, DWORD* moved, OVERLAPPED* at) {
      return ::WriteFile(handle_, &in[done], size, moved, at);
    };
    return move(in.size(), offset, some) == in.size();
  }

  [[nodiscard]] bool allocate(std::size_t size) const {
    FILE_END_OF_FILE_INFO end{};
    end.EndOfFile.QuadPart = static_cast<LONGLONG>(size);
    return detail::succeeded(
        ::SetFileInformationByHandle(handle_, FileEndOfFileInfo, &end, sizeof end));
  }

  [[nodiscard]] bool sync_data() const { return sync_all(); }
  [[nodiscard]] bool sync_all() const { return detail::succeeded(::FlushFileBuffers(handle_)); }

 private:
  descriptor(HANDLE opened, DWORD access)
      : handle_(detail::succeeded(opened != INVALID_HANDLE_VALUE ? TRUE : FALSE) ? opened
                                                                                 : nullptr),
        access_(access) {}

  static DWORD access_for(open_mode mode) {
    if (mode == open_mode::append_stream) return GENERIC_WRITE;
    return mode == open_mode::read || mode == open_mode::read_stream ? GENERIC_READ
                                                                     : detail::read_and_write;
  }

  template <class Call>
  static std::optional<std::size_t> move(std::size_t size, std::optional<std::uint64_t> offset,
                                         const Call& call) {
    return detail::transfer(size, [&](std::size_t done) -> std::ptrdiff_t {
      OVERLAPPED place = detail::place_at(offset.value_or(0) + done);
      const auto piece = static_cast<DWORD>(detail::lesser(size - done, std::size_t{1} << 24U));
      DWORD moved = 0;
      if (!detail::succeeded(call(done, piece, &moved, offset ? &place : nullptr))) return -1;
      return static_cast<std::ptrdiff_t>(moved);
    });
  }

  HANDLE handle_ = nullptr;
  DWORD access_ = 0;
};

}  // namespace hbs::inline HBS_ISA::os

namespace hbs::inline HBS_ISA::detail {

/// The first handle keeps the lock and takes the flush, which is of the whole file.
class uncached_file {
 public:
  explicit uncached_file(descriptor file)
      : file_(std::move(file)),
        direct_(file_.reopen(FILE_FLAG_NO_BUFFERING | FILE_FLAG_WRITE_THROUGH)) {}

  [[nodiscard]] const descriptor& file() const { return file_; }

  bool read(byte_span out, std::uint32_t offset) {
    return attempt([&](const descriptor& from) { return from.read(out, offset) == out.size(); });
  }

  bool write(byte_view in, std::uint32_t offset) {
    return attempt([&](const descriptor& to) { return to.write(in, offset); });
  }

 private:
  /// A disk whose sectors are larger than a block refuses every direct transfer.
  template <class Move>
  bool attempt(const Move& move) {
    errno = 0;
    if (move(direct_ ? direct_ : file_)) return true;
    if (!direct_ || errno != EINVAL) return false;
    direct_ = {};
    errno = 0;
    return move(file_);
  }

  descriptor file_;
  descriptor direct_;
};

/// A lock here also stops reads and writes of its bytes, so it is on one that no file reaches.
inline constexpr std::uint64_t locked_byte = std::uint64_t{1} << 62U;

[[nodiscard]] inline bool lock_file(descriptor::native file, lock_kind kind) {
  DWORD how = kind == lock_kind::shared ? 0 : LOCKFILE_EXCLUSIVE_LOCK;
  if (kind == lock_kind::exclusive_or_fail) how |= LOCKFILE_FAIL_IMMEDIATELY;
  OVERLAPPED place = place_at(locked_byte);
  return succeeded(::LockFileEx(file, how, 0, 1, 0, &place));
}

inline void unlock_file(descriptor::native file) {
  OVERLAPPED place = place_at(locked_byte);
  ::UnlockFileEx(file, 0, 1, 0, &place);
}

}  // namespace hbs::inline HBS_ISA::detail
