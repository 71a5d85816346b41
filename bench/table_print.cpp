// Writes the table as Markdown.

#include <iomanip>
#include <sstream>

#include "table.hpp"

namespace bench {
namespace {

#if defined(__clang__)
constexpr const char* compiler = "clang " __clang_version__;
#else
constexpr const char* compiler = "gcc " __VERSION__;
#endif

std::string decimal(double value, int places) {
  std::ostringstream text;
  text << std::fixed << std::setprecision(places) << value;
  return text.str();
}

std::string three_digits(double value) {
  return decimal(value, static_cast<int>(value < 100) + static_cast<int>(value < 10));
}

std::string duration(double seconds) {
  if (seconds >= 1e-3) return three_digits(seconds * 1e3) + " ms";
  return three_digits(seconds * 1e6) + " µs";
}

/// No peer checks its own signatures or verifies in batches.
operation counterpart(operation what) {
  if (what == operation::checked_sign) return operation::sign;
  return what == operation::batch_verify ? operation::verify : what;
}

void print_row(std::ostream& out, const table_row& row) {
  out << "| `" << row.alias << "`, `" << to_string(row.backend) << "` | "
      << three_digits(row.block.parallel * 1e9) << " / " << three_digits(row.block.serial * 1e9)
      << " |";
  for (const operation what : operations) {
    const double ours = row.ours.at(what);
    out << ' ' << duration(ours);
    if (row.block.serial != never) out << " (" << decimal(ours / row.limits.at(what), 2) << ')';
    out << " |";
  }
  out << '\n';
  for (const auto& [name, best] : row.peers) {
    out << "| against " << name << " | |";
    for (const operation what : operations) {
      const double theirs = best.at(counterpart(what));
      out << " **" << three_digits(theirs / row.ours.at(what)) << "×**";
      if (counterpart(what) == what) out << " (" << duration(theirs) << ')';
      out << " |";
    }
    out << '\n';
  }
}

}  // namespace

void print_table(std::ostream& out, const std::vector<table_row>& rows) {
  out << "Built by " << compiler << ". One thread; the best pass of each.\n"
      << "A set's row has its time (and multiple of the limit); a peer's row has how many times\n"
      << "faster hbs is (and the peer's time). Checked sign is against the peer's plain sign, and\n"
      << "batch verify against its single verify.\n\n"
      << "| Set, backend | Limit in ns, lanes / serial |";
  for (const operation what : operations) out << ' ' << to_string(what) << " |";
  out << "\n|---|--:|";
  for (std::size_t i = 0; i < operations.size(); ++i) out << "--:|";
  out << '\n';
  for (const table_row& row : rows) print_row(out, row);
}

}  // namespace bench
