// The compiled core: a table of plain functions for each suite of hbs/runtime/suites.hpp.
//
// Suites with one hash function share a source file. Its kernels are then compiled only once, which
// takes a quarter less time than a file for each suite.
#pragma once

#include <tuple>

#include "hbs/runtime/verify.hpp"
#include "hbs/sign/assemble.hpp"
#include "hbs/sign/search.hpp"

namespace hbs::shared_detail {

template <std::size_t Suite>
using suite_tree = std::tuple_element_t<Suite, detail::suite_trees<fast_profile>>;
using build_operation = detail::build_level<cached<>, detail::max_tree_height>;
using sign_operation = detail::assemble<cached<>, detail::max_tree_height, any_reader>;
using hash_operation = detail::hash_alone<detail::max_tree_height, any_reader>;

/// Each operation has a signature of its own, by which it is found in the table.
template <class Function, std::size_t Suite>
Function* compiled_function() {
  using tree = suite_tree<Suite>;
  constexpr std::tuple table{
      &detail::get_checker::run<tree>, &detail::get_group::run<tree>,
      &build_operation::run<tree>,     &sign_operation::run<tree>,
      &hash_operation::run<tree>,      &detail::randomizer_search::run<tree>};
  return std::get<Function*>(table);
}

template <class Operation>
using function_of = decltype(Operation::template run<suite_tree<0>>);

}  // namespace hbs::shared_detail

// NOLINTBEGIN(bugprone-macro-parentheses): the arguments are a type and a template argument
#define HBS_COMPILE_OPERATION(operation, suite) \
  template function_of<operation>* compiled_function<function_of<operation>, suite>();
// NOLINTEND(bugprone-macro-parentheses)

/// Compiles the suite with this place in suite_trees.
#define HBS_COMPILE_SUITE(suite)                          \
  namespace hbs::shared_detail {                          \
  HBS_COMPILE_OPERATION(detail::get_checker, suite)       \
  HBS_COMPILE_OPERATION(detail::get_group, suite)         \
  HBS_COMPILE_OPERATION(build_operation, suite)           \
  HBS_COMPILE_OPERATION(sign_operation, suite)            \
  HBS_COMPILE_OPERATION(hash_operation, suite)            \
  HBS_COMPILE_OPERATION(detail::randomizer_search, suite) \
  }
