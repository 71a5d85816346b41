# libhbs.so and libhbs.a. Both export the names of hbs/c/libhbs.h, and no others.
include(GNUInstallDirs)

add_library(hbs_c_code OBJECT sign.cpp verify.cpp)
target_link_libraries(hbs_c_code PRIVATE hbs::compiled hbs_warnings)
target_compile_definitions(hbs_c_code PRIVATE _FILE_OFFSET_BITS=64)
set_target_properties(hbs_c_code PROPERTIES POSITION_INDEPENDENT_CODE ON UNITY_BUILD ON)
set(needs pthread)
if(HBS_WITH_SODIUM)
  target_link_libraries(hbs_c_code PRIVATE hbs::passphrase)
  target_compile_definitions(hbs_c_code PRIVATE HBS_WITH_SODIUM)
  list(APPEND needs ${HBS_SODIUM_LIBRARY})
endif()
# objcopy cannot hide gcc's unique symbols.
foreach(target hbs_c_code hbs_compiled)
  target_compile_options(${target} PRIVATE $<$<CXX_COMPILER_ID:GNU>:-fno-gnu-unique>)
endforeach()
set(objects $<TARGET_OBJECTS:hbs_c_code> $<TARGET_OBJECTS:hbs_compiled>)

add_library(hbs_c_shared SHARED ${objects})
target_link_libraries(hbs_c_shared PRIVATE ${needs})
# Finding a function on its first call would put registers, which may hold secrets, on the stack.
# The library installs a signal handler, so it is never unloaded.
target_link_options(hbs_c_shared PRIVATE LINKER:-z,now LINKER:-z,nodelete
  LINKER:--version-script=${CMAKE_CURRENT_SOURCE_DIR}/exports.map)
set_target_properties(hbs_c_shared PROPERTIES EXPORT_NAME libhbs VERSION ${PROJECT_VERSION}
  SOVERSION ${PROJECT_VERSION_MAJOR} LINK_DEPENDS ${CMAKE_CURRENT_SOURCE_DIR}/exports.map)

# The archive holds one object, in which every C++ name is local. So it cannot exchange inline
# functions with a program that has another version of the headers, or other -m flags.
separate_arguments(flags UNIX_COMMAND "${CMAKE_CXX_FLAGS}")
list(FILTER flags INCLUDE REGEX "^-m") # Such as -m32.
add_custom_command(OUTPUT libhbs.o
  COMMAND ${CMAKE_CXX_COMPILER} ${flags} -r -nostdlib -Wl,--force-group-allocation ${objects} -o whole.o
  COMMAND ${CMAKE_OBJCOPY} --wildcard --keep-global-symbol=hbs_* whole.o libhbs.o
  DEPENDS hbs_c_code hbs_compiled ${objects}
  COMMAND_EXPAND_LISTS VERBATIM)
add_library(hbs_c_static STATIC libhbs.o)
target_link_libraries(hbs_c_static INTERFACE ${needs} stdc++ m)
target_link_options(hbs_c_static INTERFACE LINKER:-z,now)
set_target_properties(hbs_c_static PROPERTIES EXPORT_NAME libhbs_static)

add_library(hbs::libhbs ALIAS hbs_c_shared)
add_library(hbs::libhbs_static ALIAS hbs_c_static)
foreach(target hbs_c_shared hbs_c_static)
  target_include_directories(${target} INTERFACE $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>)
  set_target_properties(${target} PROPERTIES OUTPUT_NAME hbs LINKER_LANGUAGE CXX
    ARCHIVE_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/lib LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/lib)
endforeach()

if(HBS_INSTALL)
  install(TARGETS hbs_c_shared hbs_c_static EXPORT hbs-libhbs-targets
    INCLUDES DESTINATION ${CMAKE_INSTALL_INCLUDEDIR})
  install(EXPORT hbs-libhbs-targets NAMESPACE hbs:: DESTINATION ${CMAKE_INSTALL_DATADIR}/cmake/hbs)

  file(RELATIVE_PATH pc_to_prefix ${CMAKE_INSTALL_FULL_LIBDIR}/pkgconfig ${CMAKE_INSTALL_PREFIX})
  string(REGEX REPLACE "/$" "" pc_to_prefix ${pc_to_prefix})
  file(RELATIVE_PATH pc_include ${CMAKE_INSTALL_PREFIX} ${CMAKE_INSTALL_FULL_INCLUDEDIR})
  set(pc_private "-lstdc++ -lm -pthread -Wl,-z,now")
  if(HBS_WITH_SODIUM)
    string(PREPEND pc_private "-lsodium ")
  endif()
  configure_file(libhbs.pc.in libhbs.pc @ONLY)
  install(FILES ${CMAKE_CURRENT_BINARY_DIR}/libhbs.pc DESTINATION ${CMAKE_INSTALL_LIBDIR}/pkgconfig)
endif()
