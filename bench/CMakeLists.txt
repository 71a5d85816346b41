find_package(benchmark REQUIRED)
find_package(OpenSSL 3 REQUIRED)

add_executable(hbs_bench
  key.cpp durable.cpp limit.cpp blocks.cpp workload.cpp process.cpp main.cpp
  operations.cpp scaling.cpp hashing.cpp boundaries.cpp levels.cpp pipeline.cpp stored.cpp
  peer.cpp table_measure.cpp table_print.cpp)
target_include_directories(hbs_bench PRIVATE ${PROJECT_SOURCE_DIR}/tests)
target_link_options(hbs_bench PRIVATE LINKER:--wrap=fsync,--wrap=fdatasync,--wrap=pwrite)
target_link_libraries(hbs_bench PRIVATE hbs::compiled benchmark::benchmark OpenSSL::Crypto hbs_warnings)
set_target_properties(hbs_bench PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)
# A path and not a dependency: only two files run the command, and the table should not wait for it.
target_compile_definitions(hbs_bench PRIVATE HBS_COMMAND="${PROJECT_BINARY_DIR}/bin/hbs")
