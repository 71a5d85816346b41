#include "batch.hpp"

#include <cstdint>
#include <filesystem>
#include <map>
#include <set>
#include <system_error>
#include <utility>

#include "load.hpp"
#include "passphrase.hpp"

namespace cli {
namespace {

/// A file, whatever name or link leads to it. One that does not exist yet is its folder and its
/// name.
using place = std::pair<hbs::os::file_identity, std::string>;

std::filesystem::path folder_of(const std::filesystem::path& path) {
  return path.has_parent_path() ? path.parent_path() : ".";
}

/// Nothing for a pipe, a terminal and the like, which keep nothing that could be lost.
std::optional<place> place_of(const std::optional<hbs::os::file_status>& info) {
  if (!info || !(info->is_regular || info->is_disk)) return std::nullopt;
  return place{info->identity, ""};
}

std::optional<place> place_of(standard stream) {
  return place_of(standard_stream(stream).status());
}

/// The folder and the name that a path leads to, past every symbolic link. Replacing a file changes
/// only this name, and leaves its other hard links as they were.
std::optional<place> name_behind(std::filesystem::path path) {
  if (std::filesystem::path real = hbs::os::real_path(path); !real.empty()) path = std::move(real);
  // A link that leads nowhere yet may lead to another output.
  for (unsigned links = 0; links < 40; ++links) {
    std::error_code is_no_link;
    const std::filesystem::path target = std::filesystem::read_symlink(path, is_no_link);
    if (is_no_link) break;
    path = folder_of(path) / target;
  }
  const auto folder = hbs::os::status_of(folder_of(path));
  if (!folder) return std::nullopt;
  return place{folder->identity, comparable_name(path.filename())};
}

std::optional<place> place_of(const std::filesystem::path& path) {
  const auto info = hbs::os::status_of(path);
  return info ? place_of(info) : name_behind(path);
}

std::optional<place> place_of(const std::string& name, standard for_a_dash) {
  return name == "-" ? place_of(for_a_dash) : place_of(as_path(name));
}

/// Remembers what each place is used for, in the words that follow "it is" in a message.
class place_uses {
 public:
  void add(const std::optional<place>& at, const std::string& use) {
    if (at) uses_.emplace(*at, use);
  }

  [[nodiscard]] bool has(const std::optional<place>& at) const { return at && uses_.contains(*at); }

  void spare(const std::optional<place>& at, const std::string& shown) const {
    const auto found = at ? uses_.find(*at) : uses_.end();
    if (found != uses_.end())
      throw failure("will not overwrite " + shown + ": it is " + found->second);
  }

 private:
  std::map<place, std::string> uses_;
};

/// A file that is named twice would spend two indexes on one signature.
std::vector<signing_job> jobs_of(const sign_arguments& args) {
  std::set<place> seen;
  std::vector<signing_job> jobs;
  for (const std::string& file : args.files) {
    const auto folder = hbs::os::status_of(folder_of(as_path(file)));
    if (!folder || seen.emplace(folder->identity, comparable_name(as_path(file).filename())).second)
      jobs.push_back({file, args.output.value_or(file + ".sig"), {}, {}});
  }
  return jobs;
}

/// A named pipe is opened in its turn, since its other end may be waiting for an earlier one.
bool must_wait(const std::string& path, hbs::os::open_mode mode) {
  const auto info = status_of(path);
  if (path == "-" || names_a_descriptor(path) || !info || !info->is_pipe) return false;
  if (!may_open_pipe(path, mode)) throw failure(cannot("open", path));
  return true;
}

void try_job(signing_job& job, const wrapping& form, bool attaches) {
  job.reads_stream = is_stream(job.input);
  job.writes_stream = is_stream(job.output);
  if (!must_wait(job.input, hbs::os::open_mode::read_stream)) job.open_message();
  const std::uint64_t attached = attaches && !job.reads_stream ? job.open_message().measure() : 0;
  if (attached > max_attached_size) throw too_large_to_attach(job.input);
  job.planned_size = form.output_size(attached);
  if (!job.reads_stream) job.message.reset();
  if (!must_wait(job.output, hbs::os::open_mode::append_stream))
    job.open_signature(job.planned_size);
  if (!job.writes_stream) job.signature.reset();
  spare_public_keys(job.output);
}

/// A signature that replaces a file takes that file's room.
void check_room(const std::vector<signing_job>& jobs) {
  struct new_files {
    std::filesystem::path folder;
    std::uint64_t count = 0;
    std::uint64_t bytes = 0;
  };
  std::map<std::uint64_t, new_files> by_device;
  for (const signing_job& job : jobs) {
    const std::filesystem::path folder = folder_of(as_path(job.output));
    const auto info = hbs::os::status_of(folder);
    if (!info || is_stream(job.output) || status_of(job.output)) continue;
    new_files& there =
        by_device.try_emplace(info->identity.device, new_files{folder}).first->second;
    ++there.count;
    there.bytes += job.planned_size;
  }
  for (const auto& [device, wanted] : by_device) {
    const auto& [folder, count, bytes] = wanted;
    // The room for a single file was claimed when its job was tried.
    const auto room =
        count > 1 ? room_for_files(folder, static_cast<std::size_t>(bytes / count)) : std::nullopt;
    if (room && *room < count) {
      throw failure("cannot write " + std::to_string(count) + " signatures in " + folder.string() +
                    ": No space left on device, which has room for " + std::to_string(*room));
    }
  }
}

}  // namespace

void check_places(const std::vector<std::string>& others, const std::vector<std::string>& inputs,
                  const std::vector<std::string>& outputs, const secret_arguments& args,
                  const hbs::key_file& key, const std::filesystem::path& log) {
  const std::string of_key = "a file that belongs to the key";
  place_uses uses;
  uses.add(place_of(key.path()), "the private key's own file, so it belongs to the key");
  uses.add(place_of(key.cache_path()), of_key);
  if (!key.witness_path().empty()) uses.add(place_of(key.witness_path()), "a key's witness");
  // Even while there is no log, since a signature under that name would become one.
  const std::optional<place> log_place =
      place_of(log.empty() ? hbs::key_log::path_of(key.path()) : log);
  for (const std::string& name : inputs) {
    const std::optional<place> input = place_of(name, standard::input);
    if (uses.has(input) || (!log.empty() && input == log_place))
      throw failure("cannot sign " + name + ": signing changes it");
    check_apart(args.passphrase_file, name);
  }
  if (args.passphrase_file)
    uses.add(place_of(*args.passphrase_file, standard::input), "the passphrase file");
  uses.add(place_of(std::filesystem::path(key.path()) += ".pub"), of_key);
  uses.add(place_of(key.cache_path().replace_extension(".pub")), of_key);
  for (const std::string& name : inputs)
    uses.add(place_of(name, standard::input), "a file to sign");
  for (const std::string& name : others) {
    check_apart(args.passphrase_file, name);
    uses.add(place_of(name, standard::input), "an input of this command");
  }
  uses.spare(place_of(standard::output), "standard output");
  uses.spare(place_of(standard::error), "standard error");
  uses.add(log_place, "the key's log");
  for (const std::string& output : outputs) {
    uses.spare(place_of(output, standard::output), output);
    if (is_stream(output)) continue;
    const std::optional<place> name = name_behind(as_path(output));
    uses.spare(name, output);
    uses.add(name, "the same file as " + output + ", and one signature would be lost");
  }
}

input_file& signing_job::open_message() {
  if (!message) message = std::make_unique<input_file>(input);
  return *message;
}

output_file& signing_job::open_signature(std::size_t size) {
  if (!signature) signature = std::make_unique<output_file>(output, size);
  output_file& opened = *signature;
  if (opened.is_terminal()) throw failure("will not write a binary signature to a terminal");
  opened.check_free_of_warnings();
  return opened;
}

std::vector<signing_job> plan_batch(const sign_arguments& args, const hbs::key_file& key,
                                    const std::filesystem::path& log, const wrapping& form) {
  std::vector<signing_job> jobs = jobs_of(args);
  std::vector<std::string> others;
  std::vector<std::string> inputs;
  std::vector<std::string> outputs;
  for (const std::optional<std::string>& other : {args.certificate, args.external}) {
    if (other) others.push_back(*other);
  }
  for (const signing_job& job : jobs) {
    inputs.push_back(job.input);
    outputs.push_back(job.output);
  }
  check_places(others, inputs, outputs, args, key, log);
  progress_meter progress("Checking the files");
  for (std::size_t i = 0; i < jobs.size(); ++i) {
    progress(i, jobs.size());
    try_job(jobs[i], form, args.attach);
  }
  check_room(jobs);
  return jobs;
}

}  // namespace cli
