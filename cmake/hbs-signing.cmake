# What hbs::hbs and hbs::passphrase need beyond hbs::verify.
# The build and the installed package both use this.

# Sets `out` to a folder with `part` of `folder` in it. A cross build gets a copy of that part
# alone, since the host's other headers would hide the target's.
function(hbs_headers_for_target out folder part)
  set(${out} ${folder} PARENT_SCOPE)
  if(CMAKE_CROSSCOMPILING)
    set(staged ${CMAKE_BINARY_DIR}/hbs-staged)
    get_filename_component(parent ${staged}/${part} DIRECTORY)
    file(COPY ${folder}/${part} DESTINATION ${parent})
    set(${out} ${staged} PARENT_SCOPE)
  endif()
endfunction()

function(hbs_add_signing_needs target)
  find_path(HBS_PFR_INCLUDE_DIR boost/pfr/core.hpp HINTS ${Boost_INCLUDE_DIRS} ${Boost_ROOT} ${BOOST_ROOT}
    PATHS /usr/include PATH_SUFFIXES include CMAKE_FIND_ROOT_PATH_BOTH
    DOC "A directory that holds boost/pfr/")
  if(TARGET Boost::pfr)
    set(libraries Boost::pfr)
  elseif(HBS_PFR_INCLUDE_DIR)
    hbs_headers_for_target(pfr ${HBS_PFR_INCLUDE_DIR} boost/pfr)
    target_include_directories(${target} SYSTEM INTERFACE $<BUILD_INTERFACE:${pfr}>)
  else()
    # There is no such target. CMake says so, by this name, only to a project that links hbs::hbs.
    set(libraries hbs::signing_needs_Boost.PFR__set_HBS_PFR_INCLUDE_DIR)
  endif()
  if(WIN32)
    list(APPEND libraries bcrypt)
  elseif(CMAKE_SYSTEM_NAME STREQUAL "Linux")
    list(APPEND libraries pthread)
  endif()
  foreach(library IN LISTS libraries)
    target_link_libraries(${target} INTERFACE $<BUILD_INTERFACE:${library}>)
  endforeach()
endfunction()

# Defines hbs::passphrase, which is hbs::hbs with libsodium, and sets HBS_SODIUM_FOUND.
function(hbs_add_passphrase_target)
  find_path(HBS_SODIUM_INCLUDE_DIR sodium.h DOC "A directory that holds sodium.h")
  find_library(HBS_SODIUM_LIBRARY NAMES sodium libsodium DOC "libsodium")
  add_library(hbs_passphrase INTERFACE)
  add_library(hbs::passphrase ALIAS hbs_passphrase)
  target_link_libraries(hbs_passphrase INTERFACE hbs::hbs)
  if(HBS_SODIUM_INCLUDE_DIR AND HBS_SODIUM_LIBRARY)
    set(HBS_SODIUM_FOUND ON PARENT_SCOPE)
    target_include_directories(hbs_passphrase SYSTEM INTERFACE ${HBS_SODIUM_INCLUDE_DIR})
    target_link_libraries(hbs_passphrase INTERFACE ${HBS_SODIUM_LIBRARY})
  else()
    set(HBS_SODIUM_FOUND OFF PARENT_SCOPE)
    target_link_libraries(hbs_passphrase INTERFACE hbs::passphrase_needs_libsodium__set_HBS_SODIUM_LIBRARY)
  endif()
endfunction()
