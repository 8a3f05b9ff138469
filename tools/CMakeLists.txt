file(GLOB cli_sources CONFIGURE_DEPENDS cli/*.cpp)
add_executable(spinlab ${cli_sources})
target_link_libraries(spinlab PRIVATE spinlab_report CLI11::CLI11)
target_include_directories(spinlab PRIVATE ${CMAKE_CURRENT_SOURCE_DIR})
target_compile_definitions(spinlab PRIVATE SPINLAB_VERSION="${PROJECT_VERSION}")
# Nothing here is hot, and optimising CLI11 takes longer than the rest of the folder.
target_compile_options(spinlab PRIVATE -O0)
set_target_properties(spinlab PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})

add_executable(spinlab-benchmark benchmark/main.cpp benchmark/stopwatch.cpp)
target_link_libraries(spinlab-benchmark PRIVATE spinlab_experiment)
set_target_properties(spinlab-benchmark PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
