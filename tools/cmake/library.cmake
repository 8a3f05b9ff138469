# spinlab::spinlab, all that other projects see: one header, and one archive that holds every part.
get_directory_property(objects SPINLAB_OBJECTS)
add_library(spinlab_api STATIC model/api/spinlab.cpp ${objects})
add_library(spinlab::spinlab ALIAS spinlab_api)
set_target_properties(spinlab_api PROPERTIES OUTPUT_NAME spinlab EXPORT_NAME spinlab)
target_compile_features(spinlab_api PUBLIC cxx_std_17)
target_include_directories(spinlab_api PUBLIC $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/model/api/include>)
target_link_libraries(spinlab_api PRIVATE $<BUILD_INTERFACE:spinlab_commands> fmt::fmt
  ${SPINLAB_YAML} Threads::Threads)
