wakeline_layer(studio
  SOURCES broadcast.cpp description.cpp document.cpp export.cpp frame.cpp history.cpp
          live.cpp messages.cpp player.cpp relocation.cpp reports.cpp scene_frame.cpp
          shape_file.cpp studio.cpp study_runner.cpp workspace.cpp
          admission.cpp assets.cpp server.cpp
  PUBLIC wakeline_app
  PRIVATE wakeline_examples wakeline_study Boost::headers)
wakeline_cold(wakeline_studio)
# Beast takes long to compile, the page changes often, and frames are packed while the solver waits.
set_source_files_properties(assets.cpp frame.cpp server.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
if(NOT WAKELINE_SANITIZE)
  set_source_files_properties(frame.cpp PROPERTIES COMPILE_OPTIONS -O3)
endif()

find_file(WAKELINE_CHART_JS chart.min.js PATHS /usr/share/javascript/chart.js DOC "Chart.js 3")
file(GLOB page CONFIGURE_DEPENDS web/*.html web/*.css web/*.js web/*.svg)
if(WAKELINE_CHART_JS)
  list(APPEND page ${WAKELINE_CHART_JS})
else()
  message(WARNING "The studio will have no charts. Set WAKELINE_CHART_JS to Chart.js 3's chart.min.js.")
endif()
find_path(WAKELINE_THREE_JS examples/js/controls/OrbitControls.js
          PATHS $ENV{CONDA_PREFIX}/share/threejs /usr/share/javascript/three
          DOC "The folder of three.js, of a release from 111 to 122")
if(WAKELINE_THREE_JS)
  list(APPEND page ${WAKELINE_THREE_JS}/build/three.min.js
                   ${WAKELINE_THREE_JS}/examples/js/controls/OrbitControls.js)
else()
  message(WARNING "The studio will have no 3-D view. Set WAKELINE_THREE_JS to the folder of three.js.")
endif()
wakeline_embed(wakeline_studio assets NAME ${page})
