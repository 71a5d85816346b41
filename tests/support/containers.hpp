// COSE, CMS and X.509, written without the library, so that a test can get any part of them wrong.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "support/foreign_files.hpp"
#include "support/plain.hpp"

namespace test {

/// Signs at one index again and again, which only a test may do. Its paths are real.
struct plain_signer {
  std::string set = "lms_sha256_m32_h5_w1";
  std::uint64_t seed_number = 1;
  std::size_t seed_size = 48;

  [[nodiscard]] plain::signed_message sign(view message) const {
    return plain::sign(set, seeded(seed_number).bytes(seed_size), 3, message, plain::paths::real);
  }
  [[nodiscard]] blob key() const { return sign({}).public_key; }
};

inline blob repeated(view part, std::size_t times) {
  blob all;
  for (; times > 0; --times) all.insert(all.end(), part.begin(), part.end());
  return all;
}

inline blob cbor_head(unsigned major, std::uint64_t value) {
  if (value < 24) return big_endian(32 * major + value, 1);
  unsigned power = 0;
  while (power < 3 && value >> (8U << power) != 0) ++power;
  return big_endian(32 * major + 24 + power, 1) + big_endian(value, std::size_t{1} << power);
}

inline blob cbor_bytes(view data) { return cbor_head(2, data.size()) + data; }

// NOLINTBEGIN(readability-redundant-member-init): they let a test leave members out
/// Headers are in hex.
struct cose_parts {
  std::string protected_header = "a101382d";
  std::string open_header = "a0";
  blob payload = text("the payload");
  blob external{};
  bool is_detached = false;
  std::string tag = "d2";

  [[nodiscard]] blob start() const {
    return from_hex(tag + "84") + headers() + (is_detached ? blob{0xF6} : cbor_bytes(payload));
  }
  [[nodiscard]] blob headers() const {
    return cbor_bytes(from_hex(protected_header)) + from_hex(open_header);
  }
  [[nodiscard]] blob signed_bytes() const {
    return blob{0x84, 0x6A} + text("Signature1") + cbor_bytes(from_hex(protected_header)) +
           cbor_bytes(external) + cbor_bytes(payload);
  }
  [[nodiscard]] blob sign1(const plain_signer& by = {}) const {
    return start() + cbor_bytes(by.sign(signed_bytes()).signature);
  }

  /// One signer of a COSE_Sign that has these parts as its body.
  [[nodiscard]] blob signer(const cose_parts& own, const plain_signer& by = {}) const {
    const blob body = from_hex(protected_header == "a0" ? "" : protected_header);
    const blob message = blob{0x85, 0x69} + text("Signature") + cbor_bytes(body) +
                         cbor_bytes(from_hex(own.protected_header)) + cbor_bytes(external) +
                         cbor_bytes(payload);
    return blob{0x83} + own.headers() + cbor_bytes(by.sign(message).signature);
  }
};
// NOLINTEND(readability-redundant-member-init)

inline constexpr const char* hss_oid = "2a864886f70d0109100311";
inline constexpr const char* data_oid = "2a864886f70d010701";
inline constexpr const char* firmware_oid = "2a864886f70d0109100110";
inline constexpr const char* sha256_oid = "608648016503040201";
inline constexpr const char* shake256_oid = "60864801650304020c";

inline blob oid(const std::string& hex) { return der_element(6, from_hex(hex)); }
inline blob sequence(view contents) { return der_element(0x30, contents); }
inline blob indefinite(std::uint8_t tag, view contents) {
  return blob{tag, 0x80} + contents + blob(2);
}

inline blob cms_attribute(const std::string& type, view values) {
  return sequence(oid("2a864886f70d0109" + type) + der_element(0x31, values));
}
inline blob type_attribute(const std::string& type = data_oid) {
  return cms_attribute("03", oid(type));
}
inline blob digest_attribute(view digest) { return cms_attribute("04", der_element(4, digest)); }

// NOLINTBEGIN(readability-redundant-member-init): they let a test leave members out
struct cms_parts {
  blob content = text("the content");
  std::string type = data_oid;
  bool is_detached = false;
  std::optional<blob> attributes =
      type_attribute() + digest_attribute(plain::hash("SHA256", 32, content));
  blob signer_name = from_hex("0201038001ee");  ///< The signer's version and identifier.
  blob digest_algorithm = oid(sha256_oid);
  blob algorithm = oid(hss_oid);
  blob after_signature{};
  blob version = from_hex("020103");
  std::optional<blob> spelled_content{};  ///< In place of one OCTET STRING.
  blob certificates{};
  bool is_indefinite = false;

  [[nodiscard]] blob signer(const plain_signer& by = {}) const {
    return signer_with(by.sign(attributes ? der_element(0x31, *attributes) : content).signature);
  }

  [[nodiscard]] blob signer_with(view signature) const {
    return sequence(signer_name + sequence(digest_algorithm) +
                    (attributes ? der_element(0xA0, *attributes) : blob()) + sequence(algorithm) +
                    der_element(4, signature) + after_signature);
  }

  [[nodiscard]] blob with_signers(view signers) const {
    const auto element = is_indefinite ? indefinite : der_element;
    const blob inside =
        is_detached ? blob() : element(0xA0, spelled_content.value_or(der_element(4, content)));
    const blob data = version + element(0x31, sequence(digest_algorithm)) +
                      element(0x30, oid(type) + inside) + certificates + element(0x31, signers);
    return element(0x30, oid("2a864886f70d010702") + element(0xA0, element(0x30, data)));
  }

  [[nodiscard]] blob file(const plain_signer& by = {}) const { return with_signers(signer(by)); }
};
// NOLINTEND(readability-redundant-member-init)

inline blob common_name(const std::string& name) {
  return sequence(der_element(0x31, sequence(oid("550403") + der_element(0x0C, text(name)))));
}

inline blob x509_extension(const std::string& last_arc, const std::string& value) {
  return sequence(oid("551d" + last_arc) + der_element(4, from_hex(value)));
}

/// `algorithm` is the contents of the outer AlgorithmIdentifier.
inline blob x509_file(view signed_fields, const plain_signer& by = {},
                      view algorithm = oid(hss_oid)) {
  const blob part = sequence(signed_fields);
  return sequence(part + sequence(algorithm) + der_element(3, blob{0} + by.sign(part).signature));
}

inline blob request_fields(view key, view subject = common_name("Leaf"), view attributes = {}) {
  return from_hex("020100") + subject + key_info(hss_oid, key) + der_element(0xA0, attributes);
}

inline blob certificate_fields(view key, view extensions = {},
                               const std::string& end = "20560101000000Z") {
  return from_hex("a003020102020107") + sequence(oid(hss_oid)) + common_name("Root") +
         sequence(der_element(0x17, text("260101000000Z")) + der_element(0x18, text(end))) +
         common_name("Leaf") + key_info(hss_oid, key) +
         (extensions.empty() ? blob() : der_element(0xA3, sequence(extensions)));
}

inline blob crl_fields() {
  return from_hex("020101") + sequence(oid(hss_oid)) + common_name("Root") +
         der_element(0x17, text("260101000000Z"));
}

}  // namespace test
