// Where the reader is in the lesson, and every control that changes it.
"use strict";
{
  const { el, lesson, prose } = window.spinlab;
  const byId = (id) => document.getElementById(id);
  const stillPlease = window.matchMedia("(prefers-reduced-motion: reduce)");

  let data = null;
  let variant = null;
  let panels = [];
  let chapter = 0;
  let step = 0;
  let onPlace = null;
  let playing = null; // the animation frame that is asked for

  const lastStep = () => variant.times.length - 1;
  const chapters = () => (data.curve ? [...variant.chapters, data.curve] : variant.chapters);
  const showsCurve = () => chapter === variant.chapters.length;
  const clamp = (value, most) => Math.max(0, Math.min(value, most));

  const showTime = (time) => {
    panels.forEach((panel) => panel.move(time));
    byId("clock").textContent = lesson.instant(variant, time);
  };

  const showStep = (wanted) => {
    step = clamp(wanted, lastStep());
    panels.forEach((panel) => panel.show(step));
    showTime(variant.times[step]);
    byId("scrubber").value = step;
    byId("scrubber").setAttribute("aria-valuetext", lesson.instant(variant, variant.times[step]));
    byId("back").disabled = step === 0;
    byId("forward").disabled = step === lastStep();
  };

  const pause = () => {
    cancelAnimationFrame(playing);
    playing = null;
    byId("play").textContent = "Play";
  };

  const goTo = (wanted) => {
    pause();
    showStep(wanted);
  };

  // Each step takes as long as the next, however little simulated time it covers, so that all can be read.
  const play = (from, until) => {
    goTo(from);
    if (step >= until) return;
    let began = performance.now();
    const animate = (now) => {
      const done = Math.max(0, now - began) / Number(byId("speed").value);
      if (done >= 1) {
        began = now;
        showStep(step + 1);
      } else if (!stillPlease.matches) {
        showTime(variant.times[step] + done * (variant.times[step + 1] - variant.times[step]));
      }
      if (step < until) playing = requestAnimationFrame(animate);
      else pause();
    };
    playing = requestAnimationFrame(animate);
    byId("play").textContent = "Pause";
  };

  const toggle = () => (playing === null ? play(step === lastStep() ? 0 : step, lastStep()) : goTo(step));

  // A chapter that is one instant long is watched with the steps that follow it.
  const watch = () => {
    const { begins, ends, found } = variant.chapters[chapter];
    if (!found) return;
    // On a phone, the run is below the chapter's text.
    (document.querySelector(".featured") ?? panels[0].node).scrollIntoView({ block: "nearest" });
    play(begins, begins === ends ? lastStep() : ends);
  };

  const seek = (time) => goTo(variant.times.findLastIndex((own) => own <= time));

  const open = (wanted) => {
    chapter = clamp(wanted, chapters().length - 1);
    const shown = chapters()[chapter];
    byId("chapter-title").replaceChildren(...prose(shown.title));
    byId("chapter-text").replaceChildren(...prose(shown.text));
    [...byId("chapters").children].forEach((button, index) => button.setAttribute("aria-current", index === chapter));
    byId("previous").disabled = chapter === 0;
    byId("next").disabled = chapter === chapters().length - 1;
    byId("watch").disabled = !shown.found;
    byId("story").hidden = showsCurve();
    byId("closing").hidden = !showsCurve();
    byId("sizes").style.visibility = showsCurve() ? "hidden" : "";
    panels.forEach((panel, index) => panel.node.classList.toggle("featured", index === shown.panel));
    goTo(shown.step ?? step);
    if (showsCurve() && byId("closing").children.length === 0) lesson.closing(byId("closing"), data.curve);
    onPlace?.(chapter, variant.cpus);
  };

  const picture = () => byId(showsCurve() ? "closing" : "panels");

  lesson.slides = () => {
    const [was, wasStep] = [chapter, step];
    const slides = chapters().map(({ title, text, found }, index) => {
      open(index);
      return { title, text, picture: found === false ? null : lesson.snapshot(picture()) };
    });
    open(was);
    goTo(wasStep);
    return slides;
  };

  const resize = (wanted) => {
    const title = variant && chapters()[chapter].title;
    variant = wanted;
    panels = variant.panels.map((panel) => lesson.panel(variant, panel, seek));
    byId("panels").replaceChildren(...panels.map(({ node }) => node));
    byId("listings").replaceChildren(...panels.map(({ code }) => code));
    byId("scrubber").max = lastStep();
    document.querySelector(".of-caches").hidden = !variant.showsCaches;
    for (const entry of document.querySelectorAll("#key [data-of]"))
      entry.hidden = !variant.panels.some(({ states }) => states.includes(entry.dataset.of));
    [...byId("sizes").children].forEach((button, index) =>
      button.setAttribute("aria-pressed", data.variants[index] === variant),
    );
    const button = (one, index) =>
      el(
        "button",
        { onclick: () => open(index), "aria-label": one.title },
        el("b", {}, index + 1),
        el("span", {}, prose(one.title)),
      );
    byId("chapters").replaceChildren(...chapters().map(button));
    // Chapters that the simulator chose can differ from size to size.
    open(chapters()[chapter]?.title === title ? chapter : chapters().findIndex((one) => one.title === title));
  };

  const clicks = {
    back: () => goTo(step - 1),
    forward: () => goTo(step + 1),
    play: toggle,
    watch,
    previous: () => open(chapter - 1),
    next: () => open(chapter + 1),
    "save-picture": () => lesson.savePicture(`${chapter + 1} ${chapters()[chapter].title}`, picture()),
  };
  const chapterKeys = { pageup: clicks.previous, p: clicks.previous, pagedown: clicks.next, n: clicks.next };
  const storyKeys = {
    arrowleft: clicks.back,
    arrowright: clicks.forward,
    home: () => goTo(0),
    end: () => goTo(lastStep()),
    " ": toggle,
    w: watch,
  };

  const onKey = (event) => {
    const key = event.key.toLowerCase();
    if (!variant || event.target.closest("textarea, input:not([type=range]), select:not(#speed), [contenteditable]")) return;
    // A story that is mostly off the screen leaves the keys to scroll the page.
    if (lesson.shareInView(byId("chapters"), picture()) < 0.5) return;
    // Space presses a button that was reached with Tab; one that was clicked has given its focus up.
    const taken = key === " " && event.target.matches("button, summary");
    const size = data.variants.length > 1 && data.variants.find(({ cpus }) => String(cpus) === key);
    const action = size ? () => resize(size) : chapterKeys[key] ?? (!showsCurve() && storyKeys[key]);
    if (!action || taken || event.defaultPrevented || event.ctrlKey || event.metaKey || event.altKey) return;
    event.preventDefault();
    action();
  };

  for (const [id, action] of Object.entries(clicks)) byId(id).addEventListener("click", action);
  byId("scrubber").addEventListener("input", (event) => goTo(Number(event.target.value)));
  byId("speed").addEventListener("change", (event) => event.target.blur());
  document.addEventListener("click", (event) => event.detail > 0 && event.target.closest("button")?.blur());
  document.addEventListener("keydown", onKey);
  window.addEventListener("resize", () => variant && showTime(variant.times[step]));

  // `shown` is what lesson_json.cpp writes. `place` may have the `chapter` and the `cpus` to open on, and `onPlace` to be told of them.
  lesson.show = (shown, place = {}) => {
    [data, variant, chapter, onPlace, lesson.roles] = [shown, null, 0, place.onPlace, shown.roles];
    const button = (one) => el("button", { onclick: () => resize(one) }, one.cpus === 1 ? "1 core" : `${one.cpus} cores`);
    byId("sizes").replaceChildren(...(data.variants.length > 1 ? data.variants.map(button) : []));
    document.querySelectorAll(".of-sizes").forEach((entry) => (entry.hidden = data.variants.length === 1));
    byId("caveat").replaceChildren(...prose(data.caveat));
    byId("caveat").hidden = data.caveat === "";
    resize(data.variants.find(({ cpus }) => cpus === place.cpus) ?? data.variants[data.first]);
    if (place.chapter) open(place.chapter);
  };
}
