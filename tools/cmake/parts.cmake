# yaml-cpp's target gained a namespace in 0.8.
if(TARGET yaml-cpp::yaml-cpp)
  set(SPINLAB_YAML yaml-cpp::yaml-cpp)
else()
  set(SPINLAB_YAML yaml-cpp)
endif()

add_library(spinlab_options INTERFACE)
target_compile_features(spinlab_options INTERFACE cxx_std_20)
target_include_directories(spinlab_options INTERFACE ${PROJECT_SOURCE_DIR}/model)
# Vector units add in different orders, so fits would differ between hosts.
target_compile_definitions(spinlab_options INTERFACE EIGEN_DONT_VECTORIZE)
# Fused multiply-adds would make results differ between hosts.
target_compile_options(spinlab_options INTERFACE
  -ffp-contract=off -Wall -Wextra -Wshadow -Wno-missing-field-initializers -Wno-sign-compare
  # GCC 12 reports overlaps that cannot happen inside std::string (GCC bug 105329).
  $<$<CXX_COMPILER_ID:GNU>:-Wno-restrict>
  # Clang 19 blames us for a deprecated call inside libstdc++ 12's std::stable_sort.
  $<$<CXX_COMPILER_ID:Clang>:-Wno-deprecated-declarations>
  $<$<BOOL:${SPINLAB_WERROR}>:-Werror>)
if(SPINLAB_SANITIZE)
  target_compile_options(spinlab_options INTERFACE -fsanitize=address,undefined -fno-sanitize-recover=all)
  target_link_options(spinlab_options INTERFACE -fsanitize=address,undefined)
endif()

# One library for the folder model/FOLDER, linked to the remaining arguments.
function(spinlab_part folder)
  get_filename_component(name ${folder} NAME)
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/model/${folder}/*.cpp)
  add_library(spinlab_${name} STATIC ${sources})
  target_link_libraries(spinlab_${name} PUBLIC spinlab_options ${ARGN})
  set_property(DIRECTORY APPEND PROPERTY SPINLAB_OBJECTS $<TARGET_OBJECTS:spinlab_${name}>)
  # Only the parts that run inside the event loop repay the compile time of full optimisation.
  if(name MATCHES "^(engine|coherence|checker|kernel|simulation)$")
    target_compile_options(spinlab_${name} PRIVATE $<$<CONFIG:Sanitize>:-O1>)
  elseif(name STREQUAL "program")  # the tests compile thousands of programs
    target_compile_options(spinlab_${name} PRIVATE $<$<CONFIG:Release,Sanitize>:-O1>)
  else()
    target_compile_options(spinlab_${name} PRIVATE $<$<CONFIG:Release>:-O1>)
  endif()
endfunction()

# The same for model/commands/NAME. Linking spinlab_commands links them all.
add_library(spinlab_commands INTERFACE)
function(spinlab_command name)
  spinlab_part(commands/${name} spinlab_output spinlab_store ${ARGN})
  target_link_libraries(spinlab_commands INTERFACE spinlab_${name})
endfunction()
