// Chapters as slides: one to a printed page, and each picture as a file.
"use strict";
{
  const { download, el, fileName, lesson, prose } = window.spinlab;

  lesson.savePicture = (title, node) =>
    download(fileName(title, "svg"), "image/svg+xml", new XMLSerializer().serializeToString(lesson.snapshot(node)));

  // `slidesOf` gives [{title, text, picture}], where a picture is a snapshot or null. It scales to fit the paper.
  lesson.printAs = (slidesOf) => {
    const deck = document.body.appendChild(el("div", { id: "slides" }));
    window.addEventListener("beforeprint", () => {
      deck.replaceChildren(...slidesOf().map(({ title, text, picture }, index, all) =>
        el("section", { class: "slide" },
          el("small", {}, `${document.title} · ${index + 1} of ${all.length}`),
          el("h2", {}, prose(title)),
          el("p", {}, prose(text)),
          el("div", {}, picture))));
    });
    window.addEventListener("afterprint", () => deck.replaceChildren());
  };
}
