# A verifier for a bootloader. Configure it with your toolchain file.
cmake_minimum_required(VERSION 3.21)
project(boot LANGUAGES CXX)

add_subdirectory(${HBS_CHECKOUT} hbs)
add_library(boot_check STATIC check.cpp)
target_link_libraries(boot_check PRIVATE hbs::verify)
