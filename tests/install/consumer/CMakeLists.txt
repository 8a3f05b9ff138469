# Another project that uses spinlab: installed, or with -DSPINLAB_URL=..., fetched.
cmake_minimum_required(VERSION 3.21)
project(consumer CXX)
set(CMAKE_CXX_STANDARD 17)

if(SPINLAB_URL)
  include(FetchContent)
  FetchContent_Declare(spinlab GIT_REPOSITORY ${SPINLAB_URL} GIT_TAG ${SPINLAB_TAG})
  FetchContent_MakeAvailable(spinlab)
else()
  find_package(spinlab 1.0 REQUIRED)
endif()

add_executable(consumer main.cpp)
target_link_libraries(consumer PRIVATE spinlab::spinlab)
