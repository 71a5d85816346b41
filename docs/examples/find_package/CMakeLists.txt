cmake_minimum_required(VERSION 3.21)
project(release_tool LANGUAGES CXX)

find_package(hbs 1.0 REQUIRED)
add_executable(sign_release ../sign_release.cpp)
target_link_libraries(sign_release PRIVATE hbs::hbs)
