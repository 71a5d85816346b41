// Times in certificates (RFC 5280 section 4.1.2.5).
#pragma once

#include <chrono>
#include <cstdio>
#include <optional>
#include <string>

#include "hbs/host/container/der_builder.hpp"

namespace hbs::inline HBS_ISA {

/// The last second of the year 9999, which is the latest that a certificate can have.
inline constexpr std::chrono::sys_seconds max_x509_time{std::chrono::seconds(253402300799)};

/// Returns a time in UTC as text, such as "2056-01-01T00:00:00Z".
inline std::string utc_text(std::chrono::sys_seconds time) {
  const auto midnight = std::chrono::floor<std::chrono::days>(time);
  const std::chrono::year_month_day date(midnight);
  const std::chrono::hh_mm_ss clock(time - midnight);
  std::array<char, 80> text{};
  static_cast<void>(std::snprintf(
      text.data(), text.size(), "%04d-%02u-%02uT%02d:%02d:%02dZ", int{date.year()},
      unsigned{date.month()}, unsigned{date.day()}, static_cast<int>(clock.hours().count()),
      static_cast<int>(clock.minutes().count()), static_cast<int>(clock.seconds().count())));
  return text.data();
}

/// Reads a UTCTime or a GeneralizedTime, with its tag and length. It returns nothing unless the
/// time is spelled as RFC 5280 requires.
inline std::optional<std::chrono::sys_seconds> read_x509_time(byte_view der) {
  using namespace std::chrono;
  if (der.size() < 2) return std::nullopt;
  std::string text(der.begin() + 2, der.end());
  if (der[0] == detail::der_utc_time) text = (text < "50" ? "20" : "19") + text;
  if (text.size() != 15 || text.find_first_not_of("0123456789") != 14 || text.back() != 'Z')
    return std::nullopt;
  const auto pair_at = [&](std::size_t at) { return std::stoi(text.substr(at, 2)); };
  const year_month_day date = year(100 * pair_at(0) + pair_at(2)) / pair_at(4) / pair_at(6);
  if (!date.ok() || pair_at(8) > 23 || pair_at(10) > 59 || pair_at(12) > 59) return std::nullopt;
  return sys_days(date) + hours(pair_at(8)) + minutes(pair_at(10)) + seconds(pair_at(12));
}

namespace detail {

/// The years 1950 to 2049 have two digits, and all others four.
inline byte_vector der_time(std::chrono::sys_seconds time) {
  std::string text = utc_text(time);
  std::erase_if(text, [](char c) { return c == '-' || c == ':' || c == 'T'; });
  const bool is_short = text >= "1950" && text < "2050";
  return der_of(is_short ? der_utc_time : der_generalized_time,
                {bytes_of(text).subspan(is_short ? 2 : 0)});
}

}  // namespace detail
}  // namespace hbs::inline HBS_ISA
