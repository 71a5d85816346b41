#include "content.hpp"

#include <algorithm>
#include <vector>

#include "hbs/container.hpp"
#include "input.hpp"

namespace cli {
namespace {

void spare(hbs::file_kind kind, const std::string& shown) {
  if (kind.role != hbs::file_role::other)
    throw failure("will not overwrite " + shown + ": it is " + to_string(kind));
}

/// Says what file a standard stream leads to. That is often a log, so a long one is judged by its
/// start, and one that is unreadable or only quotes a key in PEM counts as `other`.
hbs::file_kind kind_behind(standard stream) {
  const descriptor opened = standard_stream(stream);
  const std::filesystem::path path = as_path(path_of(opened));
  const auto kind = hbs::kind_of_file(path, std::size_t{1} << 16U);
  if (!kind) return {};
  if (kind->format != hbs::private_format::pem) return *kind;
  constexpr hbs::bytes<8> pem_start{'-', '-', '-', '-', '-', 'B', 'E', 'G'};
  hbs::bytes<8> start{};
  const bool is_pem =
      descriptor(path, hbs::os::open_mode::read).read(start, 0) && start == pem_start;
  return is_pem ? *kind : hbs::file_kind{};
}

}  // namespace

bool content::is_public_key() const {
  const hbs::status found = hbs::find_public_key(bytes_).error();
  return found == hbs::status::ok || found == hbs::status::ambiguous_scheme || cose_key();
}

std::optional<hbs::public_key> content::cose_key() const {
  std::optional<hbs::public_key> key;
  unsigned count = 0;
  for_each_decoded([&](hbs::byte_view data) {
    if (const auto found = hbs::read_cose_key(data)) key = *found;
    ++count;
  });
  return count == 1 ? key : std::nullopt;
}

void content::for_each_decoded(hbs::function_ref<void(hbs::byte_view)> visit) const {
  const secret_buffer room(std::min(bytes_.size(), hbs::max_file_size));
  static_cast<void>(hbs::for_each_decoded(
      bytes_, room.bytes(), [&](hbs::byte_view data, hbs::file_encoding /*how*/) { visit(data); }));
}

bool content::is_signature() const {
  std::vector<std::uint8_t> room(bytes_.size());
  const auto found = hbs::read_signature(bytes_, room);
  bool fits = false;
  if (found) hbs::for_each_form(found->raw, [&](const auto& /*form*/) { fits = true; });
  return fits;
}

bool content::is_hex_dump() const {
  const hbs::detail::text_view text(bytes_);
  if (!text.is_text()) return false;
  const hbs::detail::text_view line =
      text.from(text.skip(0)).until(text.from(text.skip(0)).find("\n"));
  std::size_t zeros = 0;
  while (line[zeros] == '0') ++zeros;
  // Eight zeros and a space are also how an HSS signature starts, in words.
  const bool has_offset = (zeros >= 6 && zeros <= 8 && line[zeros] == ':') ||
                          ((zeros == 6 || zeros == 7) && line[zeros] == ' ');
  return has_offset || (line.has("  >") && line.has("<")) || line.has("  |");
}

bool content::is_widened_binary() const {
  const hbs::detail::text_view text(bytes_);
  return text.size() <= bytes_.size() / 2 && text.size() != 0 && !text.is_text();
}

bool is_key_file(const std::string& path) {
  const auto kind = hbs::kind_of_file(as_path(path), std::size_t{1} << 14U);
  return kind && kind->format == hbs::private_format::hbs;
}

bool looks_like_public_key(const std::string& path) {
  return file_passes(path, [](hbs::byte_view file) { return content(file).is_public_key(); });
}

bool looks_like_signature(const std::string& path) {
  return file_passes(path, [](hbs::byte_view file) { return content(file).is_signature(); });
}

bool looks_like_container(const std::string& path) {
  const auto info = status_of(path);
  hbs::bytes<64> start{};
  if (!info || !info->is_regular || is_stream(path) ||
      !descriptor(as_path(path), hbs::os::open_mode::read).read(start, 0))
    return false;
  if (hbs::container_format_of(start)) return true;
  return info->size >= start.size() && hbs::detail::text_view(start).is_text() &&
         file_passes(path, [](hbs::byte_view file) {
           bool found = false;
           content(file).for_each_decoded(
               [&](hbs::byte_view data) { found = found || hbs::outline_of(data); });
           return found;
         });
}

void spare_key_files(const std::string& path) {
  spare(value_of(hbs::kind_of_file(as_path(path))), path);
}

void spare_key_files(const descriptor& stream, const std::string& shown) {
  if (const auto kind = hbs::kind_of_file(as_path(path_of(stream)))) spare(*kind, shown);
}

void spare_public_keys(const std::string& output) {
  const bool has_the_name =
      output.ends_with(".pub") && is_key_file(output.substr(0, output.size() - 4));
  const descriptor stream = output == "-" ? standard_stream(standard::output) : descriptor();
  const std::filesystem::path behind =
      hbs::os::real_path(as_path(stream ? path_of(stream) : output));
  if (has_the_name || looks_like_public_key(behind.string()))
    throw failure("will not overwrite " + output + ": it is a public key, or has the name of one");
}

bool check_standard_streams() {
  if (kind_behind(standard::error).role != hbs::file_role::other) return false;
  spare(kind_behind(standard::output), "standard output");
  return true;
}

}  // namespace cli
