find_package(GTest REQUIRED)
include(GoogleTest)

# One program for the folder tests/NAME, linked to the remaining arguments.
function(spinlab_tests name)
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${name}/*.cpp)
  if(NOT sources)
    return()
  endif()
  add_executable(${name}_tests ${sources})
  target_link_libraries(${name}_tests PRIVATE ${ARGN} spinlab_options GTest::gmock GTest::gtest_main)
  target_include_directories(${name}_tests PRIVATE ${CMAKE_CURRENT_SOURCE_DIR})
  target_compile_definitions(${name}_tests PRIVATE SPINLAB_SOURCE_DIR="${PROJECT_SOURCE_DIR}")
  target_compile_options(${name}_tests PRIVATE -O0)
  gtest_discover_tests(${name}_tests NO_PRETTY_VALUES DISCOVERY_MODE PRE_TEST DISCOVERY_TIMEOUT 60)
endfunction()

foreach(part engine settings machine coherence program kernel output calibrate teach grade playground)
  spinlab_tests(${part} spinlab_${part})
endforeach()
spinlab_tests(experiment spinlab_store)
spinlab_tests(search spinlab_search spinlab_sensitivity)
spinlab_tests(validate spinlab_fitters)
spinlab_tests(report spinlab_search spinlab_sensitivity spinlab_show spinlab_trace spinlab_validate)
# The bundled locks, workloads and machines, run as users run them.
spinlab_tests(configs spinlab_experiment Eigen3::Eigen)
# Coherence is tested here too, through programs on the bundled machines.
spinlab_tests(simulation spinlab_experiment)
spinlab_tests(checker spinlab_teach)
spinlab_tests(native spinlab_probe)
target_sources(native_tests PRIVATE program/compiler_support.cpp)
spinlab_tests(probe spinlab_probe)
spinlab_tests(fuzz spinlab_harnesses)
spinlab_tests(api spinlab::spinlab)
# The program itself, through its command line.
foreach(name cli compatibility)
  spinlab_tests(${name} fmt::fmt nlohmann_json::nlohmann_json)
  target_compile_definitions(${name}_tests PRIVATE SPINLAB_PROGRAM="$<TARGET_FILE:spinlab>")
  add_dependencies(${name}_tests spinlab)
endforeach()

# The checker on every bundled lock. It is too slow for the sanitizers, so .ci/run runs it and CTest does not.
file(GLOB every_lock_sources CONFIGURE_DEPENDS every_lock/*.cpp)
add_executable(every_lock_tests ${every_lock_sources} simulation/scenario.cpp)
target_link_libraries(every_lock_tests PRIVATE spinlab_check spinlab_options GTest::gtest_main)
target_include_directories(every_lock_tests PRIVATE ${CMAKE_CURRENT_SOURCE_DIR})
target_compile_options(every_lock_tests PRIVATE -O0)

# For tests/browser/run, which looks for it beside the other test programs.
add_executable(engine_events browser/engine_events.cpp)
target_link_libraries(engine_events PRIVATE spinlab_experiment)
target_compile_options(engine_events PRIVATE -O0)

# tests/install/run builds this as a project of its own; it is a target so that the linter knows how to compile it.
add_executable(consumer EXCLUDE_FROM_ALL install/consumer/main.cpp)
target_link_libraries(consumer PRIVATE spinlab::spinlab)
