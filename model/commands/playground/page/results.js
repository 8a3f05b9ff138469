// Draws the simulator's answers, apart from the story, which the lesson's player draws.
"use strict";
{
  const { chart, checkSection, el, playground, prose, select } = window.spinlab;
  const byId = (id) => document.getElementById(id);

  const metrics = [
    { key: "ops_per_s", label: "Throughput", unit: "operations/s" },
    { key: "requests_per_op", label: "Cache-line requests", unit: "per operation" },
    { key: "wait_p99_ns", label: "Wait, 99th percentile", unit: "ns" },
    { key: "fairness", label: "Fairness", unit: "Jain's index" },
  ];
  let metric = metrics[0];

  const prefer = (key) => {
    metric = metrics.find((one) => one.key === key) ?? metrics[0];
  };

  const curve = (points) => {
    const threadsOf = ({ params }) => Number(params.threads);
    const series = ["Mine", "TAS", "TTAS"].map((name) => ({
      name,
      dashed: name !== "Mine",
      hollow: name !== "Mine",
      points: points
        .filter(({ params, metrics: figures }) => params.case === name && figures[metric.key] !== null)
        .map((point) => ({ x: threadsOf(point), y: point.metrics[metric.key], error: point.metrics[`${metric.key}_ci95`] })),
    }));
    const choose = (chosen) => {
      metric = chosen;
      curve(points);
    };
    byId("curve").replaceChildren(select("Show", metrics.map((one) => [one.label, one]), metric, choose));
    const failed = points.find(({ status }) => status !== "ok");
    chart(byId("curve"), {
      title: `${metric.label} by threads`,
      note: failed && `${failed.params.case} has no result at ${failed.params.threads} threads: ${failed.reason}`,
      height: 18,
      x: { label: "Threads", ticks: [...new Set(points.map(threadsOf))] },
      y: metric,
      series,
    });
  };

  const checked = ({ check }) => {
    const [section] = JSON.parse(check).sections;
    byId("checked").replaceChildren();
    byId("checked").hidden = false;
    checkSection(byId("checked"), { ...section, heading: `Check: ${section.verdict}` });
    byId("checked").scrollIntoView({ block: "nearest" });
  };

  // Without outcomes, the goals are listed as not yet tried.
  const goals = (exercise, outcomes = []) => {
    byId("goals").replaceChildren(...exercise.goals.map((text, index) => {
      const outcome = outcomes[index];
      const label = !outcome ? "Goal" : outcome.met ? "✓ Met" : "✗ Not met";
      return el("li", { "data-met": outcome && String(outcome.met) },
        el("b", {}, `${label}: `), prose(text), outcome && el("small", {}, prose(outcome.finding)));
    }));
    byId("solved").hidden = outcomes.length === 0 || !outcomes.every(({ met }) => met);
    byId("solved").textContent = "Solved. Step through your lock below, or choose the next exercise.";
  };

  playground.draw = { prefer, curve, checked, goals };
}
