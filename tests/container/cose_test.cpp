#include "container/faults.hpp"
#include "hbs/host/containers.hpp"
#include "support/text_forms.hpp"

namespace test::cose_test {
namespace {

const blob& key() {
  static const blob made = plain_signer().key();
  return made;
}

bool is_valid(view message, const hbs::cose_options& options = {}) {
  return hbs::verify_cose(key(), message, options).answer == hbs::verdict::valid;
}

/// Both verifiers must refuse it alike.
fault fault_of(view message, const hbs::cose_options& options = {}) {
  const auto found = hbs::verify_cose_sign1(key(), message, options);
  CHECK(found.content.payload.empty());
  CHECK(refusal(hbs::verify_cose(key(), message, options)) == found.fault);
  return refusal(found);
}

fault fault_with(const std::string& protected_header, const std::string& open_header = "a0") {
  return fault_of(cose_parts{protected_header, open_header}.sign1());
}

/// A map with this many labels from 100 on.
std::string labels(unsigned count) {
  std::string map = to_hex(cbor_head(5, count));
  for (unsigned i = 0; i < count; ++i) map += to_hex(cbor_head(0, 100 + i)) + "00";
  return map;
}

const cose_parts body{.protected_header = "", .tag = "d862"};

blob with_signers(const std::vector<blob>& signers, const cose_parts& parts = body) {
  blob message = parts.start() + cbor_head(4, signers.size());
  for (const blob& signer : signers) message = message + signer;
  return message;
}

}  // namespace

TEST_CASE("a COSE_Sign1 gives its payload at every width of its length") {
  for (const std::size_t size : {0U, 23U, 24U, 255U, 256U, 65535U, 65536U}) {
    const cose_parts parts{.payload = seeded().bytes(size), .external = blob(size % 300)};
    const blob message = parts.sign1();
    const auto found =
        hbs::verify_cose_sign1<hbs::hss<hbs::lms_sha256_m32_h5_w1>, hbs::small_profile>(
            key(), message, {.external = parts.external});
    CHECK(found.answer == hbs::verdict::valid);
    CHECK(to_blob(found.content.payload) == parts.payload);
    CHECK(to_hex(found.content.protected_header) == parts.protected_header);
    CHECK(plain::verify_hss(key(), parts.signed_bytes(), found.signature));
    CHECK(hbs::cose_signed_start(size, parts.external) + parts.payload == parts.signed_bytes());
    const hbs::container_frame frame = hbs::cose_frame(found.signature, size);
    CHECK(frame.before + parts.payload + frame.after == message);
  }
  CHECK(to_hex(hbs::cose_signed_start(0xFFFFFFFF)).ends_with("405affffffff"));
  CHECK(to_hex(hbs::cose_signed_start(0x100000000)).ends_with("405b0000000100000000"));
}

TEST_CASE("no byte of a COSE_Sign1 can be changed, cut or added") {
  const blob message = cose_parts().sign1();
  REQUIRE(is_valid(message));
  const auto by_either = [](view changed) {
    return is_valid(changed) ||
           hbs::verify_cose_sign1(key(), changed).answer == hbs::verdict::valid;
  };
  CHECK(harmless_changes(message, by_either).empty());
  CHECK(valid_cuts(message, by_either) == 0);
  CHECK(fault_of(message + blob(1)) == fault::trailing_bytes);
  CHECK(fault_of(view(message).first(message.size() - 1)) == fault::malformed);
  CHECK(fault_of(cose_parts().sign1({.seed_number = 2})) == fault::none);
}

TEST_CASE("COSE takes a detached payload and external data only where they belong") {
  const cose_parts parts{.external = text("board 7"), .is_detached = true};
  const blob message = parts.sign1();
  CHECK(is_valid(message, {parts.payload, parts.external}));
  CHECK(fault_of(message, {parts.payload}) == fault::none);
  CHECK(fault_of(message, {flipped(parts.payload, 0), parts.external}) == fault::none);
  CHECK(fault_of(message, {.external = parts.external}) == fault::content_is_detached);
  CHECK(fault_of(cose_parts().sign1(), {parts.payload}) == fault::content_is_attached);

  bool can_read = true;
  const auto feed = [&](hbs::message_sink sink) {
    for (const std::uint8_t& byte : parts.payload) sink({&byte, 1});
    return can_read;
  };
  CHECK(is_valid(message, {{feed, parts.payload.size()}, parts.external}));
  CHECK(!is_valid(message, {{feed, parts.payload.size() + 1}, parts.external}));
  can_read = false;
  CHECK(hbs::verify_cose(key(), message, {{feed, parts.payload.size()}, parts.external}).answer ==
        hbs::verdict::read_failed);
  CHECK(fault_of(message, {{hbs::message_feed(), 0}}) == fault::content_is_detached);
}

TEST_CASE("the algorithm of COSE must be HSS and must be protected") {
  CHECK(fault_with("", "a101382d") == fault::unprotected_algorithm);
  CHECK(fault_with("a10300", "a101382d") == fault::unprotected_algorithm);
  for (const char* other : {"", "a10126", "a101182d", "a10181382d", "a120382d", "a101c1382d"})
    CHECK(fault_with(other) == fault::other_algorithm);
}

TEST_CASE("a critical header of COSE must be protected, present and understood") {
  CHECK(is_valid(cose_parts{"a401382d028301030403000440"}.sign1()));
  for (const char* header :
       {"a301382d02811863186300", "a301382d02816161616100", "a301382d0281200000",
        "a301382d0281000000", "a201382d028103", "a301382d028201050540"})
    CHECK(fault_with(header) == fault::critical_header);
  CHECK(fault_with("a201382d028104", "a10440") == fault::critical_header);
  for (const char* open : {"a1028101", "a20281040440"})
    CHECK(fault_with("a101382d", open) == fault::critical_header);
  for (const char* header : {"a201382d028001", "a201382d0201", "a201382d028180"})
    CHECK(fault_with(header) == fault::malformed);
}

TEST_CASE("no map of COSE may have a key twice, however it is spelled") {
  CHECK(fault_with("a201382d01382d") == fault::repeated_label);
  CHECK(fault_with("a20126190001382d") == fault::repeated_label);
  CHECK(fault_with("a101382d", "a101382d") == fault::repeated_label);
  for (const char* open : {"a204400440", "a2626162007802616200", "a10f81a22000380000"})
    CHECK(fault_with("a101382d", open) == fault::repeated_label);
  for (const char* open :
       {"a26261620062626200", "a26261620062616100", "a205002500", "a20fa10f000ea10f00",
        "a10fa10100", "a10f83fb3ff0000000000000c11b000000010000000af6"})
    CHECK(is_valid(cose_parts{.open_header = open}.sign1()));
}

TEST_CASE("COSE that is malformed or past a limit is refused") {
  const auto nested = [](unsigned depth) { return "a10f" + to_hex(blob(depth - 1, 0x81)) + "00"; };
  CHECK(is_valid(cose_parts{.open_header = nested(hbs::max_cose_depth)}.sign1()));
  CHECK(fault_with("a101382d", nested(hbs::max_cose_depth + 1)) == fault::too_deep);
  CHECK(fault_with("a101382d", nested(100000)) == fault::too_deep);
  CHECK(is_valid(cose_parts{.open_header = labels(hbs::max_cose_labels - 1)}.sign1()));
  CHECK(fault_with("a101382d", labels(hbs::max_cose_labels)) == fault::too_many_labels);
  CHECK(fault_with("a101382d", "bfff") == fault::indefinite_length);
  CHECK(fault_with("a101382d00") == fault::trailing_bytes);
  for (const char* open : {"80", "a14000", "a10f1c00", "a10f5bffffffffffffffff",
                           "a10f9bffffffffffffffff", "a10f5b0000000100000000"})
    CHECK(fault_with("a101382d", open) == fault::malformed);

  const blob signature = cbor_bytes(plain_signer().sign(cose_parts().signed_bytes()).signature);
  const blob headers = cose_parts().headers();
  for (const blob& start : {from_hex("d283") + headers + cbor_bytes(cose_parts().payload),
                            from_hex("d284") + headers + from_hex("f90016"),
                            cose_parts{.tag = "d1"}.start(), cose_parts{.tag = "d862"}.start()})
    CHECK(fault_of(start + signature, {}) == fault::malformed);
  CHECK(is_valid(cose_parts{.tag = ""}.sign1()));
  CHECK(is_valid(from_hex("d8129804") + headers + from_hex("5a0000000b") + cose_parts().payload +
                 signature));
}

TEST_CASE("a COSE_Sign needs one signature by the key, among any others") {
  const blob own = body.signer({});
  const blob stranger = body.signer({}, {.seed_number = 2});
  const blob ecdsa = from_hex("8343a10126a040");
  CHECK(is_valid(with_signers({ecdsa, stranger, own, stranger})));
  CHECK(is_valid(with_signers({own}, {.protected_header = "a0", .tag = ""})));
  CHECK(is_valid(with_signers(std::vector(hbs::max_signers, own))));
  const auto fault_in = [](view message) { return refusal(hbs::verify_cose(key(), message)); };
  CHECK(fault_in(with_signers({stranger, ecdsa})) == fault::none);
  CHECK(fault_in(with_signers({ecdsa})) == fault::other_algorithm);
  CHECK(fault_in(with_signers({})) == fault::malformed);
  CHECK(fault_in(with_signers({own, flipped(ecdsa, 0)})) == fault::malformed);
  CHECK(fault_in(with_signers({own}) + blob(1)) == fault::trailing_bytes);
  CHECK(fault_in(with_signers({own}, {.protected_header = ""})) == fault::malformed);
  CHECK(fault_in(body.start() + cbor_head(5, 1) + own) == fault::malformed);
  CHECK(fault_in(with_signers(std::vector(hbs::max_signers + 1, own))) == fault::too_many_signers);
  CHECK(fault_in(with_signers({body.signer({"", "a101382d"})})) == fault::unprotected_algorithm);
  CHECK(fault_in(with_signers({body.signer({"a301382d0281050540"})})) == fault::critical_header);
  const cose_parts critical{.protected_header = "a20281050540", .tag = "d862"};
  CHECK(fault_in(with_signers({critical.signer({})}, critical)) == fault::critical_header);
  CHECK(refusal(hbs::verify_cose_sign1(key(), with_signers({own}))) == fault::malformed);
  CHECK(harmless_changes(with_signers({own}), [](view changed) {
          return is_valid(changed);
        }).empty());
}

TEST_CASE("a COSE key is read with the checks of RFC 8778") {
  const hbs::public_key expected(hbs::family::hss, key());
  const blob raw = blob{0x20} + cbor_bytes(key());
  const auto read = [&](const std::string& start) {
    return hbs::read_cose_key(from_hex(start) + raw);
  };
  CHECK(*read("a20105") == expected);
  CHECK(*read("a5010503382d0483016161020fa0") == expected);
  CHECK(*hbs::read_cose_key(*hbs::write_cose_key(expected)) == expected);
  CHECK(read("a20102").error() == fault::other_algorithm);
  CHECK(read("a301050326").error() == fault::other_algorithm);
  CHECK(read("a30105048101").error() == fault::not_for_verifying);
  CHECK(read("a301050400").error() == fault::malformed);
  CHECK(read("a301050105").error() == fault::repeated_label);
  CHECK(read("a1").error() == fault::malformed);
  CHECK(hbs::read_cose_key(from_hex("a20105") + raw + blob(1)).error() == fault::trailing_bytes);
  CHECK(hbs::read_cose_key(from_hex("a2010520") + cbor_bytes(view(key()).subspan(4))).error() ==
        fault::malformed);
}

TEST_CASE("bare LMS and HSS with one level become each other, and nothing else does") {
  using enum hbs::family;
  const hbs::public_key framed(hss, key());
  const hbs::public_key bare(lms, view(key()).subspan(4));
  CHECK(*with_framing(framed, lms) == bare);
  CHECK(*with_framing(bare, hss) == framed);
  CHECK(*with_framing(bare, lms) == bare);
  CHECK(with_framing(bare, xmss).error() == hbs::status::wrong_scheme);
  CHECK(hbs::with_framing({xmss, key()}, hss).error() == hbs::status::wrong_scheme);
  CHECK(hbs::with_framing({lms, blob(132)}, hss).error() == hbs::status::unknown_type_code);
  CHECK(hbs::with_framing({hss, with_word(key(), 0, 2)}, lms).error() ==
        hbs::status::wrong_framing);
  CHECK(hbs::write_cose_key(bare).error() == hbs::status::wrong_scheme);
}

}  // namespace test::cose_test
