# The simulator as one script for the playground's worker. build.sh configures this with emcmake.
cmake_minimum_required(VERSION 3.21)
project(spinlab_wasm LANGUAGES CXX)
get_filename_component(root ../.. ABSOLUTE)
set(fetched ${PROJECT_BINARY_DIR}/sources)
include(${root}/tools/cmake/embed.cmake)

# These libraries are headers alone. The rest of /usr/include is the host's, and must stay out of sight.
file(MAKE_DIRECTORY ${PROJECT_BINARY_DIR}/include)
foreach(library boost nlohmann eigen3/Eigen)
  get_filename_component(name ${library} NAME)
  file(CREATE_LINK /usr/include/${library} ${PROJECT_BINARY_DIR}/include/${name} SYMBOLIC)
endforeach()
include_directories(${root}/model)
include_directories(SYSTEM ${PROJECT_BINARY_DIR}/include ${fetched}/fmtlib/include ${fetched}/yaml-cpp/include)
add_compile_definitions(NDEBUG EIGEN_DONT_VECTORIZE SPINLAB_VERSION="")
add_compile_options(-std=c++20 -fwasm-exceptions -ffp-contract=off -include ${PROJECT_SOURCE_DIR}/old_library.h)
set(CMAKE_UNITY_BUILD ON)
set(CMAKE_UNITY_BUILD_BATCH_SIZE 0)
add_executable(simulator entry.cpp)

# One library for each of these folders of model/. The linker keeps only what `answer` can reach.
function(wasm_libraries optimisation)
  foreach(folder IN LISTS ARGN)
    file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${root}/model/${folder}/*.cpp)
    get_filename_component(name ${folder} NAME)
    add_library(${name} STATIC ${sources})
    target_compile_options(${name} PRIVATE ${optimisation})
    target_link_libraries(simulator PRIVATE ${name})
  endforeach()
endfunction()

wasm_libraries(-O2 engine coherence kernel simulation)
wasm_libraries(-O1 numerics settings machine program checker experiment output
  commands/check commands/teach commands/grade commands/playground)
# What a student's experiment can name. The exercises hold their solutions, and so stay out of the page.
set(bundled *.yaml kernels/* library/* locks/* machines/* workloads/*)
list(TRANSFORM bundled PREPEND ${root}/configs/)
file(GLOB bundled CONFIGURE_DEPENDS ${bundled})
spinlab_embed(simulator bundled_files ${root} ${bundled})

file(GLOB yaml_sources ${fetched}/yaml-cpp/src/*.cpp)
add_library(libraries STATIC ${yaml_sources} ${fetched}/fmtlib/src/format.cc)
target_compile_options(libraries PRIVATE -O1 -w)
target_link_libraries(simulator PRIVATE libraries)

target_link_options(simulator PRIVATE -O1 -fwasm-exceptions --no-entry --js-library=${PROJECT_SOURCE_DIR}/imports.js
  -sMODULARIZE -sEXPORT_NAME=loadSimulator -sSINGLE_FILE -sENVIRONMENT=worker -sALLOW_MEMORY_GROWTH -sTOTAL_STACK=8MB
  -sINITIAL_MEMORY=32MB -sEXPORTED_FUNCTIONS=_answer,_malloc,_free -sEXPORTED_RUNTIME_METHODS=allocateUTF8,UTF8ToString)
