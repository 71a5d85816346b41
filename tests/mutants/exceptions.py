"""Where the rule in checks.py is wrong, by header."""

# Early returns that refuse nothing: shortcuts, successes, and choices of wording.
NO_CHECKS = {
    "engine/verifier": ["state_ != detail::undecided"],
    "engine/decision": ["Tree::on_lanes(tree.height, wide)"],
    "engine/batch_verifier": ["3 * left.size() < 2 * Lanes::width"],
    "xmss/codes": ["*set == params"],
    "sign/signer": ["made == status::ok", "reserved_.size() != 0"],
    "store/mirrored_range": ["a && b", "a", "b"],
    "host/key_file/key_file": [
        "remaining > 3 && remaining > state_.part().first.size() / 10",
        "mode == access::sign",
        "!held",
        "!witness_",
        "!is_missing && !overlaps_others_ && policy == if_stale::refuse",
        "!is_missing",
    ],
    "host/state_file": ["reading->range != part_.first", "reading"],
    "host/witness/witness_file": [
        "failed.code != status::already_exists",
        "!error",
        "error.code != status::key_damaged",
        "!options.use_witness",
        "!options.witness_folder.empty()",
        "!state_home_is_ignored()",
        "!found",
        "left.is_of_another_part",
    ],
    "host/key_file/key_header": ["key"],
    "host/key_file/pending_key_files": [
        "!options_->use_witness",
        "!found",
        "found->reading.range == range",
    ],
    "host/witness/other_witnesses": ["twin_.empty()", "!other"],
    "store/flash_log": ["is_erased(sector, copy)"],
}

# Conditions that refuse without returning at once.
OTHER_REFUSALS = {
    "engine/verifier": ["in.failed()"],
    "lms/verifier": ["one.in.u32() != codes_in(key).lms"],
    "host/key_file/key_file": [
        "failure_ || !state_.file()",
        "held && !range_.is_inside(held->reading.range)",
    ],
}

# Conditions that must hold. Taking one out makes it true.
REQUIREMENTS = {
    "engine/verifier": ["feed(message)"],
    "engine/decision": ["difference == 0"],
    "engine/batch_verifier": ["members()[0].checker.same_tree(one.checker)"],
    "lms/verifier": ["in.u32() == count - 1"],
    "lms/scheme": ["count == sizeof...(Levels)", "found == codes[level]"],
    "runtime/any_scheme": [
        "count >= 1",
        "count <= max_hss_levels",
        "count == exactly->levels",
        "found == exactly->trees[level]",
    ],
    "sign/signer": [
        "verify_with<Profile>(scheme, public_part.raw(), in, feed) == verdict::valid",
        "verify_digest<Profile>(scheme, public_part.raw(), digest, signature) == verdict::valid",
        "equal(signature.subspan(at, N), randomizer)",
        "feed(sink)",
    ],
    "store/flash_store": ["log.write(0, 0, record)", "log.write(1, 0, record)"],
    "host/state_file": [
        "sync_folder(real.parent_path())",
        "write_mirror(blocks_, codec_, before, smaller) == status::ok",
    ],
    "host/witness/witness_file": [
        "found.record.params == record_.params",
        "held.record.magic == witness_magic && held.record.version == key_format_version",
    ],
    "host/key_file/pending_key_files": ["range.is_inside(left.range)"],
}

# Checks that no test can need, since another always refuses the same. They are counted apart.
DOUBLED = {
    "engine/decision": {"in.failed()": "verify_with asks the reader again"},
    "lms/verifier": {
        "link != verdict::valid": "the link is tested twice, against a skipped instruction"
    },
    "key/key_record": {"in.failed()": "a failed read gives a tag of zeros"},
    "host/key_file/key_header": {
        "!info": "a file without a status cannot be read",
        "!info->is_regular": "a pipe or a folder cannot be read at an offset",
        "!file.read(start, 0)": "zeros are neither the magic nor a version",
    },
}
