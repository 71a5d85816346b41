# For find_package(hbs): hbs::verify; hbs::hbs, which also signs; hbs::passphrase; hbs::compiled;
# hbs_add_c_verifier; and, if they were built, hbs::libhbs and hbs::libhbs_static.
include(${CMAKE_CURRENT_LIST_DIR}/hbs-c-verifier.cmake)
include(${CMAKE_CURRENT_LIST_DIR}/hbs-libhbs-targets.cmake OPTIONAL)
if(NOT TARGET hbs::verify)
  include(${CMAKE_CURRENT_LIST_DIR}/hbs-targets.cmake)
  include(${CMAKE_CURRENT_LIST_DIR}/hbs-signing.cmake)
  hbs_add_signing_needs(hbs::hbs)
endif()
if(NOT TARGET hbs_passphrase)
  include(${CMAKE_CURRENT_LIST_DIR}/hbs-signing.cmake)
  hbs_add_passphrase_target()
endif()
# The core is a target of the consumer's own, so that project must have C++ enabled.
if(NOT TARGET hbs_compiled AND CMAKE_CXX_COMPILER_LOADED)
  include(${CMAKE_CURRENT_LIST_DIR}/compiled/hbs-compiled.cmake)
endif()
