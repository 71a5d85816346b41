cmake_minimum_required(VERSION 3.21)
project(release_tool LANGUAGES CXX)

include(FetchContent)
FetchContent_Declare(hbs GIT_REPOSITORY ${HBS_URL} GIT_TAG ${HBS_COMMIT})
FetchContent_MakeAvailable(hbs)

add_executable(sign_release ../sign_release.cpp)
target_link_libraries(sign_release PRIVATE hbs::hbs)
