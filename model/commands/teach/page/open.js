// A lesson's own page. Its address holds the chapter and the number of cores, so that a reload or a link keeps them.
"use strict";
{
  const { data, lesson } = window.spinlab;

  const showAddress = () => {
    const asked = new URLSearchParams(location.hash.slice(1));
    lesson.show(data, {
      chapter: (parseInt(asked.get("chapter"), 10) || 1) - 1,
      cpus: Number(asked.get("cores")),
      onPlace: (chapter, cpus) => history.replaceState(null, "", `#chapter=${chapter + 1}&cores=${cpus}`),
    });
  };
  window.addEventListener("hashchange", showAddress);
  showAddress();
  lesson.printAs(lesson.slides);
}
