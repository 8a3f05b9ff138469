// What the simulator calls in its worker.
/* global mergeInto, LibraryManager, Module */
"use strict";
mergeInto(LibraryManager.library, {
  report_progress: function (done) {
    Module.onProgress(done);
  },
});
