#include <sstream>

#include "hbs/host/os/system.hpp"
#include "support/catch.hpp"

namespace test::file_system_test {

TEST_CASE("FUSE file systems are told apart by their line in the mount table") {
  const auto kind_of = [](unsigned minor_number) {
    std::istringstream mounts(
        "40 1 0:51 / /a rw - fuse.sshfs me@host: rw\n41 1 0:5 / /b rw - fuseblk /dev/sdb1 rw\n");
    return hbs::detail::fuse_file_system(mounts, makedev(0, minor_number)).kind;
  };
  CHECK(kind_of(51) == hbs::detail::storage_kind::network);
  CHECK(kind_of(5) == hbs::detail::storage_kind::unknown);
}

}  // namespace test::file_system_test
