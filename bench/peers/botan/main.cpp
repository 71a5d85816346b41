// Answers the benchmark's requests with Botan's XMSS.

#include <botan/auto_rng.h>
#include <botan/hex.h>
#include <botan/pubkey.h>
#include <botan/xmss.h>

#include <cstdint>
#include <cstdlib>
#include <exception>
#include <iostream>
#include <memory>
#include <sstream>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "../../support.hpp"

namespace {

using bench::require;
using bench::seconds_for;
using buffer = std::vector<std::uint8_t>;

buffer next_hex(std::istream& words) {
  std::string word;
  words >> word;
  return Botan::hex_decode(word);
}

class peer {
 public:
  void answer(const std::string& request, std::ostream& out) {
    std::istringstream words(request);
    std::string verb;
    words >> verb;
    if (verb == "key") {
      public_key_ = std::make_unique<Botan::XMSS_PublicKey>(next_hex(words));
      verifier_ = std::make_unique<Botan::PK_Verifier>(*public_key_, "");
      out << "ok";
    } else if (verb == "offer") {
      out << (offer({next_hex(words), next_hex(words)}) ? "valid" : "invalid");
    } else if (verb == "keygen") {
      out << keygen();
    } else if (verb == "sign") {
      out << sign();
    } else {
      require(verb == "verify", "unknown request");
      out << verify();
    }
  }

 private:
  struct sample {
    buffer message;
    buffer signature;
  };

  bool accepts(const sample& offered) {
    require(verifier_ != nullptr, "no public key");
    return verifier_->verify_message(offered.message, offered.signature);
  }

  bool offer(sample offered) {
    if (!accepts(offered)) return false;
    samples_.push_back(std::move(offered));
    return true;
  }

  double keygen() {
    return seconds_for([&] {
      key_ = std::make_unique<Botan::XMSS_PrivateKey>(Botan::XMSS_Parameters::XMSS_SHA2_10_256,
                                                      random_);
    });
  }

  /// One signature. Each takes about as long as making the key, so a whole key would take minutes.
  double sign() {
    if (!key_) keygen();
    Botan::PK_Signer signer(*key_, random_, "");
    const buffer& message = samples_.at(key_->unused_leaf_index()).message;
    buffer signature;
    const double took = seconds_for([&] { signature = signer.sign_message(message, random_); });
    require(Botan::PK_Verifier(*key_, "").verify_message(message, signature),
            "its own signature did not verify");
    return took;
  }

  double verify() {
    const double took = seconds_for([&] {
      for (const sample& each : samples_) require(accepts(each), "a signature did not verify");
    });
    return took / static_cast<double>(samples_.size());
  }

  Botan::AutoSeeded_RNG random_;
  std::unique_ptr<Botan::XMSS_PublicKey> public_key_;
  std::unique_ptr<Botan::PK_Verifier> verifier_;
  std::unique_ptr<Botan::XMSS_PrivateKey> key_;
  std::vector<sample> samples_;
};

}  // namespace

int main(int argc, char** argv) try {
  require(argc == 2 && std::string_view(argv[1]) == "xmss_sha2_10_256", "unknown parameter set");
  ::setenv("BOTAN_THREAD_POOL_SIZE", "1", 1);  // NOLINT(concurrency-mt-unsafe): no thread runs yet
  peer botan;
  for (std::string request; std::getline(std::cin, request);) {
    botan.answer(request, std::cout);
    std::cout << '\n' << std::flush;
  }
  return 0;
} catch (const std::exception& error) {
  std::cerr << "botan: " << error.what() << '\n';
  return 1;
}
