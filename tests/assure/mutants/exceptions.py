"""Where the rule in checks.py is wrong, by header."""

# Early returns that refuse nothing: shortcuts, successes, and choices of wording.
NO_CHECKS = {
    "engine/verifier": ["state_ != detail::undecided"],
    "engine/decision": ["Tree::on_lanes(tree.height, wide)"],
    "engine/batch_verifier": ["3 * left.size() < 2 * Lanes::width", "is_proven"],
    "xmss/codes": ["*set == params"],
    "runtime/any_scheme": ["is_lms(wanted.scheme) && wanted.variant == 0"],
    "container/cbor": ["type < cbor_type::array", "type > cbor_type::tag"],
    "container/cose": ["body.is_detached"],
    "container/cms_digest": ["hash == hash_id::sha256"],
    "container/cms": ["message.content.whole.empty()"],
    "container/x509": [
        "is(hss_oid)",
        "is(xmss_oid)",
        "is(draft_xmss_oid)",
        "is(xmssmt_oid)",
        "is(draft_xmssmt_oid)",
    ],
    "sign/signer": ["made == status::ok", "reserved_.size() != 0", "message"],
    "store/mirrored_range": ["a && b", "a", "b"],
    "store/flash_log": ["is_erased(sector, copy)"],
    "host/state_file": ["reading->range != part_.first", "reading"],
    "host/key_file/change_key": [
        "!failed",
        "(*held)->allows.range == index_range{range.next, range.next}",
    ],
    "host/key_file/key_header": ["found != status::unsupported_version"],
    "host/key_file/key_file": ["remaining > 3 && remaining > made_with / 10"],
    "host/key_file/key_state": [
        "!reports",
        "!own",
        "!is_missing && !overlaps_others && policy == if_stale::refuse",
        "!is_missing",
        "held == nullptr",
        "key.is_new",
        "!key.requires_witness",
        "!copies.differ()",
        "!is_format_2(copies.current())",
    ],
    "host/key_file/pending_key_files": [
        "!state_.own",
        "(*held)->allows.range == state_.range",
        "failed.code != status::already_exists",
    ],
    "host/witness/witness": ["key.is_new", "left.is_of_another_part"],
    "host/witness/witness_file": ["!error", "error.code != status::key_damaged"],
    "host/witness/folder_witness": ["!*held"],
    "host/witness/service_witness": [
        "is_missing_",
        "!is_missing_",
        "!local_",
        "!local_->exists()",
        "!*held",
        "record->parts.empty()",
        "next.find(key.part.part) != nullptr",
        "*outcome == witness_service::outcome::stored",
    ],
}

# Conditions that refuse without returning at once.
OTHER_REFUSALS = {
    "engine/verifier": ["in.failed()"],
    "engine/batch_lanes": ["!one.checker.reach_path(key, one.in)"],
    "container/cbor": [
        "value >= 28",
        "value > left",
        "label_count_ == labels_.size()",
    ],
    "container/cose_parser": ["(critical & (~present | 1U)) != 0"],
    "host/key_file/key_state": ["failure || (file && !file->file())"],
}

# Conditions that must hold. Taking one out makes it true.
REQUIREMENTS = {
    "engine/checker": ["message([&](byte_view piece) { stream.update(piece); })"],
    "engine/decision": ["difference == 0"],
    "engine/batch_verifier": [
        "equal(key, byte_view(key_).first(key_size_))",
        "first_->same_tree(one.checker)",
        "same_public_bytes(upper, proven_layers_)",
        "signature.size() == all[i - 1].signature.size()",
        "same_public_bytes(signature.first(parsed.size()), parsed)",
    ],
    "lms/parser": [
        "count >= 1",
        "count <= max_hss_levels",
        "count == exactly->levels",
        "found == exactly->trees[level]",
    ],
    "container/cbor": ["at_ != end_"],
    "container/cose": ["body.is_detached == static_cast<bool>(options.detached)"],
    "lms/scheme": ["count == sizeof...(Levels)", "found == codes[level]"],
    "sign/signer": [
        "is_valid(message)",
        "is_valid(detail::known_digest{hashed.subspan(n, n)})",
        "detail::equal(signature.subspan(at, n), hashed.first(n))",
        "feed(sink)",
    ],
    "store/flash_store": ["log.write(0, 0, record)", "log.write(1, 0, record)"],
    "host/state_file": [
        "sync_folder(real.parent_path())",
        "write_mirror(blocks_, codec_, before, smaller) == status::ok",
    ],
    "host/witness/witness": ["has.is_inside(left.range)"],
    "host/witness/witness_file": [
        "record.magic == witness_magic && record.version == key_format_version"
    ],
    "host/witness/folder_witness": [
        "found.record.params == record_.params",
        "left.range.is_inside(leaves)",
    ],
    "host/witness/service_witness": [
        "own->range == allows.range",
        "left.range.is_inside((*held)->allows.range)",
    ],
}

# Checks that no test can need, since another always refuses the same. They are counted apart.
DOUBLED = {
    "engine/decision": {"in.failed()": "verify_with asks the reader again"},
    "lms/parser": {
        "link != verdict::valid": "the link is tested twice, against a skipped instruction"
    },
    "engine/verifier": {"!pending_": "the verdict is open only while a check is pending"},
    "sign/signer": {
        "index >= params().capacity()": "hash_ahead asks only for an index that remains"
    },
    "store/range_record": {"in.failed()": "a failed read gives a tag of zeros"},
    "host/key_file/key_header": {
        "!info": "a file without a status cannot be read",
        "!info->is_regular": "a pipe or a folder cannot be read at an offset",
        "!size": "zeros are neither the magic nor a version",
    },
}
