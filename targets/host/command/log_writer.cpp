#include "log_writer.hpp"

#include <array>
#include <ctime>

#include "console.hpp"
#include "log_line.hpp"
#include "system.hpp"

namespace cli {
namespace {

std::string time_now() {
  const std::time_t now = std::time(nullptr);
  std::array<char, 32> text{};
  // NOLINTNEXTLINE(concurrency-mt-unsafe): only the main thread asks
  const std::tm* const utc = std::gmtime(&now);
  return {text.data(), std::strftime(text.data(), text.size(), "%Y-%m-%dT%H:%M:%SZ", utc)};
}

}  // namespace

log_writer::log_writer(const hbs::key_file& key)
    : log_(value_of(hbs::key_log::open(key.path()))), key_(name_in_logs(key.header().public_key)) {
  const auto info = hbs::os::status_of(path());
  for (const standard which : {standard::output, standard::error}) {
    const descriptor stream = standard_stream(which);
    const auto behind = stream.status();
    if (info && behind && behind->identity == info->identity && !appends(stream))
      throw failure("the command's output leads into " + path().string() +
                    ", and would overwrite the key's log");
  }
}

json log_writer::entry_for(std::uint64_t index, const std::string& name, const file_facts& facts,
                           std::optional<digest_kind> prehash) const {
  json entry;
  entry["index"] = index;
  entry["time"] = time_now();
  entry["name"] = valid_text(name);
  entry["size"] = facts.size;
  entry["sha256"] = facts.sha256;
  if (prehash) entry["prehash"] = to_string(*prehash);
  entry["key"] = key_;
  return entry;
}

void log_writer::write(const std::string& lines) const { check(log_.append(lines)); }

void log_writer::write_split(hbs::index_range given, const std::string& new_key) const {
  write_event("split", given, {{"new_key", valid_text(new_key)}});
}

void log_writer::write_failed_split(hbs::index_range lost) const {
  write_event("split", lost, {{"failed", true}});
}

void log_writer::write_advance(hbs::index_range before, hbs::index_range left) const {
  write_event("advance", left, {{"old_next", before.next}, {"old_end", before.end}});
}

void log_writer::write_move(hbs::index_range range, const std::string& place,
                            bool old_was_lost) const {
  write_event("witness", range, {{"place", valid_text(place)}, {"lost", old_was_lost}});
}

void log_writer::write_event(const char* event, hbs::index_range range, const json& more) const {
  json entry{{"event", event}, {"time", time_now()}, {"next", range.next}, {"end", range.end}};
  entry.update(more);
  entry["key"] = key_;
  if (const hbs::host_error failed = log_.append(line_of(entry) + '\n'))
    throw failure(failed.message + "; the key has been changed all the same",
                  exit_status::key_refuses);
}

}  // namespace cli
