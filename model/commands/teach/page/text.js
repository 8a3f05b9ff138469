// What the lesson's scripts share, as spinlab.lesson.
"use strict";
{
  const instant = (variant, nanoseconds) =>
    variant.showsCaches
      ? `${Math.floor(nanoseconds).toLocaleString("en-US")} ns`
      : `${(Math.floor(nanoseconds / 100) / 10).toLocaleString("en-US", { minimumFractionDigits: 1 })} µs`;

  window.spinlab.lesson = { instant };
}
