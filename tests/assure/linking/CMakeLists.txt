# `./dev assure linking` builds these with each compiler, and runs them.
find_program(HBS_QEMU_X86 qemu-x86_64)
if(NOT CMAKE_SYSTEM_PROCESSOR STREQUAL "x86_64" OR NOT HBS_QEMU_X86)
  return()
endif()
add_custom_target(hbs_linking)
set(needs_v3 avx2)
set(needs_v4 avx512vl)

# The wide unit is linked first, so the linker prefers its copy of anything that they share.
# At -O0 they share the standard library's inline functions, so there the baseline is linked first,
# as docs/reference/architecture.md tells users to do.
function(link_two name wide_arch wide_level baseline_level lto library)
  set(wide -march=x86-64-${wide_arch} ${wide_level})
  set(baseline ${baseline_level})
  set(program hbs_linking_${name})
  set(objects $<TARGET_OBJECTS:${program}_wide> $<TARGET_OBJECTS:${program}_baseline>)
  if(wide_level STREQUAL "-O0")
    list(REVERSE objects)
  endif()
  add_executable(${program} EXCLUDE_FROM_ALL ${objects} main.cpp)
  foreach(unit wide baseline)
    add_library(${program}_${unit} OBJECT EXCLUDE_FROM_ALL unit.cpp)
    target_compile_options(${program}_${unit} PRIVATE ${${unit}})
    target_compile_definitions(${program}_${unit} PRIVATE HBS_UNIT=${unit}_unit HBS_SIGN=${unit}_sign)
  endforeach()
  foreach(target ${program} ${program}_wide ${program}_baseline)
    target_include_directories(${target} PRIVATE ../..)
    target_link_libraries(${target} PRIVATE ${library} hbs_warnings)
    set_target_properties(${target} PROPERTIES
      INTERPROCEDURAL_OPTIMIZATION ${lto} EXPORT_COMPILE_COMMANDS OFF)
  endforeach()
  target_compile_definitions(${program} PRIVATE WIDE_NEEDS="${needs_${wide_arch}}")
  add_dependencies(hbs_linking ${program})
  set(title "files with different flags work together, ${name}")
  add_test(NAME ${title} CONFIGURATIONS Assure COMMAND ${program})
  add_test(NAME "${title}, without AVX" CONFIGURATIONS Assure
    COMMAND ${HBS_QEMU_X86} -cpu Nehalem $<TARGET_FILE:${program}>)
  set_tests_properties(${title} "${title}, without AVX" PROPERTIES LABELS linking)
endfunction()

link_two(O2_Os v4 -O2 -Os OFF hbs::hbs)
link_two(O3_O2_lto v3 -O3 -O2 ON hbs::hbs)
# Nothing is inlined at -O0, so every function that the two units use has a symbol.
link_two(O0_compiled v3 -O0 -O0 OFF hbs::compiled)
set(title "files with different flags share only implicit special members")
add_test(NAME ${title} CONFIGURATIONS Assure COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/shared-symbols
  $<TARGET_OBJECTS:hbs_linking_O0_compiled_wide> $<TARGET_OBJECTS:hbs_linking_O0_compiled_baseline>)
set_tests_properties(${title} PROPERTIES LABELS linking)
# The linter needs to see each file only once.
set_target_properties(hbs_linking_O2_Os hbs_linking_O2_Os_baseline PROPERTIES
  EXPORT_COMPILE_COMMANDS ON)
