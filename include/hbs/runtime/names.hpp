// The names of the registered sets, to and from `parameters`.
#pragma once

#include <optional>
#include <string_view>

#include "hbs/base/status.hpp"
#include "hbs/runtime/registry.hpp"

namespace hbs::inline HBS_ISA {

namespace detail {

/// Eight HSS levels fit.
class name_writer {
 public:
  [[nodiscard]] constexpr std::string_view view() const { return {text_.data(), size_}; }
  [[nodiscard]] constexpr const char* c_str() const { return text_.data(); }

  constexpr name_writer& operator<<(std::string_view more) {
    for (const char c : more) {
      if (size_ + 1 < text_.size()) text_[size_++] = c;
    }
    return *this;
  }

  constexpr name_writer& operator<<(unsigned number) {
    if (number >= 10) *this << number / 10;
    const char digit = static_cast<char>('0' + number % 10);
    return *this << std::string_view(&digit, 1);
  }

 private:
  std::array<char, 352> text_{};
  std::size_t size_ = 0;
};

constexpr char lower(char c) { return c >= 'A' && c <= 'Z' ? static_cast<char>(c - 'A' + 'a') : c; }

constexpr void write_lms_name(name_writer& out, tree_shape tree, bool as_alias) {
  const std::string_view hash = tree.hash == hash_id::sha256 ? "SHA256" : "SHAKE";
  out << "LMS_" << hash << "_M" << tree.n << "_H" << tree.height;
  if (!as_alias) out << "/LMOTS_" << hash << "_N" << tree.n;
  out << "_W" << tree.digit_bits;
}

constexpr void write_xmss_name(name_writer& out, const parameters& params, bool as_alias) {
  const tree_shape tree = params.trees[0];
  out << (params.scheme == family::xmss ? "XMSS" : "XMSSMT") << (as_alias ? "_" : "-");
  for (const xmss_hash& hash : xmss_hashes) {
    if (hash.id == tree.hash && hash.n == tree.n) out << hash.name;
  }
  out << "_" << params.height_from(0);
  if (params.scheme == family::xmssmt) out << (as_alias ? "_" : "/") << params.levels;
  out << "_" << 8U * tree.n;
}

/// One level's name, or one XMSS set's. An alias comes in capitals.
constexpr name_writer spell(const parameters& params, unsigned level, bool as_alias) {
  name_writer name;
  if (is_lms(params.scheme)) {
    write_lms_name(name, params.trees[level], as_alias);
  } else {
    write_xmss_name(name, params, as_alias);
  }
  return name;
}

constexpr bool same_letters(std::string_view a, std::string_view b) {
  if (a.size() != b.size()) return false;
  for (std::size_t i = 0; i < a.size(); ++i) {
    if (lower(a[i]) != lower(b[i])) return false;
  }
  return true;
}

constexpr std::optional<parameters> find_one(std::string_view name) {
  while (!name.empty() && name.front() == ' ') name.remove_prefix(1);
  while (!name.empty() && name.back() == ' ') name.remove_suffix(1);
  std::optional<parameters> found;
  for_each_registered([&](const parameters& set) {
    if (same_letters(name, spell(set, 0, false).view()) ||
        same_letters(name, spell(set, 0, true).view())) {
      found = set;
    }
  });
  return found;
}

}  // namespace detail

/// The name of a set, held without the heap. Its characters last as long as this object.
class set_name {
 public:
  /// @cond
  constexpr set_name(const detail::name_writer& text) : text_(text) {}
  /// @endcond

  /// Returns the name.
  [[nodiscard]] constexpr std::string_view view() const HBS_LIFETIME_BOUND { return text_.view(); }
  /// Returns the name, with a null character after it.
  [[nodiscard]] constexpr const char* c_str() const HBS_LIFETIME_BOUND { return text_.c_str(); }

 private:
  detail::name_writer text_;
};

/// Returns the name of a set as the registries spell it, with HSS levels joined by commas. It is
/// "unregistered" for any other parameters.
constexpr set_name name_of(const parameters& params) {
  detail::name_writer name;
  if (!is_registered(params)) return name << "unregistered";
  const unsigned count = detail::is_lms(params.scheme) ? params.levels : 1;
  for (unsigned level = 0; level < count; ++level) {
    name << (level == 0 ? "" : ",") << detail::spell(params, level, false).view();
  }
  return name;
}

/// Returns the C++ type of a registered set, such as `hbs::hss<hbs::lms_sha256_m32_h15_w4>`. It is
/// "unregistered" for any other parameters.
constexpr set_name type_name_of(const parameters& params) {
  detail::name_writer name;
  if (!is_registered(params)) return name << "unregistered";
  const bool is_hss = params.scheme == family::hss;
  if (is_hss) name << "hbs::hss<";
  for (unsigned level = 0; level < (is_hss ? params.levels : 1U); ++level) {
    name << (level == 0 ? "hbs::" : ", hbs::");
    const detail::name_writer alias = detail::spell(params, level, true);
    for (const char capital : alias.view()) {
      const char c = detail::lower(capital);
      name << std::string_view(&c, 1);
    }
  }
  return is_hss ? name << ">" : name;
}

/// Finds a registered set by its name or its C++ alias, in any letter case. Join the levels of HSS
/// with commas. An LMS name gets HSS framing, unless `scheme` is `family::lms`.
///
/// It fails with `status::unknown_parameters` if no set has the name, with
/// `status::too_many_levels`, or with `status::wrong_scheme` if the set is not of the family
/// `scheme`.
constexpr result<parameters> find_parameters(std::string_view name,
                                             std::optional<family> scheme = std::nullopt) {
  parameters found{scheme == family::lms ? family::lms : family::hss};
  const unsigned most = found.scheme == family::lms ? 1 : detail::max_hss_levels;
  for (bool more = true; more;) {
    std::size_t length = 0;
    while (length < name.size() && name[length] != ',') ++length;
    more = length < name.size();
    // NOLINTNEXTLINE(bugprone-suspicious-stringview-data-usage): substr would link in a throw
    const auto set = detail::find_one({name.data(), length});
    name.remove_prefix(more ? length + 1 : length);
    if (!set) return status::unknown_parameters;
    if (set->scheme == family::lms) {
      if (found.levels == most) return status::too_many_levels;
      found.trees[found.levels++] = set->trees[0];
    } else {
      if (more || found.levels != 0) return status::unknown_parameters;
      found = *set;
    }
  }
  if (scheme && *scheme != found.scheme) return status::wrong_scheme;
  return found;
}

}  // namespace hbs::inline HBS_ISA
