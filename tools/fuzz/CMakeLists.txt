file(GLOB harnesses CONFIGURE_DEPENDS *.cpp)
list(FILTER harnesses EXCLUDE REGEX "/main.cpp$")
add_library(spinlab_harnesses STATIC ${harnesses})
target_link_libraries(spinlab_harnesses PUBLIC spinlab_probe spinlab_search spinlab_sensitivity)
target_include_directories(spinlab_harnesses PUBLIC ${PROJECT_SOURCE_DIR}/tools)
target_compile_options(spinlab_harnesses PRIVATE -O0)

# Only clang can link this. tools/fuzz/run builds it.
add_executable(spinlab-fuzz main.cpp)
target_link_libraries(spinlab-fuzz PRIVATE spinlab_harnesses -fsanitize=fuzzer)
