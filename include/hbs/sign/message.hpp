// A message that comes in pieces.
#pragma once

#include "hbs/base/bytes.hpp"
#include "hbs/base/function_ref.hpp"

namespace hbs::inline HBS_ISA {

/// Takes the next piece of a message.
using message_sink = function_ref<void(byte_view piece)>;

/// Passes a whole message to the sink, in any pieces. Returns false if it could not be read.
using message_feed = function_ref<bool(message_sink sink)>;

}  // namespace hbs::inline HBS_ISA
