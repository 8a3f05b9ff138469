# What find_package(spinlab) reads. The library is static, so its users link these too.
include(CMakeFindDependencyMacro)
find_dependency(fmt)
find_dependency(Threads)
find_dependency(yaml-cpp)
include("${CMAKE_CURRENT_LIST_DIR}/spinlab-targets.cmake")
