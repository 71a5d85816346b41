#include "rejection.hpp"

namespace cli {
namespace {

/// Of a public key, which names only its top level.
std::string key_set_name(hbs::parameters set) {
  if (is_registered(set)) return std::string(to_string(set.scheme)) + ", " + name_of(set).c_str();
  const std::string levels = std::to_string(set.levels);
  set.levels = 1;
  return "hss with " + levels + " levels under " + name_of(set).c_str();
}

std::string advice(const hbs::diagnosis& found, const hbs::parameters& set, std::size_t size) {
  switch (found.cause) {
    case hbs::near_miss::lacks_hss_framing:
      return "; give --scheme lms, or put four zero bytes before the signature";
    case hbs::near_miss::has_hss_framing:
      return "; give --scheme hss, or remove the signature's first four bytes";
    case hbs::near_miss::other_xmss_family:
    case hbs::near_miss::other_set:
      return ": it has the form of " + key_set_name(found.params) + ", and the key is " +
             key_set_name(set);
    case hbs::near_miss::message_appended:
    case hbs::near_miss::bytes_appended:
      return ": of its " + std::to_string(size) + " bytes, the signature is the first " +
             std::to_string(signature_size(found.params));
    default: return {};
  }
}

/// Whether a cause says that the file is no signature of any set.
bool is_no_signature(hbs::near_miss cause) {
  using enum hbs::near_miss;
  return cause == damaged_text || cause == no_signature || cause == blank || cause == cms ||
         cause == cose;
}

}  // namespace

std::string explain(hbs::verdict answer, const hbs::public_key& key, const loaded_signature& file) {
  const hbs::byte_view signature = file.raw;
  const hbs::parameters set = *hbs::find_parameters(key);
  const hbs::diagnosis found = hbs::diagnose(key, signature);
  const std::string reason = to_string(answer);
  if (signature.empty()) return "it is not a signature: the file is empty";
  if (signature.front() == go_xmssmt_mark && signature.size() == 4 + signature_size(set))
    return go_xmssmt_signature;
  if (file.is_dump && is_no_signature(found.cause)) return unread_hex_dump;
  if (is_no_signature(found.cause)) return to_string(found.cause);
  if (found.cause != hbs::near_miss::none) {
    // Any other verdict is only the first thing that the verifier tripped over.
    return (answer == hbs::verdict::wrong_signature_length ? reason + "; " : "") +
           to_string(found.cause) + advice(found, set, signature.size());
  }
  if (answer == hbs::verdict::wrong_signature_length) {
    return reason + ": " + std::to_string(signature.size()) + " bytes" +
           (is_registered(set) ? ", where " + std::string(name_of(set).view()) + " has " +
                                     std::to_string(signature_size(set))
                               : "");
  }
  const bool disputed = (set.scheme == hbs::family::xmss || set.scheme == hbs::family::xmssmt) &&
                        set.trees[0].n == 24;
  return reason +
         (disputed
              ? " (if it is from Bouncy Castle 1.87: that departs from SP 800-208 for this set)"
              : "");
}

}  // namespace cli
