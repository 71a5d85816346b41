// What guards a key: a header of format 2, a remote witness's record and address, a passphrase
// file, and a line of the log. The first byte of an input picks one.

#include "assure/fuzz/fuzz.hpp"
#include "command/log_line.hpp"
#include "command/passphrase_line.hpp"
#include "hbs/host.hpp"
#include "hbs/passphrase.hpp"
#include "support/scratch.hpp"

namespace fuzz {
namespace guards {
namespace {

using hbs::detail::service_record;
constexpr std::size_t fields_size = hbs::detail::record_size<hbs::detail::header_record>;
constexpr const char* set_name = "lms_sha256_m24_h5_w2";

/// Refuses to stretch what would take long.
struct cheap_cipher final : hbs::key_cipher {
  hbs::host_error seal(hbs::sealed_seed& seed, view context) override {
    return real.seal(seed, context);
  }
  hbs::host_error open(hbs::sealed_seed& seed, view context) override {
    const bool is_slow =
        seed.memory_kib > 64 && seed.memory_kib <= hbs::max_passphrase_costs.memory_kib;
    return is_slow ? hbs::host_error{hbs::status::cancelled, ""} : real.open(seed, context);
  }

  hbs::passphrase_cipher real{"passphrase", {1, 8}};
};

struct sealed_key {
  sealed_key() {
    const auto made = hbs::create_key_file<hbs::any_scheme, profile>(
        folder / "key", *hbs::find_parameters(set_name), options, {}, [](hbs::byte_span out) {
          std::ranges::fill(out, 7);
          return true;
        });
    expect(static_cast<bool>(made), "a key is made");
    file = folder.read("key");
  }

  test::scratch folder{"/dev/shm"};
  hbs::key_options options{
      .use_witness = false, .on_warning = nullptr, .cipher = std::make_shared<cheap_cipher>()};
  blob file;
};

const sealed_key& usual() {
  static const sealed_key one;
  return one;
}

/// The input is XORed into the headers. Two flags for each say whether it is left alone, and
/// whether its checksum is mended.
void open_header(cutter& in) {
  const std::uint64_t flags = in.number(1);
  const blob changes = in.take(fields_size);
  blob file = usual().file;
  for (const unsigned copy : {0U, 1U}) {
    hbs::detail::header_block header;
    hbs::detail::copy(view(usual().file).first(header.size()), header);
    for (std::size_t i = 0; i < changes.size() && (flags >> copy & 4U) == 0; ++i)
      header[i] ^= changes[i];
    if ((flags >> copy & 1U) != 0)
      hbs::detail::copy(hbs::detail::header_checksum(header),
                        std::span(header).subspan(hbs::detail::header_checksum_at));
    hbs::detail::copy(header, std::span(file).subspan(copy * hbs::detail::spare_header_at));
  }
  usual().folder.write("key", file);
  auto opened = hbs::key_file::open(usual().folder / "key", usual().options);
  if (!opened) return;
  expect(opened->store.belongs_to(opened->key), "a key that opens has its header's public key");
  if (opened->store.header().is_encrypted) {
    expect(std::ranges::equal(hbs::detail::key_access::of(opened->key).seed(), blob(40, 7)),
           "only the seed that was sealed comes out");
  }
  static_cast<void>(opened->store.commit(1));
}

void open_unfinished(cutter& in) {
  const blob body = in.rest();
  usual().folder.write("tall.partial", body + hbs::detail::tag_of({}, body));
  ::chmod((usual().folder / "tall.partial").c_str(), 0600);
  const auto found = hbs::detail::partial_key::open(usual().folder / "tall",
                                                    hbs::lms_sha256_m32_h15_w4::params, true);
  hbs::detail::key_material key{};
  expect(!found || found->resume(usual().options.cipher.get(), key).code != hbs::status::ok,
         "a made-up seal does not open");
}

std::string rest_as_text(cutter& in) {
  const blob rest = in.rest();
  return {rest.begin(), rest.end()};
}

void read_record(cutter& in) {
  const bool mends = in.number(1) % 2 != 0;
  std::string text = rest_as_text(in);
  if (mends) {
    const view body = hbs::bytes_of(text);
    text = hbs::detail::in_hex(body) +
           hbs::detail::in_hex(hbs::detail::tag_of(hbs::bytes_of("00"), body));
  }
  const auto record = service_record::parse("00", text);
  expect(!record || record->text("00") == text, "a record spells its text again");
  expect(!record || record->parts.empty() || !name_of(record->key.params).view().empty(),
         "its set has a name");
}

void show_address(cutter& in) {
  const std::string more = rest_as_text(in);
  if (more.find("PW") != std::string::npos) return;
  for (const std::string& address : {"x://user:PW" + more + "@host", "x://user:" + more + "PW@host",
                                     "x://" + more + "?password=PW"})
    expect(hbs::public_address(address).find("PW") == std::string::npos, "no password is shown");
}

void read_passphrase(cutter& in) {
  cli::passphrase_line line;
  const char* const problem = line.read([&]() -> std::optional<std::uint8_t> {
    const blob next = in.take(1);
    return next.empty() ? std::nullopt : std::optional(next[0]);
  });
  expect(problem != nullptr ||
             (!line.text().empty() && line.text().size() <= cli::passphrase_line::longest &&
              line.text().find_first_of("\r\n") == std::string::npos),
         "a passphrase is one line");
}

void read_log_line(cutter& in) {
  const auto line = cli::log_line::parse(rest_as_text(in));
  expect(line.is != cli::log_line::kind::signature || line.sha256.size() == 64,
         "a signature's line has a digest");
}

void run(view input) {
  cutter in(input);
  const std::array ways{open_header,  open_unfinished, read_record,
                        show_address, read_passphrase, read_log_line};
  ways[in.number(1) % ways.size()](in);
}

std::vector<blob> seeds() {
  using namespace hbs::detail;
  const service_record record{{2, *hbs::find_parameters(set_name), {}}, {{{0, {0, 32}}, {1, 32}}}};
  const std::string text = record.text("00");
  blob partial(record_size<partial_record> + record_size<hbs::sealed_seed>);
  writer out(partial);
  write_record(out, partial_record{
                        partial_magic, 2, {hbs::lms_sha256_m32_h15_w4::params, {}, {}}, 4096, {}});
  write_record(out, hbs::sealed_seed{1, 8, {}, {}, {}, {}});
  return {blob{0, 3} + blob(fields_size),
          blob{1} + partial,
          blob{2, 0} + test::text(text),
          blob{2, 1} + test::from_hex(text.substr(0, text.size() - 64)),
          blob{3} + test::text("a/b?c@d"),
          blob{4} + test::text("\xEF\xBB\xBFone\r\ntwo"),
          blob{4, 0xFF, 0xFE, 'a', 0, 0x3D, 0xD8, 0x11, 0xDD, '\n', 0},
          blob{5} + test::text(R"({"index":1,"name":"\u00e9","key":"k","sha256":")" +
                               std::string(64, 'a') + "\"}"),
          blob{5} + test::text(R"({"event":"split","next":[1.5,null]})")};
}

}  // namespace
}  // namespace guards

target guards_target() { return {"guards", guards::run, guards::seeds}; }

}  // namespace fuzz
