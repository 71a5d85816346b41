// The rules of a remote witness, with each interleaving set up by hand. tests/pipeline runs them
// against PostgreSQL.

#include "support/memory_witness.hpp"
#include "support/stored_key.hpp"

namespace test::remote_witness_test {
namespace {

using hbs::status;

bool sevens(hbs::byte_span out) {
  std::ranges::fill(out, 7);
  return true;
}

/// Has the key `far`, and `copy`, which is a copy of it.
struct remote_key : stored_key {
  remote_key() {
    options.remote_witness = service;
    public_key = to_blob(create("far", [](hbs::byte_span out) { return sevens(out); })->raw());
    folder.write("copy", folder.read("far"));
  }

  [[nodiscard]] hbs::host_error split(const char* part, std::uint64_t count) const {
    auto opened = open_file("far");
    return hbs::split_key_file(opened, folder / part, count).error();
  }

  [[nodiscard]] hbs::host_error import(const hbs::parameters& set, const blob& seed,
                                       std::uint64_t next) const {
    return hbs::import_key_file(folder / "again", *hbs::foreign_key::from_seed(set, seed, next),
                                options)
        .error();
  }

  std::shared_ptr<memory_witness> service = std::make_shared<memory_witness>();
};

}  // namespace

TEST_CASE("of two copies that read the same remote record only one signs") {
  remote_key key;
  key.service->meanwhile = [&] { CHECK(key.sign("copy") == 0); };
  CHECK(key.refusal("far") == status::stale_copy);
  CHECK(key.sign("copy") == 1);
  CHECK(key.refusal("far") == status::stale_copy);
}

TEST_CASE("two parts share a remote record without stopping each other") {
  remote_key key;
  REQUIRE_FALSE(key.split("part", 24));
  key.service->meanwhile = [&] { CHECK(key.sign("part") == 1000); };
  CHECK(key.sign("far") == 0);
  CHECK(key.sign("part") == 1001);
  CHECK(key.refusal("copy") == status::stale_copy);
  CHECK(key.open_file("copy").store.advance_to_witness()->end == 1000);
}

TEST_CASE("a remote witness that fails releases no signature and repeats no index") {
  remote_key key;
  for (bool* fault :
       {&key.service->loses_replies, &key.service->is_read_only, &key.service->is_always_late}) {
    *fault = true;
    CHECK(key.refusal("far") == status::witness_failed);
    CHECK(key.create("other").error().code == status::witness_failed);
    *fault = false;
  }
  CHECK(key.sign("far") == 3);
  CHECK(key.warned(hbs::warning_kind::witness_behind));
  std::size_t reads = 0;
  for (; !key.folder.has("other"); ++reads) {
    key.service->reads_left = reads;
    const auto made = key.create("other");
    REQUIRE(made.error().code == (key.folder.has("other") ? status::ok : status::witness_failed));
  }
  CHECK(reads > 3);
}

TEST_CASE("a signer that is overtaken and then gets no answer signs nothing") {
  remote_key key;
  key.service->meanwhile = [&] {
    CHECK(key.sign("copy") == 0);
    key.service->reads_left = 0;
  };
  CHECK(key.open("far").sign({}).error().message == "no answer");
}

TEST_CASE("no remote witness is created if either witness fails at the last moment") {
  stored_key key;
  const std::string local = key.witness_name();
  const auto service = std::make_shared<memory_witness>();
  key.options.remote_witness = service;
  service->meanwhile = [&] { service->meanwhile = [&] { service->is_read_only = true; }; };
  CHECK(key.open().sign({}).error().message == "read only");
  service->is_read_only = false;
  service->meanwhile = [&] { key.witnesses.write(local, blob(12288, 1)); };
  CHECK(key.open().sign({}).error().message.find(local) != std::string::npos);
  CHECK(service->all.begin()->second.empty());
}

TEST_CASE("a remote record with any digit changed is refused") {
  remote_key key;
  std::string& record = key.service->all.begin()->second;
  const std::string good = record;
  for (std::size_t at = 0; at < good.size(); ++at) {
    record = good;
    record[at] = good[at] == '0' ? '1' : '0';
    CHECK(key.open_file("far").refusal.code == status::witness_failed);
    record = good.substr(0, at);
    CHECK(key.open_file("far").refusal.code ==
          (at == 0 ? status::witness_required : status::witness_failed));
  }
}

TEST_CASE("a remote witness refuses an import that would repeat its key") {
  remote_key key;
  const hbs::parameters& set = stored_key::scheme::params;
  const blob seed(seed_size(set), 7);
  CHECK(key.sign("far") == 0);
  CHECK(key.import(set, seed, 0).code == status::stale_copy);
  const hbs::host_error of_another_set = key.import(hbs::lms_sha256_m24_h5_w2::params, seed, 9);
  CHECK(of_another_set.code == status::witness_mismatch);
  CHECK(of_another_set.message.find("other parameters") != std::string::npos);
  CHECK(key.import(set, flipped(seed, 0), 9).code == status::witness_mismatch);
  REQUIRE_FALSE(key.split("part", 24));
  CHECK(key.import(set, seed, 9).code == status::stale_copy);
  CHECK_FALSE(key.folder.has("again"));
}

TEST_CASE("a key's first remote witness starts from its witness in the folder") {
  stored_key key;
  key.folder.write("copy", key.folder.read("key"));
  CHECK(key.sign() == 0);
  key.options.remote_witness = std::make_shared<memory_witness>();
  CHECK(key.refusal("copy") == status::stale_copy);
  CHECK(key.sign() == 1);
  CHECK(key.warned(hbs::warning_kind::witness_missing));
}

TEST_CASE("a moved key takes its indexes from the copy that it finds at a remote witness") {
  remote_key key;
  auto state =
      hbs::key_file::open_state(key.folder / "far", {.use_witness = false, .on_warning = nullptr});
  const auto moved = hbs::move_witness(*std::move(state), key.options);
  REQUIRE(moved);
  CHECK(key.refusal("copy") == status::stale_copy);
  CHECK(key.sign("far") == 0);
}

TEST_CASE("a copy from before a move finds no spent index at a remote witness") {
  stored_key key;
  key.folder.write("older", key.folder.read("key"));
  CHECK(key.sign() == 0);
  auto state = hbs::key_file::open_state(key.folder / "key", key.options);
  const scratch other_machine;
  key.options.witness_folder = other_machine / "";
  key.options.remote_witness = std::make_shared<memory_witness>();
  const auto moved = hbs::move_witness(*std::move(state), key.options);
  REQUIRE(moved);
  const auto left = key.open_file("older").store.advance_to_witness();
  CHECK((!left || left->size() == 0));
  CHECK(key.refusal("older") != status::ok);
  CHECK(key.sign() == 1);
}

TEST_CASE("a split past the limit of a remote record gives up nothing") {
  remote_key key;
  auto& [name, text] = *key.service->all.begin();
  auto record = *hbs::detail::service_record::parse(name, text);
  for (std::uint64_t part = 1; part < 500; ++part)
    record.parts.push_back({{part, {1024, 1024}}, {1024, 1024}});
  text = record.text(name);
  CHECK(text.size() < 65000);
  CHECK(key.split("part", 1).message.find("500 parts") != std::string::npos);
  CHECK(key.open_file("far").store.range() == hbs::index_range{0, 1024});
}

TEST_CASE("the public form of an address shows no password, however that is spelled") {
  CHECK(hbs::public_address("postgresql://db.example:5432/hbs") ==
        "postgresql://db.example:5432/hbs");
  CHECK(hbs::public_address("postgresql://u:p@db/hbs?a=b") == "postgresql://...@db/hbs?...");
  for (const char* rest :
       {"u:SECRET@h/d", "u:SE/CRET@h/d", "u:SE@CRET@h/d", "u:SE?CRET@h/d", "u:SE/CR?ET@h",
        "h/d?password=SECRET", "h?%70assword=SE@CRET", "h/d&password=SECRET"}) {
    const std::string shown = hbs::public_address(std::string("postgresql://") + rest);
    INFO(shown);
    CHECK(shown.find_first_of("SECRT") == std::string::npos);
  }
}

}  // namespace test::remote_witness_test
