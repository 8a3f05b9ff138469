add_library(spinlab_harnesses STATIC brief_run.cpp language.cpp loader.cpp matrix.cpp units.cpp)
target_link_libraries(spinlab_harnesses PUBLIC spinlab_calibration)
target_include_directories(spinlab_harnesses PUBLIC ${PROJECT_SOURCE_DIR}/tools)
target_compile_options(spinlab_harnesses PRIVATE -O0)

# Only clang can link this. tools/fuzz/run builds it.
add_executable(spinlab-fuzz main.cpp)
target_link_libraries(spinlab-fuzz PRIVATE spinlab_harnesses -fsanitize=fuzzer)
