// A checker for whichever suite a signature turns out to have.
#pragma once

#include <new>

#include "hbs/lms/verifier.hpp"
#include "hbs/runtime/suites.hpp"
#include "hbs/xmss/verifier.hpp"

namespace hbs::shared_detail {

/// Refers to any byte_source, so that a suite's code is compiled for only one kind of reader.
class any_source {
 public:
  HBS_PER_ISA any_source(detail::memory_source from) : size_(from.size()), memory_(from.data) {}

  template <class Source>
    requires(!std::same_as<std::remove_const_t<Source>, any_source> &&
             !std::same_as<std::remove_const_t<Source>, detail::memory_source>)
  HBS_PER_ISA any_source(Source& from)
      : size_(from.size()),
        source_(&reinterpret_cast<const char&>(from)),  // A source may have its own operator&.
        read_([](const void* source, std::size_t at, byte_span out) {
          // NOLINTNEXTLINE(bugprone-casting-through-void): back to the type that it had
          return static_cast<Source*>(const_cast<void*>(source))->read(at, out);
        }) {}

  [[nodiscard]] HBS_PER_ISA std::size_t size() const { return size_; }
  [[nodiscard]] HBS_PER_ISA bool read(std::size_t at, byte_span out) const {
    return read_ != nullptr ? read_(source_, at, out)
                            : detail::memory_source{memory_}.read(at, out);
  }

 private:
  std::size_t size_;
  byte_view memory_;
  const void* source_ = nullptr;
  bool (*read_)(const void*, std::size_t, byte_span) = nullptr;
};

using any_reader = reader<any_source>;

/// A suite's signature_checker as plain functions. The caller keeps room for the checker and for
/// its stream, which `start` and `begin` construct.
struct checker_table {
  void (*start)(void* checker, signature_format format, byte_view key);
  verdict (*begin)(void* checker, const std::uint8_t* key, any_reader& in, void* stream);
  void (*update)(void* stream, byte_view piece);
  void (*finish)(void* checker, void* stream, byte_span digest);
  verdict (*check)(void* checker, const std::uint8_t* key, byte_span digest, any_reader& in);
};

}  // namespace hbs::shared_detail

namespace hbs::inline HBS_ISA::detail {

template <class Tree>
using checker_for =
    std::conditional_t<std::same_as<typename Tree::inputs_type::linking, lms_linking>,
                       lms_checker<Tree>, xmss_checker<Tree>>;
template <class Tree>
using stream_of = serial_stream<typename Tree::context>;

constexpr std::size_t suite_of(signature_format format) {
  return suite_of(format.index_size == 0, format.tree);
}

/// The operation that gives a suite's checker_table.
struct get_checker {
  static constexpr bool is_compiled = true;

  template <class Tree>
  static const checker_table& run() {
    using checker = checker_for<Tree>;
    using stream = stream_of<Tree>;
    static constexpr checker_table table{
        [](void* self, signature_format format, byte_view key) { new (self) checker(format, key); },
        [](void* self, const std::uint8_t* key, any_reader& in, void* message) {
          return static_cast<checker*>(self)->begin(key, in, *new (message) stream);
        },
        [](void* message, byte_view piece) { static_cast<stream*>(message)->update(piece); },
        [](void* self, void* message, byte_span digest) {
          static_cast<checker*>(self)->finish(*static_cast<stream*>(message),
                                              as_nodes<Tree::n>(digest)[0]);
        },
        [](void* self, const std::uint8_t* key, byte_span digest, any_reader& in) {
          return static_cast<checker*>(self)->check(key, as_nodes<Tree::n>(digest)[0], in);
        }};
    return table;
  }
};

/// A signature_checker for any registered set. It looks up its suite once, when it is made.
template <class Profile>
class any_checker {
 public:
  using node = bytes<max_node_size>;

  struct stream {
    void update(byte_view piece) { suite->update(&room, piece); }

    const checker_table* suite;
    room_for<stream_of, suite_trees<Profile>> room;
  };

  any_checker(signature_format format, byte_view key)
      : suite_(&function_for<get_checker, Profile>(suite_of(format))()) {
    suite_->start(&room_, format, key);
  }

  verdict begin(const std::uint8_t* key, any_reader& in, stream& message) {
    message.suite = suite_;
    return suite_->begin(&room_, key, in, &message.room);
  }

  void finish(stream& message, node& digest) { suite_->finish(&room_, &message.room, digest); }

  verdict check(const std::uint8_t* key, node& digest, any_reader& in) {
    return suite_->check(&room_, key, digest, in);
  }

 private:
  const checker_table* suite_;
  room_for<checker_for, suite_trees<Profile>> room_;
};

}  // namespace hbs::inline HBS_ISA::detail
