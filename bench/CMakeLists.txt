find_package(benchmark REQUIRED)

add_executable(hbs_bench operations.cpp durable.cpp kernels.cpp floor.cpp)
target_include_directories(hbs_bench PRIVATE ${PROJECT_SOURCE_DIR}/tests)
target_link_options(hbs_bench PRIVATE LINKER:--wrap=fsync,--wrap=fdatasync,--wrap=pwrite)
target_link_libraries(hbs_bench PRIVATE hbs::hbs benchmark::benchmark hbs_warnings)
set_target_properties(hbs_bench PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)
