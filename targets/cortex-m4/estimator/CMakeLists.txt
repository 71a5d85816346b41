find_package(CLI11 2.1 REQUIRED)

add_library(hbs_m4_estimator STATIC
  campaign.cpp decoder.cpp elf.cpp estimate.cpp exceptions.cpp firmware.cpp machine.cpp timing.cpp)
target_include_directories(hbs_m4_estimator PUBLIC .)
target_link_libraries(hbs_m4_estimator PUBLIC hbs_warnings)
foreach(library unicorn capstone)
  string(TOUPPER HBS_${library} prefix)
  find_path(${prefix}_INCLUDE_DIR ${library}/${library}.h REQUIRED)
  find_library(${prefix}_LIBRARY ${library} REQUIRED)
  target_include_directories(hbs_m4_estimator SYSTEM PRIVATE ${${prefix}_INCLUDE_DIR})
  target_link_libraries(hbs_m4_estimator PRIVATE ${${prefix}_LIBRARY})
endforeach()

foreach(tool estimate skip)
  add_executable(hbs_m4_${tool} ${tool}_main.cpp)
  target_link_libraries(hbs_m4_${tool} PRIVATE hbs_m4_estimator CLI11::CLI11)
  # Little but CLI11 is in this file, and optimising that takes longer than building the rest.
  target_compile_options(hbs_m4_${tool} PRIVATE -O0)
  add_dependencies(hbs_m4_tools hbs_m4_${tool})
endforeach()

if(TARGET hbs_test_support)
  add_subdirectory(${PROJECT_SOURCE_DIR}/tests/cortex-m4/estimator tests)
endif()
