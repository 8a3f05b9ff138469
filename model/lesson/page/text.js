// What the lesson's scripts share, as spinlab.lesson.
"use strict";
{
  const { el } = window.spinlab;

  // Text in which `backticks` mark code.
  const prose = (text) => text.split("`").map((part, index) => (index % 2 === 1 ? el("code", {}, part) : part));

  const instant = (variant, nanoseconds) =>
    variant.showsCaches
      ? `${Math.floor(nanoseconds).toLocaleString("en-US")} ns`
      : `${(Math.floor(nanoseconds / 100) / 10).toLocaleString("en-US", { minimumFractionDigits: 1 })} µs`;

  window.spinlab.lesson = { prose, instant };
}
