// The tagged records in a cache. A tag takes the seed to make, so a record with the right tag is
// one that a signer of this key wrote.
#pragma once

#include "hbs/key/private_key.hpp"
#include "hbs/key/tree_cache.hpp"

namespace hbs::shared_detail {

/// A key with its cache, and how its trees are to be built.
struct keyed_cache {
  const key_material* key;
  byte_span storage;
  const build_options* options;
  bool twice;  ///< A lower root is believed only when two computations from the seed agree.
};

}  // namespace hbs::shared_detail

namespace hbs::inline HBS_ISA::detail {

/// Each lower level has a link, and the growth of a tree that is computed once or twice.
enum class record_kind : std::uint8_t { link = 1, single_growth, double_growth };

/// The place of a record, which holds a tag, a head and a body. It is empty without a cache.
template <class Traversal>
byte_span record_in(const keyed_cache& cache, record_kind kind, unsigned level) {
  const level_sizes<Traversal> sizes(cache.key->params, level);
  const byte_span rest = cache.storage.subspan(cache_offset<Traversal>(cache.key->params, level));
  return kind == record_kind::link ? rest.first(sizes.link)
                                   : rest.subspan(sizes.link, sizes.growth);
}

/// Drops every record, after a fault that one of them may have kept.
template <class Traversal>
void forget_records(const keyed_cache& cache) {
  for (unsigned level = 1; level < cache.key->params.levels; ++level) {
    for (const record_kind kind : {record_kind::link, record_kind::single_growth}) {
      const byte_span place = record_in<Traversal>(cache, kind, level);
      wipe(place.data(), lesser(place.size(), cache.key->root().size()));
    }
  }
}

/// One record, for the tree of `level` that `index` uses.
template <class Tree, class Traversal>
struct cache_record {
  /// Copies the record out, and then says whether its tag is right.
  [[nodiscard]] bool load(byte_span head, byte_span body) const {
    reader in(byte_view(record_in<Traversal>(*cache, kind, level)));
    typename Tree::node found;
    typename Tree::node expected;
    in.read(found);
    in.read(head);
    in.read(body);
    return !in.failed() && tag(expected, head, body) && tags_agree(expected, found);
  }

  void save(byte_view head, byte_view body) const {
    const byte_span place = record_in<Traversal>(*cache, kind, level);
    typename Tree::node made;
    if (place.empty() || !tag(made, head, body)) return;
    writer out(place);
    out.write(made);
    out.write(head);
    out.write(body);
  }

  /// A secret-prefix MAC. The kind and level fix the length, so it cannot be extended, and no
  /// other input that holds the seed starts with this label.
  bool tag(typename Tree::node& out, byte_view head, byte_view body) const {
    serial_stream<typename Tree::context> mac;
    mac.absorb(bytes<8>{'h', 'b', 's', ' ', 't', 'r', 'e', 'e'},
               join(be<4>(static_cast<std::uint32_t>(kind)), be<4>(level),
                    be<8>(cache->key->params.tree_at(level, index))));
    mac.update(cache->key->seed());
    mac.update(head);
    mac.update(body);
    return mac.finish(out);
  }

  const keyed_cache* cache;
  record_kind kind;
  std::uint32_t level;
  std::uint64_t index;
};

}  // namespace hbs::inline HBS_ISA::detail
