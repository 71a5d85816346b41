// What the command asks of an operating system, beyond hbs::os. linux.cpp and
// windows.cpp each have it, and the entry point.
#pragma once

#include <cstdint>
#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "hbs/host.hpp"

namespace cli {

using hbs::os::descriptor;

enum class standard : std::uint8_t { input, output, error };

descriptor standard_stream(standard which);
bool is_terminal(const descriptor& stream);

/// Whether a path stands for an open descriptor, whatever that leads to.
bool names_a_descriptor(const std::string& path);
/// A name by which the file behind a descriptor can be opened again.
std::string path_of(const descriptor& stream);
/// Opens a file to read. For /dev/fd/N it takes that descriptor itself, which may lead to a socket,
/// or to a file that only another user could open.
descriptor open_or_inherit(const std::string& path);
std::optional<std::uint64_t> position_in(const descriptor& file);
/// Whether each write goes to the end of the file, as after `>>`.
bool appends(const descriptor& stream);
/// The file of the running command, or an empty path.
std::filesystem::path own_program();

/// Shows `prompt` on the controlling terminal, and lets `read` take the answer while nothing is
/// echoed. Returns false if there is no such terminal.
bool ask_in_secret(const std::string& prompt, hbs::function_ref<void(const descriptor&)> read);

// When these three say no, errno has the reason.
bool may_open_pipe(const std::string& path, hbs::os::open_mode mode);
bool accepts_writes(const descriptor& stream);
bool may_replace(const std::filesystem::path& path);

/// How many more files of `size` bytes a folder has room for, if its file system will say.
std::optional<std::uint64_t> room_for_files(const std::filesystem::path& folder, std::size_t size);

/// A file's name in a form that is equal for all the spellings that the system takes for one.
std::string comparable_name(const std::filesystem::path& name);

/// Makes files that were written lazily durable, in as few syncs as the system allows.
void sync_together(const std::vector<std::string>& paths);

/// The command itself, which the entry point calls with its arguments in UTF-8.
int run(const std::vector<std::string>& words);

}  // namespace cli
