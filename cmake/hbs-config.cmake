# For find_package(hbs): hbs::verify, and hbs::hbs, which also signs.
if(NOT TARGET hbs::verify)
  include(${CMAKE_CURRENT_LIST_DIR}/hbs-targets.cmake)
  include(${CMAKE_CURRENT_LIST_DIR}/hbs-signing.cmake)
  hbs_add_signing_needs(hbs::hbs)
endif()
