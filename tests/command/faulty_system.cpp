// Preloaded into the command. FAULT makes one part of the system fail, FILE_SYSTEM is the magic
// that every file system reports, or with FILE_SYSTEM_UNDER only the files whose path has that
// text; and with FAULT=count each sync prints a line. With FAULT_AT=N, the Nth of all reads,
// writes, locks, syncs and allocations fails, and says so. KERNEL is the version that Linux
// reports. With REWRITE=FILE, that file's first and last bytes are changed, and its time put back,
// when the command first reads past its first quarter.

#include <dlfcn.h>
#include <fcntl.h>
#include <sys/prctl.h>
#include <sys/stat.h>
#include <sys/statfs.h>
#include <sys/syscall.h>
#include <sys/utsname.h>
#include <unistd.h>

#include <array>
#include <cerrno>
#include <cstddef>
#include <cstdlib>
#include <string>
#include <string_view>

namespace {

const char* setting(const char* name) {
  const char* const value = std::getenv(name);  // NOLINT(concurrency-mt-unsafe): never changed
  return value != nullptr ? value : "";
}

bool fails(std::string_view part, int reason) {
  if (part != setting("FAULT")) return false;
  errno = reason;
  return true;
}

bool is_struck(std::string_view call) {
  static long calls = 0;
  if (++calls != std::strtol(setting("FAULT_AT"), nullptr, 10)) return false;
  ::syscall(SYS_write, STDERR_FILENO, call.data(), call.size());
  errno = EIO;
  return true;
}

/// The C library's own function, which knows how this CPU passes a 64-bit offset.
template <class Function>
Function* original(Function& /*like*/, const char* name) {
  return reinterpret_cast<Function*>(::dlsym(RTLD_NEXT, name));
}

void say(std::string_view line) { ::syscall(SYS_write, STDERR_FILENO, line.data(), line.size()); }

void rewrite_once(int fd, ::off64_t at) {
  static bool done = false;
  struct ::stat64 read{};
  struct ::stat64 named{};
  if (done || ::fstat64(fd, &read) != 0 || ::stat64(setting("REWRITE"), &named) != 0) return;
  if (read.st_ino != named.st_ino || at <= named.st_size / 4) return;
  done = true;
  const int file = ::open(setting("REWRITE"), O_WRONLY);
  if (::write(file, "!", 1) != 1 || ::lseek(file, -1, SEEK_END) < 0 || ::write(file, "!", 1) != 1)
    std::abort();
  const std::array times{named.st_atim, named.st_mtim};
  ::futimens(file, times.data());
  ::close(file);
}

long sync_by(long call, int fd) {
  if (fails("dump", 0)) say(::prctl(PR_GET_DUMPABLE) == 0 ? "no core\n" : "dumpable\n");
  if (call == SYS_fsync && fails("lost-write", EIO)) return -1;
  if (is_struck("struck a sync\n")) return -1;
  if (fails("count", 0)) say("sync\n");
  return fails("sync", EIO) ? -1 : ::syscall(call, fd);
}

}  // namespace

// Their own names are declared by the system's headers, with other attributes.
// NOLINTBEGIN(misc-use-internal-linkage): the loader finds them
long on_getrandom(void* out, std::size_t size, unsigned flags) __asm__("getrandom");
int on_fallocate(int fd, ::off64_t at, ::off64_t size) __asm__("posix_fallocate64");
long on_pwrite(int fd, const void* in, std::size_t size, ::off64_t at) __asm__("pwrite64");
long on_pread(int fd, void* out, std::size_t size, ::off64_t at) __asm__("pread64");
long on_flock(int fd, int kind) __asm__("flock");
int on_fstatfs(int fd, struct ::statfs64* info) __asm__("fstatfs64");
long on_fsync(int fd) __asm__("fsync");
long on_fdatasync(int fd) __asm__("fdatasync");
long on_syncfs(int fd) __asm__("syncfs");
long on_read(int fd, void* out, std::size_t size) __asm__("read");
int on_fadvise(int fd, ::off64_t at, ::off64_t size, int advice) __asm__("posix_fadvise64");
int on_uname(struct ::utsname* system) __asm__("uname");
void* on_opendir(const char* path) __asm__("opendir");
void* on_fdopendir(int fd) __asm__("fdopendir");

void* on_opendir(const char* path) {
  return fails("list", EIO) ? nullptr : original(on_opendir, "opendir")(path);
}

void* on_fdopendir(int fd) {
  return fails("list", EIO) ? nullptr : original(on_fdopendir, "fdopendir")(fd);
}

long on_read(int fd, void* out, std::size_t size) {
  if (*setting("REWRITE") != '\0') rewrite_once(fd, ::lseek64(fd, 0, SEEK_CUR));
  return ::syscall(SYS_read, fd, out, size);
}

int on_fadvise(int fd, ::off64_t at, ::off64_t size, int advice) {
  if (fails("cached", 0)) say(at == 0 && size == 0 ? "dropped all\n" : "dropped a part\n");
  return original(on_fadvise, "posix_fadvise64")(fd, at, size, advice);
}

int on_uname(struct ::utsname* system) {
  const auto outcome = static_cast<int>(::syscall(SYS_uname, system));
  const std::string_view version = setting("KERNEL");
  if (!version.empty()) system->release[version.copy(system->release, 32)] = '\0';
  return outcome;
}

long on_getrandom(void* out, std::size_t size, unsigned flags) {
  return fails("random", ENOSYS) ? -1 : ::syscall(SYS_getrandom, out, size, flags);
}

int on_fallocate(int fd, ::off64_t at, ::off64_t size) {
  if (is_struck("struck an allocation\n")) return EIO;
  if (fails("no-allocate", 0)) return EOPNOTSUPP;
  return fails("full", ENOSPC) ? ENOSPC : ::ftruncate64(fd, at + size);
}

/// A copy-on-write file system can be too full even to overwrite.
long on_pwrite(int fd, const void* in, std::size_t size, ::off64_t at) {
  if (is_struck("struck a write\n")) return -1;
  if ((::fcntl(fd, F_GETFL) & O_DIRECT) != 0 && fails("direct", EINVAL)) return -1;
  return fails("overwrite", ENOSPC) ? -1 : original(on_pwrite, "pwrite64")(fd, in, size, at);
}

long on_pread(int fd, void* out, std::size_t size, ::off64_t at) {
  if (*setting("REWRITE") != '\0') rewrite_once(fd, at);
  if ((::fcntl(fd, F_GETFL) & O_DIRECT) != 0 && fails("cached", EINVAL)) return -1;
  return is_struck("struck a read\n") ? -1 : original(on_pread, "pread64")(fd, out, size, at);
}

long on_flock(int fd, int kind) {
  return kind != LOCK_UN && is_struck("struck a lock\n") ? -1 : ::syscall(SYS_flock, fd, kind);
}

int on_fstatfs(int fd, struct ::statfs64* info) {
  const int outcome = original(on_fstatfs, "fstatfs64")(fd, info);
  std::array<char, 4096> path{};
  ::syscall(SYS_readlinkat, AT_FDCWD, ("/proc/self/fd/" + std::to_string(fd)).c_str(), path.data(),
            path.size() - 1);
  const bool is_under =
      std::string_view(path.data()).find(setting("FILE_SYSTEM_UNDER")) != std::string_view::npos;
  if (*setting("FILE_SYSTEM") != '\0' && is_under)
    info->f_type =
        static_cast<decltype(info->f_type)>(std::strtoul(setting("FILE_SYSTEM"), nullptr, 16));
  return outcome;
}

long on_fsync(int fd) { return sync_by(SYS_fsync, fd); }
long on_fdatasync(int fd) { return sync_by(SYS_fdatasync, fd); }
long on_syncfs(int fd) { return sync_by(SYS_syncfs, fd); }
// NOLINTEND(misc-use-internal-linkage)
