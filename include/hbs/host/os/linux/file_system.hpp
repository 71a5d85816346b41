// Which file system a file is on, on Linux.
#pragma once

#include <sys/statfs.h>
#include <sys/sysmacros.h>

#include <fstream>
#include <string>
#include <string_view>

#include "hbs/host/os/linux/descriptor.hpp"

namespace hbs::inline HBS_ISA::detail {

struct known_file_system {
  std::uint32_t magic;  ///< f_type, as in statfs(2).
  std::string_view name;
  storage_kind kind;
};

inline constexpr auto known_file_systems = [] {
  using enum storage_kind;
  return std::to_array<known_file_system>({
      {0xEF53, "ext4", disk},
      {0x58465342, "XFS", disk},
      {0x9123683E, "Btrfs", disk},
      {0x2FC12FC1, "ZFS", disk},
      {0xF2F52010, "F2FS", disk},
      {0xCA451A4E, "bcachefs", disk},
      {0x01021994, "tmpfs", memory},
      {0x858458F6, "ramfs", memory},
      {0x794C7630, "an overlay", overlay},
      {0x61756673, "aufs", overlay},
      {0x6969, "NFS", network},
      {0x517B, "SMB", network},
      {0xFE534D42, "SMB2", network},
      {0xFF534D42, "CIFS", network},
      {0x01021997, "9P", network},
      {0x00C36400, "Ceph", network},
      {0x5346414F, "AFS", network},
      {0x6B414653, "AFS", network},
      {0x73757245, "Coda", network},
      {0x0BD00BD0, "Lustre", network},
      {0x47504653, "GPFS", network},
      {0x01161970, "GFS2", network},
      {0x7461636F, "OCFS2", network},
      {0x786F4256, "vboxsf", network},
  });
}();

inline constexpr std::uint32_t fuse_magic = 0x65735546;

/// Every FUSE file system has one magic. Only its line of /proc/self/mountinfo tells them apart.
inline file_system fuse_file_system(std::istream& mounts, std::uint64_t device) {
  const std::string number =
      " " + std::to_string(major(device)) + ":" + std::to_string(minor(device)) + " ";
  for (std::string line; std::getline(mounts, line);) {
    if (line.find(number) == std::string::npos) continue;
    for (const std::string_view name :
         {"fuse.sshfs", "fuse.glusterfs", "fuse.ceph", "fuse.s3fs", "fuse.gcsfuse", "fuse.rclone",
          "fuse.juicefs", "fuse.gvfsd", "virtiofs"}) {
      if (line.find(" - " + std::string(name)) != std::string::npos) {
        return {name, storage_kind::network};
      }
    }
  }
  return {"FUSE", storage_kind::unknown};
}

inline file_system file_system_of(const descriptor& file) {
  struct ::statfs info{};
  const auto magic =
      ::fstatfs(file.get(), &info) == 0 ? static_cast<std::uint32_t>(info.f_type) : 0;
  for (const known_file_system& known : known_file_systems) {
    if (known.magic == magic) return {known.name, known.kind};
  }
  if (const auto place = file.status(); place && magic == fuse_magic) {
    std::ifstream mounts("/proc/self/mountinfo");
    return fuse_file_system(mounts, place->identity.device);
  }
  return {"", storage_kind::unknown};
}

}  // namespace hbs::inline HBS_ISA::detail
