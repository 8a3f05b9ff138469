// What the lesson's scripts share, as spinlab.lesson.
"use strict";
{
  const instant = (variant, nanoseconds) =>
    variant.showsCaches
      ? `${Math.floor(nanoseconds).toLocaleString("en-US")} ns`
      : `${(Math.floor(nanoseconds / 100) / 10).toLocaleString("en-US", { minimumFractionDigits: 1 })} µs`;

  // How much of the screen an element fills, or of itself if it is smaller: from 0 to 1. With `last`, the stretch down to that.
  const shareInView = (first, last = first) => {
    const [top, bottom] = [first.getBoundingClientRect().top, last.getBoundingClientRect().bottom];
    const seen = Math.min(bottom, window.innerHeight) - Math.max(top, 0);
    return seen > 0 ? seen / Math.min(bottom - top, window.innerHeight) : 0;
  };

  window.spinlab.lesson = { instant, shareInView };
}
