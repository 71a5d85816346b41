#include "log_reader.hpp"

#include <algorithm>
#include <charconv>
#include <string_view>

#include "input.hpp"
#include "log_line.hpp"

namespace cli {
namespace {

constexpr std::size_t longest_line = std::size_t{1} << 20U;

/// A line ends with LF, CR or both. One that is too long is cut, and so counts as damaged.
void for_each_line(const std::string& path, hbs::function_ref<void(const std::string&)> visit) {
  std::string line;
  char last_end = '\n';
  input_file(path).read_all([&](hbs::byte_view piece) {
    for (std::string_view rest(reinterpret_cast<const char*>(piece.data()), piece.size());;) {
      const std::size_t end = rest.find_first_of("\r\n");
      line += rest.substr(0, std::min(end, longest_line - line.size()));
      if (end == std::string_view::npos) break;
      if (!line.empty() || last_end != '\r' || rest[end] != '\n') visit(line);
      last_end = rest[end];
      line.clear();
      rest.remove_prefix(end + 1);
    }
  });
  visit(line);
}

}  // namespace

logged_signatures::logged_signatures(const hbs::public_key& key,
                                     const std::vector<std::string>& logs)
    : key_(name_in_logs(key)) {
  for (const std::string& path : logs) read(path);
}

std::vector<logged_signatures::file> logged_signatures::files_at(const std::string& index) const {
  std::uint64_t number = 0;
  const bool fits =
      std::from_chars(index.data(), index.data() + index.size(), number).ec == std::errc{};
  const auto found = fits ? files_.find(number) : files_.end();
  return found == files_.end() ? std::vector<file>() : found->second;
}

void logged_signatures::read(const std::string& path) {
  std::size_t number = 0;
  std::size_t whole = 0;
  std::size_t foreign = 0;
  std::size_t damaged = 0;
  std::size_t first_damaged = 0;
  bool may_be_torn = true;
  for_each_line(path, [&](const std::string& text) {
    if (++number == 1 && (text.starts_with("\xFF\xFE") || text.starts_with("\xFE\xFF")))
      throw failure(path +
                    ": the log has been turned into UTF-16; give it as hbs wrote it, in UTF-8");
    const log_line line = log_line::parse(text);
    if (line.is == log_line::kind::blank) return;
    if (line.is == log_line::kind::damaged) {
      if (damaged++ == 0) first_damaged = number;
      may_be_torn = may_be_torn && (text.starts_with("{\"") || text.starts_with('\0'));
      return;
    }
    ++whole;
    if (line.is == log_line::kind::event) return;
    if (!line.key.empty() && line.key != key_) {
      ++foreign;
      return;
    }
    std::vector<file>& known = files_[line.index];
    if (std::ranges::find(known, line.sha256, &file::sha256) == known.end())
      known.push_back({line.sha256, line.name});
  });
  if (whole == 0 && damaged != 0 && (damaged > 1 || !may_be_torn))
    throw failure(path + ": it is not a log of hbs, which has one JSON object on each line");
  if (damaged != 0) {
    warn(path + ": line " + std::to_string(first_damaged) +
         (damaged > 1 ? " and " + std::to_string(damaged - 1) + " more" : "") +
         " cannot be read. A crash can leave half a line, whose signature was never released");
  }
  if (foreign != 0)
    warn(path + ": lines of another key are left out: " + std::to_string(foreign) + " in all");
  damaged_lines_ += damaged;
}

}  // namespace cli
