include(${CMAKE_CURRENT_LIST_DIR}/embed.cmake)

file(GLOB_RECURSE bundled CONFIGURE_DEPENDS configs/* experiments/*)
spinlab_embed(spinlab_experiment bundled_files ${PROJECT_SOURCE_DIR} ${bundled})

file(GLOB native_runtime CONFIGURE_DEPENDS model/native/runtime/*.h)
spinlab_embed(spinlab_native native_runtime ${PROJECT_SOURCE_DIR}/model/native/runtime ${native_runtime})

# The measuring part, which `probe --emit` copies out.
set(emitted measure.h compare_and_swap.h instructions.cpp handoffs.cpp print_facts.cpp)
list(TRANSFORM emitted PREPEND ${PROJECT_SOURCE_DIR}/model/commands/probe/)
spinlab_embed(spinlab_probe probe_sources ${PROJECT_SOURCE_DIR}/model/commands/probe ${emitted})

# What decides a result, beyond the experiment itself. A workload's code can name a bundled lock.
file(GLOB_RECURSE decisive CONFIGURE_DEPENDS model/*.cpp model/*.h configs/locks/*.yaml configs/band.yaml)
file(GLOB_RECURSE downstream model/commands/* model/output/* model/store/* model/checker/* model/native/*)
list(REMOVE_ITEM decisive ${downstream})
spinlab_digest(spinlab_experiment model_version ${decisive})
set_source_files_properties(model/experiment/version.cpp PROPERTIES
  COMPILE_DEFINITIONS SPINLAB_VERSION="${PROJECT_VERSION}")
