// A lesson's own page shows the one lesson that it was written with.
"use strict";
window.spinlab.lesson.show(window.spinlab.data);
