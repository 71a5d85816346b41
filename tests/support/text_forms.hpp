// Bytes as text, written without the library.
#pragma once

#include <openssl/evp.h>

#include <string>
#include <vector>

#include "support/data.hpp"

namespace test {

inline std::string as_text(view data) { return {data.begin(), data.end()}; }

inline std::string replaced(const std::string& in, char from, const std::string& to) {
  std::string out;
  for (const char c : in) out += c == from ? to : std::string(1, c);
  return out;
}

inline std::string utf16(const std::string& in, bool little) {
  std::string out = little ? "\xFF\xFE" : "\xFE\xFF";
  for (const char c : in) out += little ? std::string{c, '\0'} : std::string{'\0', c};
  return out;
}

inline std::string to_hex(view data, const std::string& before = "",
                          const std::string& after = "") {
  const std::string digits = "0123456789abcdef";
  std::string out;
  for (const std::uint8_t byte : data) {
    out.append(before).append({digits[byte / 16U], digits[byte % 16U]}).append(after);
  }
  return out;
}

inline std::string to_base64(view data) {
  blob out(2 * data.size() + 4);
  out.resize(static_cast<std::size_t>(
      EVP_EncodeBlock(out.data(), data.data(), static_cast<int>(data.size()))));
  return as_text(out);
}

inline std::string wrapped(const std::string& line, std::size_t width) {
  std::string out;
  for (std::size_t at = 0; at < line.size(); at += width) out += line.substr(at, width) + "\n";
  return out;
}

inline std::string to_pem(const std::string& label, view data) {
  return "-----BEGIN " + label + "-----\n" + wrapped(to_base64(data), 64) + "-----END " + label +
         "-----\n";
}

/// As xxd or `hexdump -C` prints it, with characters that look like more hex.
inline std::string to_dump(view data, bool as_xxd) {
  std::string out;
  for (std::size_t at = 0; at < data.size(); at += 16) {
    const view line = data.subspan(at, std::min<std::size_t>(16, data.size() - at));
    out += to_hex(big_endian(at, 4)) + (as_xxd ? ":" + to_hex(line, " ") + "  ab{cd}\n"
                                               : " " + to_hex(line, " ") + "  |ab cd|\n");
  }
  return out + (as_xxd ? "" : to_hex(big_endian(data.size(), 4)) + "\n");
}

/// One text, as people and their programs save it.
inline std::vector<std::string> saved_forms(const std::string& clean) {
  return {clean,
          replaced(clean, '\n', "\r\n"),
          "\xEF\xBB\xBF" + clean,
          utf16(replaced(clean, '\n', "\r\n"), true),
          utf16(clean, false),
          "\n\t " + replaced(clean, '\n', "\n\n  \xC2\xA0"),
          replaced(clean, '\n', "\n\xE2\x80\x8B"),
          clean.substr(0, clean.find_last_not_of('\n') + 1),
          clean + '\0'};
}

/// The ways to write bytes without PEM.
inline std::vector<std::string> bare_forms(view data) {
  const std::string hex = to_hex(data);
  std::string unpadded = to_base64(data);
  std::erase(unpadded, '=');
  return {hex + "\n",
          wrapped(hex, 61),
          "0X" + replaced(replaced(hex, 'a', "A"), 'f', "F"),
          wrapped(to_hex(data, "", ":"), 45),
          wrapped(to_hex(data, "", " "), 96),
          to_hex(data, "", "-"),
          "const char key[] = {\n" + to_hex(data, "0x", ", ") + "};\n",
          to_dump(data, true),
          to_dump(data, false),
          wrapped(to_base64(data), 76),
          replaced(to_base64(data), '/', "\\/"),
          replaced(replaced(unpadded, '+', "-"), '/', "_")};
}

}  // namespace test
