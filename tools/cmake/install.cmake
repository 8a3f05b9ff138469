include(GNUInstallDirs)
include(CMakePackageConfigHelpers)

# Everything bundled is compiled in, so the program needs none of the other files.
install(TARGETS spinlab)
set_target_properties(spinlab PROPERTIES INSTALL_RPATH_USE_LINK_PATH ON)
install(FILES tools/completion/spinlab.bash
  DESTINATION ${CMAKE_INSTALL_DATADIR}/bash-completion/completions RENAME spinlab)
install(PROGRAMS tools/slurm/sweep DESTINATION ${CMAKE_INSTALL_DATADIR}/spinlab/slurm)
install(FILES README.md CHANGELOG.md TYPE DOC OPTIONAL)
install(DIRECTORY docs TYPE DOC)

set(package_folder ${CMAKE_INSTALL_LIBDIR}/cmake/spinlab)
install(TARGETS spinlab_api EXPORT spinlab-targets INCLUDES DESTINATION ${CMAKE_INSTALL_INCLUDEDIR})
install(DIRECTORY model/api/include/ TYPE INCLUDE)
install(EXPORT spinlab-targets NAMESPACE spinlab:: DESTINATION ${package_folder})
write_basic_package_version_file(spinlab-config-version.cmake COMPATIBILITY SameMajorVersion)
install(FILES tools/cmake/spinlab-config.cmake ${PROJECT_BINARY_DIR}/spinlab-config-version.cmake
  DESTINATION ${package_folder})

# The program prints its own schemas, so a cross build has them only if it can run the program.
if(NOT CMAKE_CROSSCOMPILING OR CMAKE_CROSSCOMPILING_EMULATOR)
  foreach(kind experiment machine kernel lock workload lesson)
    set(schema ${PROJECT_BINARY_DIR}/${kind}.schema.json)
    add_custom_command(OUTPUT ${schema} COMMAND spinlab show schema ${kind} > ${schema} DEPENDS spinlab VERBATIM)
    list(APPEND schemas ${schema})
  endforeach()
  add_custom_target(schemas ALL DEPENDS ${schemas})
  install(FILES ${schemas} DESTINATION ${CMAKE_INSTALL_DATADIR}/spinlab/schemas)
endif()

# These are compiled into the program, so their notices go with it. Debian keeps each beside its package.
foreach(package libjs-chart.js libcli11-dev nlohmann-json3-dev libeigen3-dev libboost-graph-dev)
  file(REAL_PATH /usr/share/doc/${package}/copyright notice)
  install(FILES ${notice} DESTINATION ${CMAKE_INSTALL_DOCDIR}/licenses RENAME ${package} OPTIONAL)
endforeach()

set(CPACK_GENERATOR DEB)
set(CPACK_PACKAGE_CONTACT "The spinlab project" CACHE STRING "The package's maintainer")
set(CPACK_PACKAGE_DESCRIPTION "It tells what a spin loop will do on a given machine, under a given kernel,
and why. The package has the program, its manual and a C++ library.")
set(CPACK_STRIP_FILES ON)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION science)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
set(CPACK_DEBIAN_PACKAGE_SUGGESTS "bash-completion, graphviz, libfmt-dev, libyaml-cpp-dev")
include(CPack)
