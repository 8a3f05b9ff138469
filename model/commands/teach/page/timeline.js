// A bar for each CPU over the whole story. Clicking or dragging on the bars seeks.
"use strict";
{
  const { el, lesson } = window.spinlab;

  lesson.timeline = (variant, panel, seek) => {
    const [first, last] = [variant.times[0], variant.times.at(-1)];
    // The story's gaps take no room.
    const told = (time) => variant.gaps.reduce((sum, [from, until]) => sum - Math.max(0, Math.min(time, until) - from), time - first);
    const percent = (time) => (100 * told(time)) / Math.max(told(last), 1e-3);
    const timeAt = (share) =>
      variant.gaps.reduce((time, [from, until]) => (time > from ? time + until - from : time), first + share * told(last));

    const bar = ([begins, role, thread], index, spans) => {
      const width = percent(spans[index + 1]?.[0] ?? last) - percent(begins);
      const label = !panel.threadsAreCpus && thread >= 0 && el("span", {}, `T${thread}`);
      const style = `left: ${percent(begins)}%; width: ${width}%`;
      return el("div", { "data-role": lesson.roles[role].name, title: lesson.roles[role].caption, style }, label);
    };

    const seekPointer = (event) => {
      if (event.buttons !== 1) return;
      const box = event.currentTarget.getBoundingClientRect();
      seek(timeAt((event.clientX - box.left) / box.width));
    };

    const cursor = el("div", { class: "cursor" });
    const gaps = variant.gaps.map(([from, until]) =>
      el("div", { class: "gap", style: `left: ${percent(from)}%`, title: `The story skips to ${lesson.instant(variant, until)}` }));
    const lanes = panel.spans.map((spans) => el("div", { class: "lane" }, spans.map(bar)));
    const used = lesson.roles.filter((_, role) => panel.spans.flat().some((span) => span[1] === role));
    const node = el(
      "div",
      { class: variant.showsCaches ? "timeline" : "timeline tall" },
      el(
        "div",
        { class: "names" },
        panel.cpus.map((name) => el("span", {}, name)),
      ),
      el("div", { class: "lanes", onpointerdown: seekPointer, onpointermove: seekPointer }, lanes, gaps, cursor),
      el(
        "div",
        { class: "legend" },
        used.map(({ name, caption }) => el("span", { "data-role": name }, el("i"), caption)),
        gaps.length > 0 && el("span", {}, "┆ time is skipped"),
      ),
    );
    const show = (time) => {
      cursor.style.left = `${percent(time)}%`;
    };
    return { node, show };
  };
}
