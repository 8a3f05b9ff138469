find_package(CLI11 REQUIRED)

file(GLOB probe_code CONFIGURE_DEPENDS measure/*.cpp probe/*.cpp)
add_library(spinlab_probe STATIC ${probe_code})
target_link_libraries(spinlab_probe PUBLIC spinlab_report spinlab_native)
target_include_directories(spinlab_probe PUBLIC ${CMAKE_CURRENT_SOURCE_DIR})
target_compile_options(spinlab_probe PRIVATE $<$<CONFIG:Release>:-O1>)
# The measuring part, which `probe --emit` copies out.
set(emitted measure.h compare_and_swap.h instructions.cpp handoffs.cpp print_facts.cpp)
list(TRANSFORM emitted PREPEND ${CMAKE_CURRENT_SOURCE_DIR}/probe/)
spinlab_embed(spinlab_probe probe_sources ${CMAKE_CURRENT_SOURCE_DIR}/probe ${emitted})

file(GLOB cli_sources CONFIGURE_DEPENDS cli/*.cpp)
add_executable(spinlab ${cli_sources})
target_link_libraries(spinlab PRIVATE spinlab_lesson spinlab_probe CLI11::CLI11)
target_include_directories(spinlab PRIVATE ${CMAKE_CURRENT_SOURCE_DIR})
# Nothing here is hot, and optimising CLI11 takes longer than the rest of the folder.
target_compile_options(spinlab PRIVATE -O0)
set_target_properties(spinlab PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})

add_executable(spinlab-benchmark benchmark/main.cpp benchmark/stopwatch.cpp)
target_link_libraries(spinlab-benchmark PRIVATE spinlab_experiment)
set_target_properties(spinlab-benchmark PROPERTIES UNITY_BUILD OFF RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})

add_subdirectory(fuzz EXCLUDE_FROM_ALL)

add_executable(spinlab-fit fit/machines.cpp fit/main.cpp fit/tree.cpp cli/output_file.cpp)
target_compile_definitions(spinlab-fit PRIVATE SPINLAB_BINARY_DIR="${PROJECT_BINARY_DIR}")
target_link_libraries(spinlab-fit PRIVATE spinlab_report)
target_include_directories(spinlab-fit PRIVATE ${CMAKE_CURRENT_SOURCE_DIR})
set_target_properties(spinlab-fit PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})

# For tools/playground.
add_executable(write_playground wasm/write_playground.cpp cli/output_file.cpp)
target_link_libraries(write_playground PRIVATE spinlab_playground)
target_include_directories(write_playground PRIVATE ${CMAKE_CURRENT_SOURCE_DIR})

# Only Emscripten links this; it is a target so that the linter knows how to compile it.
add_library(wasm_entry OBJECT EXCLUDE_FROM_ALL wasm/entry.cpp)
target_link_libraries(wasm_entry PRIVATE spinlab_playground)
