# A C program with two sets.
cmake_minimum_required(VERSION 3.21)
project(check_image LANGUAGES C CXX)

find_package(hbs 1.0 REQUIRED)
hbs_add_c_verifier(verifier SCHEME "hbs::hss<hbs::lms_sha256_m32_h15_w4>" OPTIONS -Os)
add_executable(check_image check_image.c)
target_link_libraries(check_image PRIVATE verifier)

hbs_add_c_verifier(recovery_verifier SCHEME hbs::xmss_sha2_10_256 PREFIX recovery OPTIONS -Os)
target_link_libraries(check_image PRIVATE recovery_verifier)
