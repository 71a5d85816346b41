// hbs_fpga: runs the hardware verifier and signer, cycle by cycle, on raw files.

#include <CLI/CLI.hpp>
#include <filesystem>
#include <fstream>
#include <iostream>
#include <iterator>
#include <stdexcept>
#include <string>

#include "hbs/base/verdict.hpp"
#include "lms_xmss_verifier_1.h"
#include "lms_xmss_verifier_4.h"
#include "signer_bench.hpp"
#include "verifier_bench.hpp"
#include "xmss_signer_1.h"
#include "xmss_signer_4.h"
#include "xmss_verifier_1.h"
#include "xmss_verifier_4.h"

namespace fpga {
namespace {

using std::filesystem::path;

constexpr int bad_input = 2;
constexpr int key_refuses = 3;

struct arguments {
  unsigned cores = 1;
  std::string scheme;
  path key;
  path message;
  path signature;
  path seed;
  path out;
  std::uint32_t index = 0;
  std::vector<path> messages;
};

blob read_file(const path& name) {
  std::ifstream in(name, std::ios::binary);
  if (!in || is_directory(name)) throw std::runtime_error("cannot read " + name.string());
  return {std::istreambuf_iterator<char>(in), {}};
}

void write_file(const path& name, view bytes) {
  std::ofstream out(name, std::ios::binary);
  std::ranges::copy(bytes, std::ostreambuf_iterator<char>(out));
  if (!out.flush()) throw std::runtime_error("cannot write " + name.string());
}

template <class Model>
int verify(const arguments& args, scheme which) {
  const verification found = verifier_bench<Model>().verify(
      which, read_file(args.key), read_file(args.message), read_file(args.signature));
  std::cout << "cycles=" << found.cycles << '\n';
  if (found.verdict == verification::valid) return 0;
  std::cerr << "hbs_fpga: " << to_string(hbs::verdict{found.verdict}) << '\n';
  return 1;
}

int verify(const arguments& args) {
  if (args.scheme == "xmss") {
    return (args.cores == 1 ? verify<xmss_verifier_1> : verify<xmss_verifier_4>)(args,
                                                                                 scheme::xmss);
  }
  return (args.cores == 1 ? verify<lms_xmss_verifier_1>
                          : verify<lms_xmss_verifier_4>)(args, args.scheme == "hss" ? scheme::hss
                                                                                    : scheme::lms);
}

template <class Model>
int sign(const arguments& args) {
  // The key takes long to make, so bad files are found first.
  const blob seed = read_file(args.seed);
  std::vector<blob> messages;
  std::ranges::transform(args.messages, std::back_inserter(messages), read_file);
  create_directories(args.out);

  signer_bench<Model> signer;
  const reply key = signer.load(seed, args.index);
  if (key.refused) {
    throw std::runtime_error("the core refused " + args.seed.string() + ", which has " +
                             std::to_string(seed.size()) + " bytes: a seed is 96 raw bytes");
  }
  write_file(args.out / "public_key", key.bytes);
  std::cout << "keygen cycles=" << key.cycles << '\n' << std::flush;
  for (const blob& message : messages) {
    const std::uint32_t index = signer.core()->next_index_o;
    const reply made = signer.sign(message);
    if (made.refused) {
      std::cerr << "hbs_fpga: the core refused to sign, since the key is spent\n";
      return key_refuses;
    }
    write_file(args.out / (std::to_string(index) + ".sig"), made.bytes);
    std::cout << "sign index=" << index << " cycles=" << made.cycles << '\n' << std::flush;
  }
  return 0;
}

int run(int argc, char** argv) {
  arguments args;
  CLI::App app("Simulates the hardware verifier and signer", "hbs_fpga");
  app.require_subcommand(1);
  app.footer(
      "Exit status: 0 done or valid; 1 not valid; 2 wrong usage or input; 3 the key is spent.");
  CLI::App* const verifies =
      app.add_subcommand("verify", "Verify a signature. All three files are raw");
  verifies->add_option("--scheme", args.scheme, "An HSS key must have one level")
      ->check(CLI::IsMember({"hss", "lms", "xmss"}))
      ->required();
  verifies->add_option("KEY", args.key)->required();
  verifies->add_option("MESSAGE", args.message)->required();
  verifies->add_option("SIGNATURE", args.signature)->required();

  CLI::App* const signs = app.add_subcommand(
      "sign",
      "Make an XMSS-SHA2_10_256 key, and sign. It stores no index, so use test seeds alone");
  signs->add_option("--seed", args.seed, "A file of 96 bytes: SK_SEED || SK_PRF || PUB_SEED")
      ->required();
  signs->add_option("--out", args.out, "The folder for public_key, and for each INDEX.sig")
      ->required();
  signs->add_option("--index", args.index, "The first index to sign with")
      ->check(CLI::Range(0, 1023));
  signs->add_option("MESSAGE", args.messages);
  for (CLI::App* const verb : {verifies, signs})
    verb->add_option("--cores", args.cores, "Of SHA-256 (default: 1)")
        ->check(CLI::IsMember({1, 4}));

  try {
    app.parse(argc, argv);
  } catch (const CLI::ParseError& error) {
    return app.exit(error) == 0 ? 0 : bad_input;
  }
  if (verifies->parsed()) return verify(args);
  return args.cores == 1 ? sign<xmss_signer_1>(args) : sign<xmss_signer_4>(args);
}

}  // namespace
}  // namespace fpga

int main(int argc, char** argv) try {
  return fpga::run(argc, argv);
} catch (const std::exception& error) {
  std::cerr << "hbs_fpga: " << error.what() << '\n';
  return fpga::bad_input;
}
