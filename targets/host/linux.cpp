#include <poll.h>
#include <sys/resource.h>
#include <unistd.h>

#include <csignal>
#include <set>

#include "file_name.hpp"
#include "system.hpp"

namespace cli {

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

std::optional<std::uint64_t> position_in(const descriptor& file) {
  const ::off_t position = file ? ::lseek(file.get(), 0, SEEK_CUR) : -1;
  if (position < 0) return std::nullopt;
  return static_cast<std::uint64_t>(position);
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
  const auto file = hbs::detail::status_of(path);
  errno = EPERM;
  return !sticky || ::geteuid() == 0 || ::geteuid() == folder.st_uid || (file && file->is_ours);
}

/// One for each file system.
void sync_together(const std::vector<std::string>& paths) {
  std::set<std::uint64_t> synced;
  for (const std::string& path : paths) {
    const auto info = status_of(path);
    if (!info || !info->is_regular || !synced.insert(info->identity.device).second) continue;
    if (::syncfs(descriptor(path, hbs::detail::open_mode::read).get()) != 0)
      throw failure(cannot("sync", path));
  }
}

}  // namespace cli

int main(int argc, char** argv) {
  // A closed pipe and a file-size limit become errors that can be reported.
  static_cast<void>(std::signal(SIGPIPE, SIG_IGN));
  static_cast<void>(std::signal(SIGXFSZ, SIG_IGN));
  // A core dump would hold the seed.
  const ::rlimit no_core{0, 0};
  ::setrlimit(RLIMIT_CORE, &no_core);
  return cli::run({argv + (argc > 0 ? 1 : 0), argv + argc});
}
