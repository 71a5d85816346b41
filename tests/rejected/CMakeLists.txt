# The control: without a macro, the file compiles.
add_library(hbs_mistakes OBJECT mistakes.cpp)
target_link_libraries(hbs_mistakes PRIVATE hbs::hbs)

function(must_not_compile macro message)
  string(TOLOWER ${macro} words)
  string(REPLACE "_" " " title "a mistake does not compile: ${words}")
  add_test(NAME ${title} COMMAND ${CMAKE_CXX_COMPILER} -std=c++20 -fsyntax-only -D${macro}
    -I${PROJECT_SOURCE_DIR}/include -idirafter ${HBS_PFR_INCLUDE_DIR}
    ${CMAKE_CURRENT_SOURCE_DIR}/mistakes.cpp)
  set_tests_properties(${title} PROPERTIES
    PASS_REGULAR_EXPRESSION "error: ${message}" ENVIRONMENT LC_ALL=C LABELS rejected)
endfunction()

must_not_compile(COPIED_SIGNER "[^\n]*deleted [^\n]*signer")
must_not_compile(COPIED_KEY "[^\n]*deleted [^\n]*private_key")
must_not_compile(SIGNER_WITHOUT_A_STORE "[^\n]*hbs: a signer needs a store")
must_not_compile(NUMBER_AS_A_STORE "[^\n]*constraint.*state_store")
must_not_compile(VERDICT_AS_BOOL "[^\n]*'hbs::verdict' [^\n]*to 'bool'")
must_not_compile(HASH_WITHOUT_FINISH "[^\n]*constraint.*hash_policy.*finish")
must_not_compile(HASH_THAT_RETURNS_A_NUMBER "[^\n]*constraint.*hash_policy.*finish")
must_not_compile(GENERATOR_THAT_RETURNS_A_NUMBER "[^\n]*hbs: this callback must return bool")
must_not_compile(TEMPORARY_SIGNATURE "[^\n]*deleted [^\n]*verifier")
must_not_compile(NUMBER_AS_A_TRAVERSAL "[^\n]*constraint.*traversal_policy")
must_not_compile(XMSS_AS_AN_HSS_LEVEL "[^\n]*hbs: every HSS level must be LMS")
must_not_compile(LMS_WITH_WIDE_DIGITS "[^\n]*hbs: LMS counts steps in one byte")
