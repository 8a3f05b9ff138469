include(${CMAKE_CURRENT_LIST_DIR}/embed.cmake)

file(GLOB_RECURSE page_assets CONFIGURE_DEPENDS model/*.html model/*.css model/*.js)
spinlab_embed(spinlab_output page_assets ${PROJECT_SOURCE_DIR}/model ${page_assets})

find_file(SPINLAB_CHART_JS chart.min.js
  PATHS /usr/share/javascript/chart.js /usr/local/share/javascript/chart.js
  DOC "Chart.js 3 as one script, which is copied into every page that has charts"
  NO_DEFAULT_PATH NO_CMAKE_FIND_ROOT_PATH)
if(EXISTS "${SPINLAB_CHART_JS}")
  get_filename_component(chart_folder ${SPINLAB_CHART_JS} DIRECTORY)
  spinlab_embed(spinlab_output chart_library_files ${chart_folder} ${SPINLAB_CHART_JS})
else()
  # Only the program writes pages.
  if(PROJECT_IS_TOP_LEVEL)
    message(WARNING "Chart.js was not found, so pages will show tables in place of charts. "
      "Install it (Debian: libjs-chart.js), or set SPINLAB_CHART_JS to the path of version 3's chart.min.js.")
  endif()
  spinlab_embed(spinlab_output chart_library_files ${PROJECT_SOURCE_DIR})
endif()
