// A bar for each CPU over the whole story. Clicking or dragging on the bars seeks.
"use strict";
{
  const { el, lesson } = window.spinlab;
  const narrowestLabelled = 3.5; // percent

  lesson.timeline = (variant, panel, seek) => {
    const [first, last] = [variant.times[0], variant.times.at(-1)];
    const percent = (time) => (100 * (time - first)) / Math.max(last - first, 1e-3);

    const bar = ([begins, role, thread], index, spans) => {
      const width = percent(spans[index + 1]?.[0] ?? last) - percent(begins);
      const label = !panel.threadsAreCpus && thread >= 0 && width > narrowestLabelled && `T${thread}`;
      const style = `left: ${percent(begins)}%; width: ${width}%`;
      return el("div", { "data-role": lesson.roles[role].name, title: lesson.roles[role].caption, style }, label);
    };

    const seekPointer = (event) => {
      if (event.buttons !== 1) return;
      const box = event.currentTarget.getBoundingClientRect();
      seek(first + ((event.clientX - box.left) / box.width) * (last - first));
    };

    const cursor = el("div", { class: "cursor" });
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
      el("div", { class: "lanes", onpointerdown: seekPointer, onpointermove: seekPointer }, lanes, cursor),
      el(
        "div",
        { class: "legend" },
        used.map(({ name, caption }) => el("span", { "data-role": name }, caption)),
      ),
    );
    const show = (time) => {
      cursor.style.left = `${percent(time)}%`;
    };
    return { node, show };
  };
}
