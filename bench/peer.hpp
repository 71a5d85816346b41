// Another implementation, in a program that answers the requests of docs/measurements/peers.md.
#pragma once

#include <string>

#include "process.hpp"
#include "workload.hpp"

namespace bench {

class peer {
 public:
  /// Throws unless the peer accepts every signature of `work`, and rejects changed ones.
  peer(const std::string& program, const std::string& alias, const workload& work);

  /// As workload::pass, for keygen, sign or verify. The peer times itself.
  double pass(operation what);

 private:
  std::string verdict_on(const sample& offered);

  process process_;
};

}  // namespace bench
