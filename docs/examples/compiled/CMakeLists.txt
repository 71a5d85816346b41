cmake_minimum_required(VERSION 3.21)
project(check_tool LANGUAGES CXX)

find_package(hbs 1.0 REQUIRED)
add_executable(verify_files ../verify_files.cpp)
target_link_libraries(verify_files PRIVATE hbs::compiled)
