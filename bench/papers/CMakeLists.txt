# The programs that measure for ./dev papers. Each prints CSV, which hbs_papers/ lays out.
add_custom_target(hbs_papers)

function(hbs_paper_program name)
  add_executable(${name} ${ARGN})
  target_link_libraries(${name} PRIVATE hbs::hbs hbs_warnings)
  set_target_properties(${name} PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)
  add_dependencies(hbs_papers ${name})
endfunction()

hbs_paper_program(hbs_cao cao.cpp)
hbs_paper_program(hbs_perin perin.cpp)
find_package(OpenSSL 3 REQUIRED)
set(plain ${PROJECT_SOURCE_DIR}/tests/support/plain)
hbs_paper_program(hbs_campos campos/prepare.cpp
  ${plain}.cpp ${plain}_lms.cpp ${plain}_sponges.cpp ${plain}_xmss.cpp)
target_include_directories(hbs_campos PRIVATE ${PROJECT_SOURCE_DIR}/tests)
target_link_libraries(hbs_campos PRIVATE OpenSSL::Crypto)
