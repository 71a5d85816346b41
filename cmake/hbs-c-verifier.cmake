# hbs_add_c_verifier(NAME SCHEME type [PREFIX prefix] [OPTIONS flag...])
#
# Adds the library NAME, which has the functions of <hbs/c/verify.h> for one set. SCHEME is that
# set's C++ type, and PREFIX replaces `hbs` in the functions' names. OPTIONS go to the C++ compiler.
# A C program that links NAME is still linked by the C compiler.
function(hbs_add_c_verifier name)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "SCHEME;PREFIX" "OPTIONS")
  if(NOT arg_SCHEME OR arg_UNPARSED_ARGUMENTS OR arg_KEYWORDS_MISSING_VALUES)
    message(FATAL_ERROR "usage: hbs_add_c_verifier(NAME SCHEME type [PREFIX prefix] [OPTIONS flag...])")
  endif()
  if(NOT CMAKE_CXX_COMPILER_LOADED)
    message(FATAL_ERROR "hbs_add_c_verifier compiles one C++ file, so the project must enable CXX")
  endif()
  set(text "#define HBS_C_SCHEME ${arg_SCHEME}\n")
  if(arg_PREFIX)
    string(APPEND text "#define HBS_C_PREFIX ${arg_PREFIX}\n")
  endif()
  set(source ${CMAKE_CURRENT_BINARY_DIR}/${name}.cpp)
  file(CONFIGURE OUTPUT ${source} CONTENT "@text@#include <hbs/c/verify_impl.hpp>\n" @ONLY)

  add_library(${name}_code OBJECT ${source})
  target_link_libraries(${name}_code PRIVATE hbs::verify)
  # With a section for each function, --gc-sections drops those that the program does not call.
  target_compile_options(${name}_code PRIVATE
    "$<$<CXX_COMPILER_ID:GNU,Clang>:-fno-exceptions;-fno-rtti;-ffunction-sections;-fdata-sections>"
    ${arg_OPTIONS})

  # A static library would make CMake link by the C++ compiler, which asks for its own runtime.
  add_library(${name} INTERFACE)
  target_link_libraries(${name} INTERFACE $<TARGET_OBJECTS:${name}_code>)
  target_include_directories(${name} INTERFACE
    $<TARGET_PROPERTY:hbs::verify,INTERFACE_INCLUDE_DIRECTORIES>)
  add_dependencies(${name} ${name}_code)
endfunction()
