# The rules for the shape of the source.
add_test(NAME "each layer includes only those above it"
  COMMAND ${CMAKE_COMMAND} -DINCLUDE_DIR=${PROJECT_SOURCE_DIR}/include -P ${CMAKE_CURRENT_SOURCE_DIR}/layers.cmake)
add_test(NAME "folders stay small and the command stays a client"
  COMMAND ${CMAKE_COMMAND} -DROOT=${PROJECT_SOURCE_DIR} -P ${CMAKE_CURRENT_SOURCE_DIR}/sizes.cmake)
