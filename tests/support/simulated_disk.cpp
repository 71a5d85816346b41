#include "support/simulated_disk.hpp"

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <cstring>
#include <filesystem>
#include <stdexcept>
#include <string_view>
#include <utility>

#include "support/scratch.hpp"

// NOLINTBEGIN(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp,readability-identifier-naming):
// the linker's names
extern "C" {
::ssize_t __real_pread(int fd, void* out, std::size_t size, ::off_t at);
::ssize_t __real_pwrite(int fd, const void* in, std::size_t size, ::off_t at);
int __real_linkat(int from_dir, const char* from, int to_dir, const char* to, int flags);
int __real_mkdir(const char* path, ::mode_t mode);
}

namespace test {
namespace {

namespace fs = std::filesystem;
constexpr std::size_t block_size = 4096;
constexpr std::size_t short_size = 3 * block_size;
constexpr std::size_t long_size = 4 * block_size;

struct open_file {
  file_image image;
  std::string name;
  unsigned writes = 0;
};

struct open_log {
  log_image image;
  std::string name;
};

struct model {
  scratch root{"/dev/shm"};
  ::dev_t device = [this] {
    struct ::stat info{};
    ::stat((root / "").c_str(), &info);
    return info.st_dev;
  }();
  std::vector<blob> contents{blob(block_size)};
  std::map<blob, unsigned> numbers{{contents[0], 0}};
  std::map<::ino_t, open_file> files;
  std::map<::ino_t, open_log> logs;
  std::map<::ino_t, std::string> folders;
  std::set<std::string> unsynced_names;
  bool cache_dropped = false;

  unsigned number_of(const blob& content) {
    const auto [at, is_new] = numbers.emplace(content, contents.size());
    if (is_new) contents.push_back(content);
    return at->second;
  }

  /// All damage is alike to a reader that checks a tag, so one kind stands for all.
  unsigned torn() { return number_of(blob(block_size, 0x5A)); }

  [[nodiscard]] std::string kind_of(const open_file& file) const {
    return contents[file.image[0].written][3] == 'W' ? "the witness" : "the key";
  }

  [[nodiscard]] std::string relative(const std::string& path) const {
    return path.substr((root / "").size());
  }
};

model& disk() {
  static model one;
  return one;
}

::ino_t inode_of(int fd) {
  struct ::stat info{};
  return fd >= 0 && ::fstat(fd, &info) == 0 && info.st_dev == disk().device ? info.st_ino : 0;
}

::ino_t inode_of(const std::string& path) {
  struct ::stat info{};
  return ::stat(path.c_str(), &info) == 0 ? info.st_ino : 0;
}

open_file* file_of(int fd) {
  const auto found = disk().files.find(inode_of(fd));
  return found == disk().files.end() ? nullptr : &found->second;
}

open_log* log_of(int fd) {
  const auto found = disk().logs.find(inode_of(fd));
  return found == disk().logs.end() ? nullptr : &found->second;
}

/// Counts a step. `effect(torn)` does it, unless a fault says otherwise.
template <class Effect>
int step(const std::string& name, const Effect& effect) {
  simulated_disk& plan = simulated_disk::get();
  plan.steps.push_back(name);
  const bool hit = plan.steps.size() == plan.fault_at;
  if (hit && plan.fault == disk_fault::kills) plan.killed = true;
  if (!plan.killed && name != plan.ignored_sync) effect(hit ? plan.fault : disk_fault::fails_done);
  if (!hit && !plan.killed) return 0;
  errno = name.starts_with("sync") || name == "read" ? EIO : ENOSPC;
  return -1;
}

int sync_file(open_file& file, const std::string& when) {
  return step("sync " + disk().kind_of(file) + " " + when, [&](disk_fault how) {
    for (disk_block& block : file.image) {
      if (block.written == block.durable) continue;
      if (how != disk_fault::fails_done) block.ghost = block.written;
      if (how != disk_fault::fails_done)
        block.written = how == disk_fault::fails_torn ? disk().torn() : block.durable;
      block.durable = block.written;
    }
  });
}

/// The bytes of `written` that are not yet durable become zeros, from the `kept`-th on.
std::string with_lost_end(const log_image& log, std::size_t kept) {
  std::string left = log.written.substr(0, log.durable.size() + kept);
  left.resize(log.written.size(), '\0');
  return left;
}

int sync_log(log_image& log) {
  return step("sync the log", [&](disk_fault how) {
    if (how != disk_fault::fails_done)
      log.written = with_lost_end(log, how == disk_fault::fails_torn ? 3 : 0);
    log.durable = log.written;
  });
}

::ssize_t append_to_log(int fd, log_image& log, const std::string& text) {
  const int failed = step("write", [&](disk_fault how) {
    if (how == disk_fault::fails_undone) return;
    const std::string added = text.substr(0, how == disk_fault::fails_torn ? 3 : text.size());
    if (::write(fd, added.data(), added.size()) != std::ssize(added))
      throw std::runtime_error("cannot write a log");
    log.written += added;
    log.shown += added;
  });
  return failed == 0 ? std::ssize(text) : -1;
}

int sync_folder(const std::string& folder) {
  const auto& steps = simulated_disk::get().steps;
  const bool after_link = !steps.empty() && steps.back() == "link";
  return step("sync folder '" + folder + (after_link ? "' after a link" : "'"),
              [&](disk_fault how) {
                if (how != disk_fault::fails_done) return;
                std::erase_if(disk().unsynced_names,
                              [&](const fs::path& name) { return name.parent_path() == folder; });
              });
}

disk_state without(disk_state state, const std::string& name) {
  const auto is_under = [&](const std::string& path) {
    return path == name || path.starts_with(name + "/");
  };
  std::erase_if(state.folders, is_under);
  std::erase_if(state.files, [&](const auto& file) { return is_under(file.first); });
  std::erase_if(state.logs, [&](const auto& log) { return is_under(log.first); });
  std::erase_if(state.unsynced_names, is_under);
  return state;
}

/// The ways in which one unsynced thing can end. None, if nothing is unsynced.
std::vector<disk_state> settle_one(disk_state state) {
  if (!state.unsynced_names.empty()) {
    const std::string name = state.unsynced_names.extract(state.unsynced_names.begin()).value();
    return {state, without(state, name)};
  }
  for (auto& [name, log] : state.logs) {
    if (log.durable == log.written && log.shown == log.written) continue;
    std::vector<disk_state> ways;
    for (const std::string& left : std::set{log.durable, log.written, with_lost_end(log, 0),
                                            log.written.substr(0, log.durable.size() + 3)}) {
      log = {left, left, left};
      ways.push_back(state);
    }
    return ways;
  }
  for (auto& [name, image] : state.files) {
    for (disk_block& block : image) {
      if (std::exchange(block.ghost, 0) != 0) return {state};
      if (block.written == block.durable) continue;
      std::vector<disk_state> ways;
      for (const unsigned left : {block.durable, block.written, disk().torn()}) {
        block = {left, left};
        ways.push_back(state);
      }
      return ways;
    }
  }
  return {};
}

}  // namespace

std::vector<disk_state> disk_state::after_power_cuts() const {
  std::vector<disk_state> settled;
  for (std::vector<disk_state> open{*this}; !open.empty();) {
    const disk_state state = std::move(open.back());
    open.pop_back();
    const std::vector<disk_state> ways = settle_one(state);
    open.insert(open.end(), ways.begin(), ways.end());
    if (ways.empty()) settled.push_back(state);
  }
  return settled;
}

std::vector<disk_state> disk_state::after_rot() const {
  std::vector<disk_state> rotten;
  const disk_block lost{disk().torn(), disk().torn()};
  const auto is_good = [&](const disk_block& block) {
    return block.durable == block.written && block.durable != lost.durable;
  };
  for (const auto& [name, image] : files) {
    // Of two equal copies, either will do.
    for (std::size_t copy = image[1] == image[2] ? 2 : 1; copy < 3; ++copy) {
      if (is_good(image[1]) && is_good(image[2]))
        rotten.emplace_back(*this).files[name][copy] = lost;
    }
    // A key is first opened through the page cache, so the spare must be good there too.
    if (image[3].durable != 0 && image[3].ghost == 0 && is_good(image[0]) && is_good(image[3]))
      rotten.emplace_back(*this).files[name][0] = lost;
  }
  return rotten;
}

std::vector<disk_fault> faults_of(const std::string& step) {
  using enum disk_fault;
  if (step == "read") return {fails_undone};
  if (step == "write" || step.starts_with("sync the"))
    return {fails_undone, fails_torn, fails_done, kills};
  return {fails_undone, fails_done, kills};
}

simulated_disk& simulated_disk::get() {
  static simulated_disk one;
  return one;
}

std::string simulated_disk::path(const std::string& name) { return disk().root / name; }

bool simulated_disk::ever_held(const blob& bytes) {
  return std::ranges::any_of(disk().contents, [&](const blob& content) {
    return !std::ranges::search(content, bytes).empty();
  });
}

void simulated_disk::load(const disk_state& state) {
  for (const char* top : {"keys", "state"}) fs::remove_all(path(top));
  disk().files.clear();
  disk().logs.clear();
  disk().folders = {{inode_of(path("")), ""}};
  for (const std::string& folder : state.folders) {
    __real_mkdir(path(folder).c_str(), 0700);
    disk().folders[inode_of(path(folder))] = folder;
  }
  for (const auto& [name, image] : state.files) {
    const int fd = ::open(path(name).c_str(), O_CREAT | O_WRONLY, 0600);
    const auto size = static_cast<::off_t>(image[3] == disk_block{} ? short_size : long_size);
    if (fd < 0 || ::ftruncate(fd, size) != 0) throw std::runtime_error("cannot make " + name);
    disk().files[inode_of(fd)] = {image, name};
    ::close(fd);
  }
  for (const auto& [name, log] : state.logs) {
    disk().root.write(name, text(log.shown));
    disk().logs[inode_of(path(name))] = {log, name};
  }
  disk().unsynced_names = state.unsynced_names;
  steps.clear();
  fault_at = 0;
  killed = false;
}

disk_state simulated_disk::save() {
  disk_state state{{}, {}, {}, disk().unsynced_names};
  for (const auto& [inode, folder] : disk().folders) {
    if (!folder.empty()) state.folders.insert(folder);
  }
  for (const auto& [inode, file] : disk().files) {
    if (!file.name.empty()) state.files[file.name] = file.image;
  }
  for (const auto& [inode, log] : disk().logs) {
    log_image& image = state.logs[log.name] = log.image;
    // The standard library truncates by a call that is not wrapped, which a dead process cannot
    // make.
    if (!get().killed) image.shown.resize(static_cast<std::size_t>(fs::file_size(path(log.name))));
    image.written.resize(image.shown.size());
  }
  return state;
}

extern "C" {

/// Other files, which are caches, are real, and no state keeps them.
int __wrap_posix_fallocate(int fd, ::off_t /*at*/, ::off_t size) {
  disk().files.erase(inode_of(fd));
  if (std::cmp_equal(size, short_size) || std::cmp_equal(size, long_size))
    disk().files[inode_of(fd)] = {};
  if (step("allocate", [](disk_fault) {}) != 0) return ENOSPC;
  return ::ftruncate(fd, size) == 0 ? 0 : errno;
}

int __wrap_posix_fadvise(int /*fd*/, ::off_t /*at*/, ::off_t /*size*/, int advice) {
  disk().cache_dropped = advice == POSIX_FADV_DONTNEED;
  return 0;
}

::ssize_t __wrap_pread(int fd, void* out, std::size_t size, ::off_t at) {
  const open_file* const file = file_of(fd);
  if (file == nullptr) return __real_pread(fd, out, size, at);
  const disk_block& block = file->image.at(static_cast<std::size_t>(at) / block_size);
  const bool bypasses =
      std::exchange(disk().cache_dropped, false) || (::fcntl(fd, F_GETFL) & O_DIRECT) != 0;
  const bool is_cached = block.ghost != 0 && (!bypasses || simulated_disk::get().ignores_bypass);
  const blob& content = disk().contents[is_cached ? block.ghost : block.written];
  size = std::min(size, block_size);
  std::memcpy(out, content.data(), size);
  return step("read", [](disk_fault) {}) == 0 ? static_cast<::ssize_t>(size) : -1;
}

::ssize_t __wrap_pwrite(int fd, const void* in, std::size_t size, ::off_t at) {
  if (open_log* const log = log_of(fd))
    return append_to_log(fd, log->image, {static_cast<const char*>(in), size});
  open_file* const file = file_of(fd);
  if (file == nullptr) return __real_pwrite(fd, in, size, at);
  if (std::cmp_equal(at, short_size) && ::ftruncate(fd, long_size) != 0) return -1;
  const int failed = step("write", [&](disk_fault how) {
    ++file->writes;
    for (std::size_t done = 0; done < size && how != disk_fault::fails_undone; done += block_size) {
      const view content(static_cast<const std::uint8_t*>(in) + done, block_size);
      disk_block& block = file->image.at((static_cast<std::size_t>(at) + done) / block_size);
      block = {block.durable,
               how == disk_fault::fails_torn ? disk().torn() : disk().number_of(to_blob(content))};
    }
  });
  return failed == 0 ? static_cast<::ssize_t>(size) : -1;
}

int __wrap_fdatasync(int fd) {
  if (open_log* const log = log_of(fd)) return sync_log(log->image);
  open_file* const file = file_of(fd);
  if (file == nullptr) return step("sync another file", [](disk_fault) {});
  return sync_file(*file, "after " + std::to_string(file->writes) + " of its writes");
}

int __wrap_fsync(int fd) {
  if (open_file* const file = file_of(fd)) {
    file->writes = 0;
    return sync_file(*file, "before it has a name");
  }
  const auto folder = disk().folders.find(inode_of(fd));
  if (folder != disk().folders.end()) return sync_folder(folder->second);
  struct ::stat info{};
  return fd >= 0 && ::fstat(fd, &info) == 0 && S_ISDIR(info.st_mode) ? 0 : __wrap_fdatasync(fd);
}

int __wrap_linkat(int from_dir, const char* from, int to_dir, const char* to, int flags) {
  const auto file = disk().files.find(inode_of(from));
  const bool is_log = std::string_view(to).ends_with(".log");
  if ((file == disk().files.end() && !is_log) || inode_of(to) != 0)
    return __real_linkat(from_dir, from, to_dir, to, flags);
  return step("link", [&](disk_fault how) {
    if (how != disk_fault::fails_done) return;
    if (__real_linkat(from_dir, from, to_dir, to, flags) != 0)
      throw std::runtime_error("cannot link");
    (is_log ? disk().logs[inode_of(to)].name : file->second.name) = disk().relative(to);
    disk().unsynced_names.insert(disk().relative(to));
  });
}

int __wrap_mkdir(const char* path, ::mode_t mode) {
  return step("make a folder", [&](disk_fault how) {
    if (how != disk_fault::fails_done || __real_mkdir(path, mode) != 0) return;
    disk().unsynced_names.insert(disk().folders[inode_of(path)] = disk().relative(path));
  });
}

}  // extern "C"
// NOLINTEND(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp,readability-identifier-naming)

}  // namespace test
