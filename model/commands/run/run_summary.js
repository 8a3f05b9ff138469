// The parts of a run's report that are only text: the findings, the setting, and what went wrong.
"use strict";
{
  const { blocks, data, el, findings, setting } = window.spinlab;
  const count = (number) => number.toLocaleString("en-US");
  const notice = (text) => el("p", { class: "notice" }, text);

  // Requirements are the question, if there are any.
  const sentences = [...(data.requirements ?? []), ...data.findings];
  document.getElementById("findings").append(el("div", {},
    data.shard && notice(`This is only shard ${data.shard}. Join the shards with “spinlab merge” for the whole report.`),
    data.advice && [findings(data.advice[0].texts), blocks(data.advice.slice(1)), el("h2", {}, "The runs behind it")],
    findings(sentences.length > 0 ? sentences : ["There are no points to report on."])));

  document.getElementById("what-ran").append(el("div", {},
    data.points.length < data.point_count && notice(
      `The charts show ${count(data.points.length)} of the ${count(data.point_count)} points, evenly spaced along ` +
      "each axis. The findings above come from all of them, and results.csv lists them all."),
    !data.search && [el("h2", {}, "What was run"), setting(data.setting)]));

  const failures = document.getElementById("failures");
  failures.hidden = data.failure_count === 0;
  for (const { label, status, reason, details, replay } of data.failures) {
    failures.append(el("div", {},
      el("h3", {}, label ? `${label}: ${status}` : status),
      el("p", {}, reason),
      details && el("pre", { tabindex: 0 }, details),
      replay && el("p", { class: "muted" }, "To replay it, in this report's folder: ", el("code", {}, replay))));
  }
  const untold = data.failure_count - data.failures.length;
  if (untold > 0) failures.append(notice(`results.csv has the reasons for ${count(untold)} more.`));
}
