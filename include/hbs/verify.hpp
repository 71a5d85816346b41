// Verification of LMS, HSS, XMSS and XMSS^MT. It needs C++20 and nothing else: no heap,
// exceptions, RTTI, operating system or other library.
#pragma once

/// @namespace hbs
/// The whole C++ library. The front page of this reference lists the main names by task.

#include "hbs/base/version.hpp"
#include "hbs/encoding/diagnose.hpp"
#include "hbs/encoding/fingerprint.hpp"
#include "hbs/encoding/read_key.hpp"
#include "hbs/encoding/read_signature.hpp"
#include "hbs/encoding/write_key.hpp"
#include "hbs/hash/backend.hpp"
#include "hbs/hash/block_engine.hpp"
#include "hbs/lms/sets.hpp"
#include "hbs/runtime/names.hpp"
#include "hbs/runtime/verify.hpp"
#include "hbs/xmss/sets.hpp"
