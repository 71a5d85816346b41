// hbs_m4_pack: makes the cases for the programs that run under QEMU.

#include <exception>
#include <fstream>
#include <iostream>
#include <iterator>
#include <span>
#include <stdexcept>
#include <vector>

#include "hbs/hbs.hpp"
#include "pack.hpp"
#include "support/value_of.hpp"

namespace test {
namespace {

constexpr const char* usage =
    "usage: hbs_m4_pack OUT matrix | brief | signing | vectors DIR | signing-vectors DIR |\n"
    "                       files [NAME RAW_KEY MESSAGE SIGNATURE]...";

blob read_file(const std::string& path) {
  std::ifstream in(path, std::ios::binary);
  if (!in) throw std::runtime_error("cannot read " + path);
  return {std::istreambuf_iterator<char>(in), {}};
}

std::string describe(const hbs::parameters& params) {
  const hbs::tree_shape tree = params.trees[0];
  return std::string(to_string(params.scheme)) +
         (tree.hash == hbs::hash_id::sha256 ? " SHA-256" : " SHAKE") +
         " n=" + std::to_string(tree.n) + " digit bits=" + std::to_string(tree.digit_bits);
}

/// `brief` is for -O0, which runs thirty times slower: one signature, and only the cheaper keys.
template <class Set>
void pack_matrix_set(pack& out, seeded& random, bool brief) {
  const hbs::tree_cache<Set, hbs::recompute> cache;
  host_case made = case_of(task::generate, describe(Set::params) + ", keygen", Set::params);
  made.secret = random.bytes(seed_size(Set::params));
  auto key = value_of(hbs::key_from_seed<hbs::small_profile>(Set::params, cache, made.secret));
  made.public_key = to_blob(key.public_key().raw());
  const hbs::tree_shape tree = Set::params.trees[0];
  const bool cheap = tree.digit_bits <= 2 || (tree.digit_bits == 4 && tree.n == 24);
  if (cheap || !brief) out.add(made);

  hbs::signer<Set, hbs::volatile_store, hbs::recompute, hbs::small_profile> signer(
      std::move(key), hbs::volatile_store({0, 2}), cache);
  // Within one block, and long enough that whole blocks are hashed where they lie.
  for (const std::size_t length : {1U, 500U}) {
    const std::string name = describe(Set::params) + ", " + std::to_string(length) + " B";
    host_case c = case_of(task::accept, name, Set::params);
    c.public_key = made.public_key;
    c.message = random.bytes(length);
    c.signature.resize(Set::signature_size);
    value_of(signer.sign(c.message, c.signature));
    if (length == 1 && !brief) out.add(c, true);
    if (length != 1) brief ? out.add(c) : out.add_verification(c);
  }
}

/// Each starts at leaf 30, so that keys of several levels go on into their next tree.
void pack_signing(pack& out) {
  constexpr std::uint64_t first = 30;
  seeded random;
  set_list<signing_hss, signing_xmssmt, signing_xmss>::for_each([&]<class Set>(Set) {
    host_case c = case_of(task::sign, describe(Set::params), Set::params);
    c.message = random.bytes(150);
    c.secret = random.bytes(seed_size(Set::params));
    c.index = big_endian(first, 8);
    if constexpr (std::is_same_v<Set, signing_xmss>) {
      using cache_type = hbs::tree_cache<Set, hbs::bds<signing_k>>;
      c.cache.resize(cache_type::size());
      const auto key = value_of(hbs::key_from_seed<hbs::small_profile>(
          Set::params, cache_type(c.cache), c.secret, {first}));
      c.secret.resize(hbs::private_key_size);
      write_private_key(key, std::span(c.secret).template first<hbs::private_key_size>());
    }
    out.add(c);
  });
}

void pack_files(pack& out, std::span<const std::string> words) {
  for (; words.size() >= 4; words = words.subspan(4)) {
    host_case c = case_of(task::accept, words[0], value_of(hbs::find_parameters(words[0])));
    c.public_key = read_file(words[1]);
    c.message = read_file(words[2]);
    c.signature = read_file(words[3]);
    out.add_verification(c);
  }
  if (!words.empty()) throw std::runtime_error(usage);
}

blob make_pack(const std::string& kind, std::span<const std::string> rest) {
  pack out;
  seeded random;
  if ((kind == "matrix" || kind == "brief") && rest.empty()) {
    matrix_sets::for_each(
        [&]<class Set>(Set) { pack_matrix_set<Set>(out, random, kind == "brief"); });
  } else if (kind == "signing" && rest.empty()) {
    pack_signing(out);
  } else if (kind == "vectors" && rest.size() == 1) {
    pack_verification_vectors(out, rest[0]);
  } else if (kind == "signing-vectors" && rest.size() == 1) {
    pack_signing_vectors(out, rest[0]);
  } else if (kind == "files") {
    pack_files(out, rest);
  } else {
    throw std::runtime_error(usage);
  }
  return out.finished();
}

}  // namespace
}  // namespace test

int main(int argc, char** argv) try {
  const std::vector<std::string> words(argv, argv + argc);
  if (words.size() < 3) throw std::runtime_error(test::usage);
  const test::blob data = test::make_pack(words[2], std::span(words).subspan(3));
  std::ofstream file(words[1], std::ios::binary);
  file.write(reinterpret_cast<const char*>(data.data()), std::ssize(data));
  if (!file.flush()) throw std::runtime_error("cannot write " + words[1]);
  return 0;
} catch (const std::exception& error) {
  std::cerr << error.what() << '\n';
  return 2;
}
