add_subdirectory(${PROJECT_SOURCE_DIR}/docs/examples examples)

find_package(Python3 REQUIRED COMPONENTS Interpreter)
add_test(NAME "every sample in the docs is cut from an example"
  COMMAND Python3::Interpreter ${CMAKE_CURRENT_SOURCE_DIR}/samples.py)
set_tests_properties("every sample in the docs is cut from an example" PROPERTIES LABELS docs)

add_test(NAME "the figures of Campos et al. are in the project"
  COMMAND Python3::Interpreter -B ${CMAKE_CURRENT_SOURCE_DIR}/printed_figures.py)
set_tests_properties("the figures of Campos et al. are in the project" PROPERTIES LABELS docs
  ENVIRONMENT PYTHONPATH=${PROJECT_SOURCE_DIR}/bench/papers)

add_test(NAME "the manual lists the standard headers that the verifier needs"
  COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/standard-headers ${CMAKE_CXX_COMPILER})
