// What a signer stores: the key file, the witness, an unfinished key, and flash.
//
// An input is a byte that picks one of them, a byte of flags, and the contents. Since no fuzzer
// guesses a SHA-256, the flags have checksums and tags mended.

#include "assure/fuzz/fuzz.hpp"
#include "hbs/host.hpp"
#include "support/flash_image.hpp"
#include "support/scratch.hpp"

namespace fuzz {
namespace {

using hbs::detail::block_size;
using hbs::detail::tag_of;

constexpr unsigned mends_checksum = 1;
constexpr unsigned mends_tags = 2;
constexpr unsigned cuts_file = 4;
constexpr unsigned signs = 0xF0;
constexpr const char* usual_set = "lms_sha256_m24_h5_w2";

const test::scratch& folder() {
  static const test::scratch one("/dev/shm");
  return one;
}

void put(const std::string& name, view contents) {
  folder().write(name, contents);
  ::chmod((folder() / name).c_str(), 0600);
}

hbs::key_options options(bool use_witness) {
  return {.use_witness = use_witness, .witness_folder = folder() / "", .on_warning = nullptr};
}

/// The input has only the parts of the three blocks that are not padding, and then a length.
blob state_file_from(cutter& in, std::uint64_t flags, std::size_t head_size) {
  blob file(hbs::detail::state_file_size);
  const auto fill = [&](std::size_t at, view with) {
    hbs::detail::copy(with, std::span(file).subspan(at));
  };
  fill(0, in.take(head_size));
  fill(block_size - 24, in.take(24));
  constexpr std::size_t body = hbs::detail::key_body_size;
  if ((flags & mends_checksum) != 0 && head_size > body)
    fill(body, tag_of({}, view(file).first(body)));
  const hbs::detail::range_codec codec(view(file).first(block_size));
  for (const std::size_t at : {block_size, 2 * block_size}) {
    const hbs::index_range range{in.number(8), in.number(8)};
    if ((flags & mends_tags) != 0) codec.write(range, std::span(file).subspan(at));
  }
  if ((flags & cuts_file) != 0) file.resize(in.number(2));
  return file;
}

blob whole_range() { return test::big_endian(0, 8) + test::big_endian(32, 8); }
blob after_head() {
  return blob(8) + whole_range() + whole_range() + whole_range() + blob{0x20, 0x10};
}

const sample& usual() {
  static const sample made = signed_by(usual_set, {});
  return made;
}

bool is_cheap(const hbs::parameters& set) {
  return set.levels <= 2 && std::ranges::all_of(set.trees, [](hbs::tree_shape tree) {
           return tree.height <= 5 && tree.digit_bits <= 2;
         });
}

void open_key(cutter& in, std::uint64_t flags) {
  put("key", state_file_from(in, flags, hbs::private_key_size));
  auto opened = hbs::key_file::open(folder() / "key", options(false));
  if (!opened) return;
  const hbs::parameters set = opened->key.params();
  const hbs::public_key key = opened->key.public_key();
  const hbs::index_range range = opened->store.range();
  expect(range.end <= set.capacity(), "a range lies within the key");
  // What `hbs status` and `hbs pubkey` ask of it.
  expect(!name_of(set).view().empty() && !type_name_of(set).view().empty() &&
             signature_size(set) != 0 && write_public_key(key, hbs::key_format::hex),
         "an open key can be described");
  if ((flags & signs) != signs || !is_cheap(set)) return;
  std::filesystem::remove(folder() / "key.cache");
  auto signer = hbs::file_signer<hbs::any_scheme, profile>::open(std::move(*opened));
  const auto made = signer ? signer->sign({}, {.self_check = false}) : signer.error();
  if (!made) return;
  expect(made->index == range.next && range.size() != 0, "a key signs at its next index");
  expect(hbs::verify<profile>(set, key.raw(), {}, made->bytes) == hbs::verdict::valid,
         "what a key signs is valid");
}

void open_witness(cutter& in, std::uint64_t flags) {
  const blob whole = usual().stored_key + after_head();
  cutter good(whole);
  put("key", state_file_from(good, mends_tags, hbs::private_key_size));
  const auto name =
      hbs::key_file::open(folder() / "key", options(true))->store.witness_path().filename();
  put(name, state_file_from(in, flags, hbs::detail::record_size<hbs::detail::witness_record>));
  auto opened = hbs::key_file::open(folder() / "key", options(true));
  const bool committed = opened && opened->store.commit(1);
  expect(!committed || !opened->refusal, "a witness that would refuse does");
  if (opened && opened->store.advance_to_witness())
    expect(opened->store.range().is_inside({0, 32}), "a range only shrinks");
  std::filesystem::remove(folder() / name);
}

void open_partial(cutter& in, std::uint64_t flags) {
  const hbs::parameters set = hbs::lms_sha256_m32_h15_w4::params;
  blob file = in.rest();
  if ((flags & mends_checksum) != 0) file = file + tag_of({}, file);
  put("tall.partial", file);
  const auto found = hbs::detail::partial_key::open(folder() / "tall", set);
  expect(!found || (found->leaves_done() % 4096 == 0 && found->leaves_done() <= set.capacity()),
         "a key resumes at a stage of its tree");
}

using ram_flash = test::flash_image<512, 8>;

/// Returns the first index that it commits, if any.
std::optional<std::uint64_t> use_flash(ram_flash& flash, const hbs::private_key& key) {
  blob storage(100);
  hbs::detail::flash_cache cache(flash, key, storage);
  cache.load();
  auto store = hbs::flash_store<ram_flash>::open(flash, key);
  const auto taken = store ? store->commit(1) : store.error();
  if (!taken) return std::nullopt;
  expect(store->commit(1).error() != hbs::status::store_failed && cache.save(taken->end),
         "sound flash takes writes");
  return taken->next;
}

void open_flash(cutter& in, std::uint64_t /*flags*/) {
  const auto key = hbs::read_private_key(usual().stored_key);
  ram_flash flash;
  hbs::detail::copy(in.take(flash.cells.size()), flash.cells);
  const auto first = use_flash(flash, *key);
  const auto second = use_flash(flash, *key);
  expect(!first || second > first, "flash that has committed opens, and moves on");
}

void open_state(view input) {
  cutter in(input);
  const std::array ways{open_key, open_witness, open_partial, open_flash};
  const auto way = ways[in.number(1) % ways.size()];
  way(in, in.number(1));
}

template <class Record>
blob encoded(const Record& record) {
  blob out(hbs::detail::record_size<Record>);
  hbs::detail::writer to(out);
  write_record(to, record);
  return out;
}

std::vector<blob> state_seeds() {
  const auto key = hbs::read_private_key(usual().stored_key);
  hbs::detail::witness_record witness{.params = key->params()};
  hbs::detail::copy(view(usual().seed).last(16), witness.identity);
  const hbs::detail::partial_record partial{
      hbs::detail::partial_magic, 1, {hbs::lms_sha256_m32_h15_w4::params, {}, {}}, 4096, {}};
  std::vector<blob> all{blob{1, mends_tags} + encoded(witness) + after_head(),
                        blob{2, mends_checksum} + encoded(partial)};
  for (const char* name :
       {usual_set, "lms_shake_m24_h5_w1,lms_shake_m24_h5_w2", "xmssmt_sha2_20_4_192"}) {
    const blob stored = signed_by(name, {}).stored_key + after_head();
    all.push_back(blob{0, mends_checksum | mends_tags} + stored);
    all.push_back(blob{0, mends_checksum | mends_tags | signs} + stored);
  }
  ram_flash flash;
  expect(hbs::flash_store<ram_flash>::provision(flash, *key, {0, 32}) == hbs::status::ok,
         "flash is provisioned");
  for (int uses = 0; uses < 3; ++uses, use_flash(flash, *key))
    all.push_back(blob{3, 0} + flash.cells);
  return all;
}

}  // namespace

target state_target() { return {"state", open_state, state_seeds}; }

}  // namespace fuzz
