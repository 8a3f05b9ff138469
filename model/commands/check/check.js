"use strict";

// Steps through each failing execution, beside the code that made it.
{
  const { blocks, data, color, el, findings, prose, table } = window.spinlab;

  /** @param {number} thread */
  const badge = (thread) => el("span", { class: "badge", style: `color: ${color(thread)}` }, el("span", {}, `T${thread}`));

  /** Scrolls a box, and not the page, so that a child is in view. */
  const reveal = (box, child) => {
    box.scrollTop = child.offsetTop - box.clientHeight / 2;
  };

  const wordsFor = (step) =>
    step.text +
    (step.order ? ` [${step.order}]` : "") +
    (step.too_weak ? ", which is too weak" : "") +
    (step.repeats > 1 ? `, ${step.repeats} times` : "") +
    (step.endless ? ", for ever" : "");

  // Every source, with a badge on the line that each thread ran last, and a mark on each that the mend changes.
  const sourceView = (section) => {
    const box = el("div", { class: "source", tabindex: 0 });
    const show = (index) => {
      const latest = new Map(section.trace.slice(0, index + 1).map((step) => [step.thread, step]));
      const rowsOf = (source) =>
        source.lines.map((text, i) => {
          const line = source.first_line + i;
          const here = [...latest.values()].filter((step) => step.file === source.file && step.line === line);
          const fixes = section.fixes.filter((fix) => fix.file === source.file && fix.line === line);
          const classes = [here.includes(section.trace[index]) && "now", fixes.length > 0 && "too-weak"];
          return el(
            "div",
            { class: classes.filter(Boolean).join(" ") },
            el("span", { class: "line-number" }, String(line)),
            text,
            here.map((step) => badge(step.thread)),
            fixes.map((fix) => el("span", { class: "fix" }, `needs ${fix.after}`)),
          );
        });
      const files = section.sources.map((source) => [el("div", { class: "file" }, source.file), ...rowsOf(source)]);
      box.replaceChildren(...files.flat());
      reveal(box, box.querySelector(".now"));
    };
    return { node: box, show };
  };

  // A column for each thread. The write that the current step read is marked.
  const stepsView = (section, go) => {
    const threads = [...Array(section.sizes.at(-1).threads).keys()];
    const isOdd = (step) => step.stale || step.too_weak || step.overwritten_by !== null;
    const cell = (step) => el("span", { class: isOdd(step) && "odd" }, wordsFor(step));
    const box = table(
      [{ name: "Step", number: true }, ...threads.map((thread) => ({ name: badge(thread) }))],
      section.trace.map((step) => [String(step.step), ...threads.map((t) => (t === step.thread ? cell(step) : ""))]),
    );
    box.classList.add("steps");
    const rows = [...box.querySelectorAll("tbody tr")];
    rows.forEach((row, i) => row.addEventListener("click", () => go(i)));
    const show = (index) => {
      rows.forEach((row, i) => {
        row.classList.toggle("now", i === index);
        row.classList.toggle("later", i > index);
        row.classList.toggle("seen", i + 1 === section.trace[index].saw);
      });
      reveal(box, rows[index]);
    };
    return { node: box, show };
  };

  const player = (section) => {
    const last = section.trace.length - 1;
    const narration = el("p", { class: "narration notice", "aria-live": "polite" });
    const back = el("button", { class: "back" }, "Back");
    const next = el("button", { class: "next" }, "Next");
    const views = [];
    let index = 0;
    const go = (wanted) => {
      index = Math.min(Math.max(wanted, 0), last);
      const step = section.trace[index];
      const ending = index === last ? ` ${section.explanation}` : "";
      narration.textContent = `Step ${step.step} of ${last + 1}. Thread ${step.thread} ${wordsFor(step)}.${ending}`;
      back.disabled = index === 0;
      next.disabled = index === last;
      for (const view of views) view.show(index);
    };
    views.push(sourceView(section), stepsView(section, go));
    back.addEventListener("click", () => go(index - 1));
    next.addEventListener("click", () => go(index + 1));
    const onkeydown = (event) => {
      const wanted = { ArrowLeft: index - 1, ArrowRight: index + 1, Home: 0, End: last }[event.key];
      if (wanted === undefined) return;
      event.preventDefault();
      node.focus({ preventScroll: true });
      go(wanted);
    };
    const hint = el("span", { class: "muted" }, "The arrow keys step too. Blue marks the write that a read saw.");
    const node = el(
      "div",
      { class: "player", tabindex: 0, onkeydown },
      el("div", { class: "controls" }, back, next, hint),
      narration,
      el("div", { class: "columns" }, views.map((view) => view.node)),
    );
    return { node, go };
  };

  // The playground calls this too.
  window.spinlab.checkSection = (parent, section) => {
    const sizes = section.sizes.map(
      ({ threads, rounds, build, states, verdict }) =>
        `Threads: ${threads}. Rounds: ${rounds}. Build: ${build}. States: ${states}. Verdict: ${verdict}.`,
    );
    const verdict = findings([section.headline, section.explanation, ...sizes, ...section.notes]);
    verdict.classList.add(section.verdict);
    const steps = section.trace.length > 0 && player(section);
    parent.append(
      el(
        "section",
        {},
        section.heading !== "" && el("h2", {}, section.heading),
        section.text !== "" && el("p", {}, prose(section.text)),
        verdict,
        blocks(section.advice),
        steps && steps.node,
      ),
    );
    if (steps) steps.go(0);
  };

  for (const section of data.sections ?? []) window.spinlab.checkSection(document.querySelector("main"), section);
  document.querySelector(".player")?.focus({ preventScroll: true });
}
