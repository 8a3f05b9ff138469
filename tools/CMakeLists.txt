find_package(CLI11 REQUIRED)

file(GLOB cli_sources CONFIGURE_DEPENDS cli/*.cpp)
add_library(spinlab_cli OBJECT ${cli_sources})
target_link_libraries(spinlab_cli PRIVATE spinlab_commands CLI11::CLI11)
target_include_directories(spinlab_cli PRIVATE ${CMAKE_CURRENT_SOURCE_DIR})
# Nothing here is hot, and optimising CLI11 takes longer than the rest of the folder.
target_compile_options(spinlab_cli PRIVATE -O0)

# The linker keeps the first copy of each template's code, so the unoptimised copies come last.
get_directory_property(parts DIRECTORY ${PROJECT_SOURCE_DIR} SPINLAB_OBJECTS)
add_executable(spinlab ${parts} $<TARGET_OBJECTS:spinlab_cli>)
target_link_libraries(spinlab PRIVATE spinlab_commands)
set_target_properties(spinlab PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})

add_executable(spinlab-benchmark benchmark/main.cpp benchmark/stopwatch.cpp)
target_link_libraries(spinlab-benchmark PRIVATE spinlab_experiment)
set_target_properties(spinlab-benchmark PROPERTIES UNITY_BUILD OFF RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})

add_subdirectory(fuzz EXCLUDE_FROM_ALL)

file(GLOB fitters CONFIGURE_DEPENDS fit/*/*.cpp)
add_library(spinlab_fitters STATIC ${fitters} fit/accuracy_tables.cpp)
target_link_libraries(spinlab_fitters PUBLIC spinlab_validate spinlab_calibrate)
target_include_directories(spinlab_fitters PUBLIC ${CMAKE_CURRENT_SOURCE_DIR})
target_compile_options(spinlab_fitters PRIVATE $<$<CONFIG:Release>:-O1>)

add_executable(spinlab-fit fit/machines.cpp fit/main.cpp fit/tree.cpp cli/output_file.cpp)
target_compile_definitions(spinlab-fit PRIVATE SPINLAB_BINARY_DIR="${PROJECT_BINARY_DIR}")
target_link_libraries(spinlab-fit PRIVATE spinlab_fitters)
set_target_properties(spinlab-fit PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})

# For tools/playground.
add_executable(write_playground wasm/write_playground.cpp cli/output_file.cpp)
target_link_libraries(write_playground PRIVATE spinlab_playground)
target_include_directories(write_playground PRIVATE ${CMAKE_CURRENT_SOURCE_DIR})

# dev/count-on-linux compiles these itself; they are a target so that the linter knows how.
add_library(linux_guest OBJECT EXCLUDE_FROM_ALL dev/guest/init.cpp dev/guest/pipes.cpp)
target_include_directories(linux_guest PRIVATE ${PROJECT_SOURCE_DIR}/model)
set_target_properties(linux_guest PROPERTIES UNITY_BUILD OFF)

# Only Emscripten links this; it is a target so that the linter knows how to compile it.
add_library(wasm_entry OBJECT EXCLUDE_FROM_ALL wasm/entry.cpp)
target_link_libraries(wasm_entry PRIVATE spinlab_playground)
