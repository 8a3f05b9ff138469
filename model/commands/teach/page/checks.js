// A lesson of checks: check.js has drawn each, and this makes chapters of them.
"use strict";
{
  const { data, el, lesson } = window.spinlab;
  const chapters = [...document.querySelectorAll("main > section")].map((node, index) => ({ node, ...data.sections[index] }));

  for (const chapter of chapters) {
    const { node, heading, sources } = chapter;
    // A check that passes has no trace, and so nothing else shows its code. The workload's comes first.
    chapter.picture = node.querySelector(".player") ??
      node.insertBefore(el("pre", { class: "passing" }, sources.at(-1)?.lines.join("\n")), node.querySelector(".finding"));
    node.append(el("button", { class: "save-svg", onclick: () => lesson.savePicture(heading, chapter.picture) }, "Save SVG"));
  }

  // The keys step the player of which the most is on the screen, whichever has the focus.
  document.addEventListener("keydown", (event) => {
    if (!event.isTrusted || !["ArrowLeft", "ArrowRight", "Home", "End"].includes(event.key)) return;
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    event.stopPropagation();
    const [player] = [...document.querySelectorAll(".player")].sort((a, b) => lesson.shareInView(b) - lesson.shareInView(a));
    if (!player || lesson.shareInView(player) === 0) return;
    event.preventDefault();
    player.dispatchEvent(new KeyboardEvent("keydown", { key: event.key }));
  }, { capture: true });

  // On paper, a trace is shown at its last step.
  lesson.printAs(() => chapters.map(({ heading, text, headline, picture }) => {
    picture.dispatchEvent(new KeyboardEvent("keydown", { key: "End" }));
    return { title: heading, text: `${text} Verdict: ${headline}.`, picture: lesson.snapshot(picture) };
  }));
}
