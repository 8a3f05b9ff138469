find_package(CLI11 REQUIRED)

add_library(spinlab_probe STATIC probe/handoffs.cpp probe/host.cpp probe/host_machine.cpp probe/instructions.cpp)
target_link_libraries(spinlab_probe PUBLIC spinlab_calibration)
target_include_directories(spinlab_probe PUBLIC ${CMAKE_CURRENT_SOURCE_DIR})
# Only dev/check-arm runs this; it is a target so that the linter knows how to compile it.
add_executable(print_measurements EXCLUDE_FROM_ALL probe/print_measurements.cpp)
target_link_libraries(print_measurements PRIVATE spinlab_probe)

file(GLOB cli_sources CONFIGURE_DEPENDS cli/*.cpp)
add_executable(spinlab ${cli_sources})
target_link_libraries(spinlab PRIVATE spinlab_lesson spinlab_probe CLI11::CLI11)
target_include_directories(spinlab PRIVATE ${CMAKE_CURRENT_SOURCE_DIR})
# Nothing here is hot, and optimising CLI11 takes longer than the rest of the folder.
target_compile_options(spinlab PRIVATE -O0)
set_target_properties(spinlab PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})

add_executable(spinlab-benchmark benchmark/main.cpp benchmark/stopwatch.cpp)
target_link_libraries(spinlab-benchmark PRIVATE spinlab_experiment)
set_target_properties(spinlab-benchmark PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})

add_subdirectory(fuzz EXCLUDE_FROM_ALL)

add_executable(spinlab-fit fit/main.cpp cli/output_file.cpp)
target_link_libraries(spinlab-fit PRIVATE spinlab_report)
target_include_directories(spinlab-fit PRIVATE ${CMAKE_CURRENT_SOURCE_DIR})
set_target_properties(spinlab-fit PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
