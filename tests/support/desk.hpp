// The command, as a user has it.
#pragma once

#include <unistd.h>

#include <cstdint>
#include <string>

#include "support/catch.hpp"
#include "support/shell.hpp"

namespace test {

/// Goes before a command. A sanitizer or an emulator needs far more than the command itself.
inline std::string within_memory(unsigned mebibytes) {
  return HBS_INSTRUMENTED != 0 ? "" : "ulimit -v " + std::to_string(1024 * mebibytes) + "; ";
}

/// Goes before a command. command/faulty_system.cpp has the settings.
inline std::string with(const std::string& setting) {
  return setting + " " HBS_PRELOAD "='" HBS_FAULTY_SYSTEM "' ";
}

/// Goes before a command. Root must first give up its right to ignore permissions.
inline std::string as_user() {
  return ::geteuid() == 0 ? "setpriv --bounding-set=-dac_override,-dac_read_search " : "";
}

/// A command: ends the shell, with status 99, unless that many soon wait for a lock on the file.
inline std::string until_queued(const std::string& file, unsigned count = 1) {
  return "inode=$(stat -c %i " + file +
         "); polls=0; until test $(grep -c -e \"-> FLOCK .*:$inode \" /proc/locks) = " +
         std::to_string(count) + "; do test $((polls += 1)) -lt 600 || exit 99; sleep 0.05; done; ";
}

/// A folder with a key of 32 signatures in `key`, its witness under `state`, and a file `a`.
struct desk {
  explicit desk(const std::string& options = "--params lms_sha256_m32_h5_w4",
                const std::filesystem::path& place = {})
      : folder(place) {
    folder.write("a", text("line\r\n\x1A\n"));
    REQUIRE(run("hbs keygen key " + options).status == 0);
  }

  [[nodiscard]] finished run(const std::string& line) const {
    return shell(folder,
                 "PATH='" HBS_COMMAND_DIR "':$PATH; export XDG_STATE_HOME=\"$PWD/state\"; " + line);
  }

  void succeeds(const std::string& line, const std::string& words = "") const {
    ends(0, line, words);
  }

  void ends(int status, const std::string& line, const std::string& words) const {
    const finished ran = run(line);
    INFO(line << "\n" << ran.out << ran.err);
    CHECK(ran.status == status);
    CHECK(ran.said(words));
  }

  /// And changes no file.
  void refuses(int status, const std::string& line, const std::string& words) const {
    const std::string snapshot =
        "ls -A; find . -type f -size -999 ! -name '*.cache' -exec cksum {} +";
    const std::string before = run(snapshot).out;
    ends(status, line, words);
    CHECK(run(snapshot).out == before);
  }

  [[nodiscard]] std::uint64_t index_in(const std::string& name) const {
    return number_at(folder.read(name), 4);
  }

  /// The key's next index.
  [[nodiscard]] std::uint64_t next_of(const std::string& key) const {
    return number_at(folder.read(key), 4096, 8);
  }

  scratch folder;
};

}  // namespace test
