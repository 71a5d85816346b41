// Keys and signatures, through every verifier, and through the plain one on OpenSSL.
//
// An input is a byte of flags, a piece size, the lengths of key and message, those two, and the
// signature.

#include "assure/fuzz/fuzz.hpp"
#include "hbs/host/audit.hpp"
#include "support/plain.hpp"

namespace fuzz {
namespace {

using hbs::family;
using hbs::verdict;

/// The alias of each XMSS or XMSS^MT set comes from the library; its code is plain's own.
bool plainly_valid(family scheme, view key, view message, view signature) {
  if (scheme == family::hss) return plain::verify_hss(key, message, signature);
  if (scheme == family::lms)
    return plain::verify_hss(test::big_endian(1, 4) + key, message,
                             test::big_endian(0, 4) + signature);
  static const auto sets = [] {
    std::vector<std::pair<family, plain::xmss_set>> all;
    hbs::for_each_registered([&](const hbs::parameters& set) {
      const std::string alias = std::string(type_name_of(set).view()).substr(5);
      if (set.scheme != family::lms) all.emplace_back(set.scheme, plain::xmss_named(alias));
    });
    return all;
  }();
  return std::ranges::any_of(sets, [&](const auto& set) {
    return set.first == scheme && plain::verify_xmss(set.second, key, message, signature);
  });
}

/// The parsers that verify nothing must accept whatever is valid, and read only what is there.
void describe(family scheme, view key, view signature, bool valid) {
  const auto form = hbs::reuse_audit({scheme, key}).add("name", signature, valid);
  bool read = false;
  hbs::for_each_form(signature, [&](const hbs::signature_form& reading) {
    expect(is_registered(reading.params), "a reading is of a registered set");
    read = read || reading.params.scheme == scheme;
  });
  expect(!valid || (!form && read), "a valid signature has a reading");
}

template <family Single, family Layered, class Named>
void verify_every_way(view input) {
  cutter in(input);
  const std::uint64_t flags = in.number(1);
  const std::size_t piece = 1 + in.number(1);
  const std::size_t key_size = in.number(1);
  const std::size_t message_size = in.number(1);
  const blob key = in.take(key_size);
  const blob message = in.take(message_size);
  const blob signature = in.rest();
  const family scheme = flags % 2 == 0 ? Single : Layered;

  const verdict whole = hbs::verify<profile>(scheme, key, message, signature);
  const bool valid = whole == verdict::valid;
  describe(scheme, key, signature, valid);
  // Each of these costs a verification, so an input picks one.
  switch (flags / 2 % 6) {
    case 0:
      expect(valid == plainly_valid(scheme, key, message, signature), "OpenSSL's verdict is ours");
      break;
    case 1: {
      hbs::verifier<hbs::any_scheme, profile> stream(scheme, key, signature);
      for (cutter pieces(message); true;) {
        const blob next = pieces.take(piece);
        stream.update(next);
        if (next.empty()) break;
      }
      expect(stream.finish() == whole, "the streaming verdict is the same");
      break;
    }
    case 2: {
      using source = hbs::detail::memory_source;
      expect(hbs::verify_from<profile>(scheme, key, source{message}, source{signature}) == whole,
             "a source's verdict is the same");
      break;
    }
    case 3: {
      const std::array<hbs::signed_message, 2> two{{{message, signature}, {message, key}}};
      std::array<verdict, 2> answers{};
      static_cast<void>(hbs::verify_batch<profile>(scheme, key, two, answers));
      expect(answers[0] == whole && answers[1] != verdict::valid, "a batch's verdict is the same");
      break;
    }
    case 4: {
      const bool named = hbs::verify<Named, profile>(key, message, signature) == verdict::valid;
      const bool chosen =
          hbs::verify<profile>(Named::params, key, message, signature) == verdict::valid;
      expect(named == chosen && (!named || valid || scheme != Named::params.scheme),
             "a named set's verdict is the same");
      break;
    }
    default:
      const hbs::near_miss cause = hbs::diagnose<profile>({scheme, key}, signature).cause;
      expect(!valid || cause == hbs::near_miss::none, "a valid signature is no near miss");
  }
}

std::vector<blob> seeds_of(std::initializer_list<std::pair<const char*, family>> sets) {
  std::vector<blob> all;
  const blob message = test::text("firmware");
  for (const auto& [name, scheme] : sets) {
    const sample made = signed_by(name, message, scheme);
    const unsigned layered = scheme == family::hss || scheme == family::xmssmt ? 1 : 0;
    for (unsigned way = 0; way < 6; ++way) {
      all.push_back(test::big_endian(2 * way + layered, 1) + blob{2} +
                    test::big_endian(made.key.raw().size(), 1) +
                    test::big_endian(message.size(), 1) + made.key.raw() + message +
                    made.signature);
    }
  }
  return all;
}

}  // namespace

target lms_target() {
  using level = hbs::lms_sha256_m24_h5_w2;
  return {"lms", verify_every_way<family::lms, family::hss, hbs::hss<level, level>>, [] {
            return seeds_of(
                {{"lms_sha256_m32_h5_w4", family::lms},
                 {"lms_shake_m24_h5_w1", family::lms},
                 {"lms_shake_m32_h5_w2", family::hss},
                 {"lms_sha256_m24_h5_w2,lms_sha256_m24_h5_w2", family::hss},
                 {"lms_sha256_m24_h5_w1,lms_sha256_m24_h5_w4,lms_sha256_m24_h5_w2", family::hss}});
          }};
}

target xmss_target() {
  return {"xmss", verify_every_way<family::xmss, family::xmssmt, hbs::xmss_sha2_10_256>, [] {
            return seeds_of({{"xmss_sha2_10_256", family::xmss},
                             {"xmssmt_sha2_20_4_192", family::xmssmt},
                             {"xmssmt_sha2_20_4_512", family::xmssmt},
                             {"xmssmt_shake_20_4_256", family::xmssmt},
                             {"xmssmt_shake256_20_4_192", family::xmssmt}});
          }};
}

}  // namespace fuzz
