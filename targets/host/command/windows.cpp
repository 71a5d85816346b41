#include <array>
#include <string>

#include "file_name.hpp"
#include "system.hpp"

namespace cli {

descriptor standard_stream(standard which) {
  constexpr std::array names{STD_INPUT_HANDLE, STD_OUTPUT_HANDLE, STD_ERROR_HANDLE};
  HANDLE stream = ::GetStdHandle(names.at(static_cast<std::size_t>(which)));
  // As a source to duplicate, the value for no handle would mean this process.
  return descriptor::duplicate(stream == INVALID_HANDLE_VALUE ? nullptr : stream);
}

bool is_terminal(const descriptor& stream) {
  DWORD mode = 0;
  return ::GetConsoleMode(stream.get(), &mode) != FALSE;
}

bool names_a_descriptor(const std::string& /*path*/) { return false; }

std::string path_of(const descriptor& stream) {
  const auto info = stream.status();
  return info && info->is_regular ? hbs::os::real_path(stream).string() : "";
}

descriptor open_or_inherit(const std::string& path) {
  if (path == "-") return standard_stream(standard::input);
  return {as_path(path), hbs::os::open_mode::read_stream};
}

bool appends(const descriptor& /*stream*/) { return false; }

/// Only the helpers of witnesses need it, and they do not run here.
std::filesystem::path own_program() { return {}; }

/// On Windows a passphrase comes from a file.
bool ask_in_secret(const std::string& /*prompt*/,
                   hbs::function_ref<void(const descriptor&)> /*read*/) {
  return false;
}

std::optional<std::uint64_t> position_in(const descriptor& file) {
  LARGE_INTEGER position{};
  if (::SetFilePointerEx(file.get(), {}, &position, FILE_CURRENT) == FALSE) return std::nullopt;
  return static_cast<std::uint64_t>(position.QuadPart);
}

bool may_open_pipe(const std::string& /*path*/, hbs::os::open_mode /*mode*/) { return true; }

/// An empty write to a pipe can look like its end to the reader, so only a file is tried.
bool accepts_writes(const descriptor& stream) {
  DWORD written = 0;
  errno = EACCES;
  return ::GetFileType(stream.get()) != FILE_TYPE_DISK ||
         ::WriteFile(stream.get(), "", 0, &written, nullptr) != FALSE;
}

bool may_replace(const std::filesystem::path& path) {
  return static_cast<bool>(descriptor(path, DELETE, OPEN_EXISTING, 0));
}

std::optional<std::uint64_t> room_for_files(const std::filesystem::path& folder, std::size_t size) {
  ULARGE_INTEGER available{};
  if (::GetDiskFreeSpaceExW((folder / "").c_str(), &available, nullptr, nullptr) == FALSE)
    return std::nullopt;
  return available.QuadPart / size;
}

std::string comparable_name(const std::filesystem::path& name) {
  std::wstring folded = name.native();
  ::CharUpperBuffW(folded.data(), static_cast<DWORD>(folded.size()));
  return std::filesystem::path(folded).string();
}

/// Flushing a whole volume needs an administrator, so it is one for each file.
void sync_together(const std::vector<std::string>& paths) {
  for (const std::string& path : paths) {
    const auto info = status_of(path);
    if (!info || !info->is_regular) continue;
    const descriptor file(as_path(path), hbs::os::open_mode::update);
    if (!file || !file.sync_all()) throw failure(cannot("sync", path));
  }
}

}  // namespace cli

// Windows' shells leave * and ? to the program. This asks the C runtime to expand them.
extern "C" {
int _dowildcard = -1;
}

int wmain(int argc, wchar_t** argv) {  // NOLINT(misc-use-internal-linkage): the entry point
  // A report of a crash would hold the seed.
  ::SetErrorMode(SEM_NOGPFAULTERRORBOX | SEM_FAILCRITICALERRORS);
  std::vector<std::string> words;
  for (int i = 1; i < argc; ++i) {
    const auto convert = [&](char* out, int size) {
      return ::WideCharToMultiByte(CP_UTF8, 0, argv[i], -1, out, size, nullptr, nullptr);
    };
    std::vector<char> word(static_cast<std::size_t>(convert(nullptr, 0)) + 1);
    convert(word.data(), static_cast<int>(word.size()));
    words.emplace_back(word.data());
  }
  const UINT code_page = ::GetConsoleOutputCP();
  ::SetConsoleOutputCP(CP_UTF8);
  const int outcome = cli::run(words);
  ::SetConsoleOutputCP(code_page);
  return outcome;
}
