#include <poll.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/statvfs.h>
#include <sys/utsname.h>
#include <unistd.h>

#include <algorithm>
#include <charconv>
#include <csignal>
#include <cstring>
#include <set>
#include <sstream>
#include <utility>

#include "file_name.hpp"
#include "system.hpp"

namespace cli {
namespace {

/// Before Linux 5.8, syncfs succeeds even if a write has failed.
bool syncfs_reports_errors() {
  ::utsname system{};
  std::pair<unsigned, unsigned> version;
  char dot = 0;
  if (::uname(&system) == 0)
    std::istringstream(system.release) >> version.first >> dot >> version.second;
  return version >= std::pair(5U, 8U);
}

}  // namespace

descriptor standard_stream(standard which) {
  return descriptor::duplicate(static_cast<int>(which));
}

bool is_terminal(const descriptor& stream) { return ::isatty(stream.get()) != 0; }

bool names_a_descriptor(const std::string& path) {
  return path == "/dev/stdout" || path == "/dev/stderr" || path.starts_with("/dev/fd/") ||
         path.starts_with("/proc/self/fd/");
}

std::string path_of(const descriptor& stream) {
  return "/proc/self/fd/" + std::to_string(stream.get());
}

descriptor open_or_inherit(const std::string& path) {
  if (path == "-" || path == "/dev/stdin") return standard_stream(standard::input);
  const char* const end = path.data() + path.size();
  int number = 0;
  if (names_a_descriptor(path)) {
    const auto parsed = std::from_chars(path.data() + path.rfind('/') + 1, end, number);
    if (parsed.ec == std::errc{} && parsed.ptr == end) {
      // What this process opened itself, such as the key, is closed on exec.
      const int flags = ::fcntl(number, F_GETFD);
      errno = EBADF;
      return flags == 0 ? descriptor::duplicate(number) : descriptor();
    }
  }
  return {as_path(path), hbs::os::open_mode::read_stream};
}

bool appends(const descriptor& stream) {
  const int flags = ::fcntl(stream.get(), F_GETFL);
  return flags >= 0 && (flags & O_APPEND) != 0;
}

std::filesystem::path own_program() { return hbs::os::real_path("/proc/self/exe"); }

std::optional<std::uint64_t> position_in(const descriptor& file) {
  const ::off_t position = file ? ::lseek(file.get(), 0, SEEK_CUR) : -1;
  if (position < 0) return std::nullopt;
  return static_cast<std::uint64_t>(position);
}

/// Opening a named pipe would wait for its other end.
bool may_open_pipe(const std::string& path, hbs::os::open_mode mode) {
  const int wanted = mode == hbs::os::open_mode::read_stream ? R_OK : W_OK;
  return ::faccessat(AT_FDCWD, path.c_str(), wanted, AT_EACCESS) == 0;
}

/// Writing nothing finds a descriptor that is not open for writing, and /dev/full.
bool accepts_writes(const descriptor& stream) {
  if (::write(stream.get(), "", 0) < 0) return false;
  ::pollfd probe{stream.get(), POLLOUT, 0};
  const bool has_no_reader = ::poll(&probe, 1, 0) == 1 && (probe.revents & POLLERR) != 0;
  errno = EPIPE;
  return !has_no_reader;
}

/// In a sticky directory such as /tmp, only an owner may.
bool may_replace(const std::filesystem::path& path) {
  struct ::stat folder{};
  const bool sticky =
      ::stat(path.parent_path().c_str(), &folder) == 0 && (folder.st_mode & S_ISVTX) != 0;
  const auto file = hbs::os::status_of(path);
  errno = EPERM;
  return !sticky || ::geteuid() == 0 || ::geteuid() == folder.st_uid || (file && file->is_ours);
}

std::optional<std::uint64_t> room_for_files(const std::filesystem::path& folder, std::size_t size) {
  struct ::statvfs info{};
  if (::statvfs(folder.c_str(), &info) != 0 || info.f_blocks == 0 || info.f_frsize == 0)
    return std::nullopt;
  // A file takes whole blocks, unless they are so large that they must be a hint for transfers.
  const std::uint64_t unit = std::min<std::uint64_t>(info.f_frsize, 4096);
  const std::uint64_t units =
      (::geteuid() == 0 ? info.f_bfree : info.f_bavail) * (info.f_frsize / unit);
  const std::uint64_t by_size = units / ((size + unit - 1) / unit);
  return info.f_files == 0 ? by_size : std::min<std::uint64_t>(by_size, info.f_ffree);
}

std::string comparable_name(const std::filesystem::path& name) { return name.string(); }

/// Syncs each file system once. On a kernel where that can hide a failure, it syncs each file too.
void sync_together(const std::vector<std::string>& paths) {
  const bool one_is_enough = syncfs_reports_errors();
  std::set<std::uint64_t> synced;
  for (const std::string& path : paths) {
    const auto info = status_of(path);
    if (!info || !info->is_regular) continue;
    const bool is_first = synced.insert(info->identity.device).second;
    if (one_is_enough && !is_first) continue;
    const descriptor file(path, hbs::os::open_mode::read);
    if (!file || (!one_is_enough && !file.sync_all()) || (is_first && ::syncfs(file.get()) != 0))
      throw failure(cannot("sync", path));
  }
}

}  // namespace cli

int main(int argc, char** argv) {
  // A closed pipe and a file-size limit become errors that can be reported.
  static_cast<void>(std::signal(SIGPIPE, SIG_IGN));
  static_cast<void>(std::signal(SIGXFSZ, SIG_IGN));
  // A core dump would hold the seed. The limit does not bind one that goes to a pipe.
  ::prctl(PR_SET_DUMPABLE, 0UL);
  const ::rlimit no_core{0, 0};
  ::setrlimit(RLIMIT_CORE, &no_core);
  const std::vector<std::string> words(argv + (argc > 0 ? 1 : 0), argv + argc);
  // Every user can read a process's arguments, and the address of a witness may hold a password.
  for (char* const word : std::span(argv, static_cast<std::size_t>(argc))) {
    if (char* const mark = std::strstr(word, "://"))
      std::memset(mark + 3, '.', std::strlen(mark + 3));
  }
  return cli::run(words);
}
