// Verification of COSE, CMS and the signatures of X.509. Like <hbs/verify.hpp>, it needs C++20 and
// nothing else: no heap, exceptions, RTTI, operating system or other library.
#pragma once

#include "hbs/container/cms.hpp"
#include "hbs/container/cose.hpp"
#include "hbs/container/keys.hpp"
#include "hbs/container/outline.hpp"
#include "hbs/container/x509.hpp"
#include "hbs/verify.hpp"
