# Compiles the remaining arguments, which are files, into `target`, as
#   std::span<const EmbeddedFile> spinlab::<function>()
# Each is known by its path below `base`. Call this in the directory that made the target.
function(spinlab_embed target function base)
  spinlab_generate(${target} ${function} write_embedded.cmake "${base}" ${ARGN})
endfunction()

# Gives `target` a std::string_view spinlab::<function>() that changes whenever one of the files does.
function(spinlab_digest target function)
  spinlab_generate(${target} ${function} write_digest.cmake "${PROJECT_SOURCE_DIR}" ${ARGN})
endfunction()

function(spinlab_generate target function script base)
  set(stem ${CMAKE_CURRENT_BINARY_DIR}/generated/${function})
  set(script ${CMAKE_CURRENT_FUNCTION_LIST_DIR}/${script})
  set(files ${ARGN})
  list(SORT files)
  # The list is a file too, so that removing an input rebuilds the output.
  file(CONFIGURE OUTPUT ${stem}.list CONTENT "@files@" @ONLY)
  add_custom_command(OUTPUT ${stem}.cpp
    COMMAND ${CMAKE_COMMAND} -DSTEM=${stem} -DFUNCTION=${function} -DBASE=${base} -P ${script}
    DEPENDS ${script} ${stem}.list ${files}
    VERBATIM)
  # Without a target of its own, the command would wait for every library that `target` links, and so would its compiler.
  add_custom_target(spinlab_${function} DEPENDS ${stem}.cpp)
  add_dependencies(${target} spinlab_${function})
  target_sources(${target} PRIVATE ${stem}.cpp)
  # Editing a lock or a page must not recompile a whole part.
  set_source_files_properties(${stem}.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
endfunction()
