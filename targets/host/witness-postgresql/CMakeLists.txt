# libpq links OpenSSL, so this is a program of its own, which never sees a key.
find_package(PostgreSQL REQUIRED)
add_executable(hbs_witness_postgresql connection.cpp main.cpp)
target_link_libraries(hbs_witness_postgresql PRIVATE PostgreSQL::PostgreSQL hbs_warnings)
target_compile_features(hbs_witness_postgresql PRIVATE cxx_std_20)
set_target_properties(hbs_witness_postgresql PROPERTIES
  UNITY_BUILD ON
  OUTPUT_NAME hbs-witness-postgresql
  RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)
