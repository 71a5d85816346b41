// Makes CMS, COSE and X.509. Each format has a function for the bytes to sign, and another that
// puts the raw signature in its place. So any signer will do, and all checks can come before it.
#pragma once

#include "hbs/container/keys.hpp"
#include "hbs/container/outline.hpp"
#include "hbs/host/container/certificate_facts.hpp"
#include "hbs/host/container/write_cms.hpp"
#include "hbs/host/container/write_cose.hpp"
#include "hbs/host/container/write_x509.hpp"
#include "hbs/verify.hpp"
