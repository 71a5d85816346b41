# A C program that signs, on the installed libhbs.
cmake_minimum_required(VERSION 3.21)
project(sign_in_c LANGUAGES C)

find_package(hbs 1.0 REQUIRED)
add_executable(sign_in_c sign_in_c.c)
target_link_libraries(sign_in_c PRIVATE hbs::libhbs)

add_executable(sign_in_c_static sign_in_c.c)
target_link_libraries(sign_in_c_static PRIVATE hbs::libhbs_static)
