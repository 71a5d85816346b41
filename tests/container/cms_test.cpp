#include "container/faults.hpp"
#include "hbs/host/containers.hpp"
#include "support/named_key.hpp"

namespace test::cms_test {
namespace {

const blob& key() {
  static const blob made = plain_signer().key();
  return made;
}

bool is_valid(view file, const hbs::detached_content& detached = {}) {
  return hbs::verify_cms(key(), file, detached).answer == hbs::verdict::valid;
}

fault fault_of(view file, const hbs::detached_content& detached = {}) {
  const auto found = hbs::verify_cms(key(), file, detached);
  CHECK((found.content.size() == 0 && !found.content.whole()));
  return refusal(found);
}

blob content_in(const hbs::cms_content& content) {
  blob all;
  content.read([&](view piece) { all = all + piece; });
  CHECK(all.size() == content.size());
  return all;
}

const blob content = cms_parts().content;

blob right_digest() { return digest_attribute(plain::hash("SHA256", 32, content)); }

}  // namespace

TEST_CASE("CMS is valid with or without attributes, attached or detached, in DER or BER") {
  for (unsigned choice = 0; choice < 8; ++choice) {
    cms_parts parts{.is_detached = (choice & 1U) != 0, .is_indefinite = (choice & 2U) != 0};
    if ((choice & 4U) != 0) parts.attributes.reset();
    const blob file = parts.file();
    const auto detached =
        parts.is_detached ? hbs::detached_content(content) : hbs::detached_content();
    INFO(choice);
    const auto found = hbs::verify_cms(key(), file, detached);
    CHECK(found.answer == hbs::verdict::valid);
    CHECK(found.content.is_data());
    CHECK(content_in(found.content) == (parts.is_detached ? blob() : content));
    CHECK(valid_cuts(file, [&](view cut) { return is_valid(cut, detached); }) == 0);
    CHECK(fault_of(file + blob(2), detached) == fault::trailing_bytes);
    CHECK(fault_of(parts.file({.seed_number = 2}), detached) == fault::none);
    if (parts.is_detached) {
      CHECK(fault_of(file) == fault::content_is_detached);
      CHECK(fault_of(file, flipped(content, 0)) ==
            (parts.attributes ? fault::wrong_digest : fault::none));
    } else {
      CHECK(fault_of(file, content) == fault::content_is_attached);
    }
  }
}

TEST_CASE("of CMS only what is not signed can be changed") {
  const blob file = cms_parts().file();
  const auto offset_of = [&](view part) {
    return static_cast<std::size_t>(std::ranges::search(file, part).begin() - file.begin());
  };
  // The list of digest algorithms, and the signer's identifier.
  const std::size_t list = offset_of(sequence(oid(sha256_oid)));
  const std::size_t name = offset_of(cms_parts().signer_name) + 5;
  const std::size_t version = offset_of(cms_parts().version) + 2;
  const auto harmless = harmless_changes(file, [](view changed) { return is_valid(changed); });
  CHECK(!harmless.empty());
  for (const std::size_t at : harmless)
    CHECK(((at >= list && at < list + 13) || at == name || at == version));
}

TEST_CASE("the signed attributes of CMS must state its content's type and digest, once") {
  const auto with = [](const blob& attributes) {
    return fault_of(cms_parts{.attributes = attributes}.file());
  };
  const blob digest = plain::hash("SHA256", 32, content);
  CHECK(with(type_attribute(firmware_oid) + right_digest()) == fault::wrong_content_type);
  CHECK(fault_of(cms_parts{.type = firmware_oid}.file()) == fault::wrong_content_type);
  for (const blob& wrong :
       {flipped(digest, 31), to_blob(view(digest).first(24)), digest + blob(1), blob()})
    CHECK(with(type_attribute() + digest_attribute(wrong)) == fault::wrong_digest);
  for (const blob& wrong :
       {blob(), type_attribute(), right_digest(),
        type_attribute() + type_attribute() + right_digest(),
        type_attribute() + right_digest() + right_digest(),
        type_attribute() + right_digest() + from_hex("0500"),
        cms_attribute("03", oid(data_oid) + oid(data_oid)) + right_digest(),
        type_attribute() + cms_attribute("04", der_element(4, digest) + der_element(4, digest)),
        type_attribute() + indefinite(0x30, oid("2a03") + der_element(0x31, {})) + right_digest(),
        type_attribute() + from_hex("30810606022a033100") + right_digest()})
    CHECK(with(wrong) == fault::wrong_attributes);

  const blob firmware = cms_parts{.type = firmware_oid,
                                  .attributes = cms_attribute("05", {}) +
                                                type_attribute(firmware_oid) + right_digest()}
                            .file();
  const auto found = hbs::verify_cms(key(), firmware);
  CHECK(to_blob(found.content.type()) == from_hex(firmware_oid));
  CHECK(!found.content.is_data());
}

TEST_CASE("a signature on the attributes of CMS does not pass as one on a content") {
  const cms_parts honest;
  for (const blob& more : {blob(), cms_attribute("05", der_element(4, blob(300)))}) {
    const cms_parts forged{.content = der_element(0x31, more + *honest.attributes),
                           .attributes = std::nullopt};
    CHECK(fault_of(forged.file()) == fault::attributes_as_content);
  }
  for (const char* innocent :
       {"310530030601", "3105300306012a2a", "3205300306012a", "3105310306012a", "3105300305012a"})
    CHECK(is_valid(cms_parts{.content = from_hex(innocent), .attributes = std::nullopt}.file()));
  CHECK(fault_of(cms_parts{.type = firmware_oid, .attributes = std::nullopt}.file()) ==
        fault::wrong_content_type);
}

TEST_CASE("the algorithms of CMS must be those of the key") {
  CHECK(is_valid(cms_parts{.digest_algorithm = oid(sha256_oid) + from_hex("0500")}.file()));
  for (const blob& other : {oid(shake256_oid), oid(sha256_oid) + from_hex("0400")})
    CHECK(fault_of(cms_parts{.digest_algorithm = other}.file()) == fault::wrong_digest_algorithm);
  for (const blob& other : {oid("2b06010505070622"), oid(hss_oid) + from_hex("0500")})
    CHECK(fault_of(cms_parts{.algorithm = other}.file()) == fault::other_algorithm);
  CHECK(hbs::verify_cms(blob(60), cms_parts().file()).answer == hbs::verdict::wrong_key_type);

  const plain_signer shake{"lms_shake_m24_h5_w1", 1, 40};
  const cms_parts parts{
      .attributes = type_attribute() + digest_attribute(plain::hash("SHAKE256", 64, content)),
      .digest_algorithm = oid(shake256_oid)};
  CHECK(hbs::verify_cms(shake.key(), parts.file(shake)).answer == hbs::verdict::valid);
}

TEST_CASE("CMS needs one signature by the key, among any others") {
  const cms_parts parts;
  const blob own = parts.signer();
  const blob stranger = parts.signer({.seed_number = 2});
  const blob ecdsa = cms_parts{.algorithm = oid("2a8648ce3d040302")}.signer();
  CHECK(is_valid(parts.with_signers(ecdsa + stranger + own + stranger)));
  CHECK(is_valid(
      parts.with_signers(cms_parts{.content = text("other")}.signer({.seed_number = 2}) + own)));
  CHECK(is_valid(parts.with_signers(repeated(own, hbs::max_signers))));
  CHECK(fault_of(parts.with_signers(repeated(own, hbs::max_signers + 1))) ==
        fault::too_many_signers);
  CHECK(fault_of(parts.with_signers({})) == fault::other_algorithm);
  CHECK(fault_of(parts.with_signers(own + sequence({}))) == fault::malformed);
  CHECK(fault_of(cms_parts{.content = text("other")}.with_signers(own + stranger)) ==
        fault::wrong_digest);
  const blob carried =
      x509_file(certificate_fields(plain_signer{.seed_number = 2}.key()), {.seed_number = 2});
  CHECK(fault_of(cms_parts{.certificates = der_element(0xA0, carried)}.with_signers(stranger)) ==
        fault::none);
}

TEST_CASE("BER may have the content of CMS in nested pieces, up to a limit") {
  const auto nested = [](unsigned depth, blob (*element)(std::uint8_t, view)) {
    blob pieces = der_element(4, view(content).first(3)) + der_element(4, {}) +
                  from_hex("04820008") + view(content).subspan(3);
    for (; depth > 0; --depth) pieces = element(0x24, pieces);
    return cms_parts{.spelled_content = pieces}.file();
  };
  for (const auto element : {der_element, indefinite}) {
    const blob file = nested(hbs::max_cms_depth, element);
    const auto found = hbs::verify_cms(key(), file);
    CHECK(content_in(found.content) == content);
    CHECK(!found.content.whole());
    CHECK(fault_of(nested(hbs::max_cms_depth + 1, element)) == fault::too_deep);
  }
  CHECK(fault_of(repeated(from_hex("3080"), 100000)) == fault::too_deep);
}

TEST_CASE("CMS that is malformed is refused") {
  const blob octets = der_element(4, content);
  CHECK(is_valid(cms_parts{.signer_name = from_hex("0201013000"),
                           .after_signature = from_hex("a100"),
                           .version = from_hex("020105"),
                           .certificates = from_hex("a000a100")}
                     .file()));
  for (const cms_parts& parts : {cms_parts{.signer_name = from_hex("0201023000")},
                                 {.signer_name = from_hex("0201033000")},
                                 {.digest_algorithm = oid(sha256_oid) + from_hex("05000500")},
                                 {.after_signature = from_hex("0500")},
                                 {.after_signature = from_hex("a1")},
                                 {.version = from_hex("020102")},
                                 {.version = from_hex("02020101")},
                                 {.spelled_content = sequence(octets)},
                                 {.spelled_content = octets + octets},
                                 {.spelled_content = blob()},
                                 {.spelled_content = blob{4, 0x85, 0, 0, 0, 0, 11} + content},
                                 {.certificates = indefinite(0xA0, indefinite(4, {}))},
                                 {.certificates = indefinite(0xA0, from_hex("1f0100"))},
                                 {.certificates = indefinite(0xA0, from_hex("000100"))}})
    CHECK(fault_of(parts.file()) == fault::malformed);
}

TEST_CASE("CMS reports a content that cannot be read and a hash engine that fails") {
  using engine_set = hbs::hss<hbs::lms_sha256_m32_h5_w1>::with_hash<watched_hash>;
  const blob file = cms_parts{.is_detached = true}.file();
  const auto unreadable = [](hbs::message_sink sink) {
    sink(content);
    return false;
  };
  CHECK(hbs::verify_cms(key(), file, {unreadable, 0}).answer == hbs::verdict::read_failed);
  watched_hash::reset();
  CHECK(hbs::verify_cms<engine_set>(key(), file, content).answer == hbs::verdict::valid);
  watched_hash::fail_at = std::exchange(watched_hash::calls, 0);
  CHECK(hbs::verify_cms<engine_set>(key(), file, content).answer == hbs::verdict::hash_failed);
  watched_hash::reset();
}

TEST_CASE("the lengths of the CMS that is written are right at every width") {
  const hbs::public_key signer(hbs::family::hss, key());
  for (const std::size_t size : {0U, 127U, 128U, 255U, 256U, 65535U, 65536U, 1U << 24U}) {
    cms_parts parts{
        .content = blob(size, 7),
        .signer_name = from_hex("020103") + der_element(0x80, hbs::key_identifier(signer))};
    parts.attributes =
        type_attribute() +
        cms_attribute("34", sequence(sequence(oid(sha256_oid)) + der_element(0xA1, oid(hss_oid)))) +
        digest_attribute(plain::hash("SHA256", 32, parts.content));
    const blob attributes = *hbs::cms_signed_attributes(signer, [&](hbs::message_sink sink) {
      sink(parts.content);
      return true;
    });
    const auto frame =
        hbs::cms_frame({signer}, attributes, plain_signer().sign(attributes).signature, size);
    const blob file = frame.before + parts.content + frame.after;
    CHECK((file == parts.file() && is_valid(file)));
  }
  const auto fails = [](hbs::message_sink /*sink*/) { return false; };
  CHECK(hbs::cms_signed_attributes(signer, fails).error() == hbs::status::message_unreadable);
  CHECK(hbs::cms_signed_attributes({hbs::family::xmss, key()}, fails).error() ==
        hbs::status::wrong_scheme);
}

}  // namespace test::cms_test
