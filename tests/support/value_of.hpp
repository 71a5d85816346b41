// A result, as an exception.
#pragma once

#include <stdexcept>
#include <utility>

#include "hbs/base/status.hpp"

namespace test {

template <class T>
T value_of(hbs::result<T> outcome) {
  if (!outcome) throw std::runtime_error(to_string(outcome));
  return *std::move(outcome);
}

}  // namespace test
