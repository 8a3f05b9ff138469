// The experiment file that a draft stands for, as spinlab.playground.experiment.
"use strict";
{
  const { data, playground } = window.spinlab;

  const machineCpus = (settings) => Number(settings["machine.topology.cores_per_socket"]) || data.machines[settings.machine] || 0;
  const isCrowded = (settings) => Number(settings.threads) > (Number(settings.cpus) || machineCpus(settings));

  // Those of the curve.
  const threadCounts = (settings) => {
    const chosen = Number(settings.threads);
    if (!Number.isInteger(chosen) || chosen < 1) return [settings.threads];
    const most = Math.max(chosen, settings.cpus ? 0 : Math.min(machineCpus(settings), 16));
    const counts = (settings.cpus ? [1, 2, 4, 8, 12, 16, 32, 64] : [1, 2, 3, 4, 8, 16, 32, 64]).filter((count) => count < most);
    return [...new Set([...counts, chosen, most])].sort((a, b) => a - b);
  };

  const head = ["format: 1", `title: My lock beside ${Object.keys(data.rivals).join(" and ")}`, "cases:", "  Mine:", "    lock:", "      code: |2"];
  const text = ({ code, settings }, counts = [settings.threads]) => {
    const keys = Object.entries(settings).filter(([key, value]) => key !== "threads" && value !== "");
    const plain = (word) => (/^\w[\w.-]*$/.test(word) ? word : JSON.stringify(word));
    return [
      ...head,
      ...code.trimEnd().split(/\r\n|\r|\n/).map((line) => `        ${line}`),
      ...Object.entries(data.rivals).map(([name, lock]) => `  ${plain(name)}: {lock: ${plain(lock)}}`),
      ...keys.map(([key, value]) => `${plain(key)}: ${plain(value)}`),
      "sweep:",
      `  threads: [${counts.map(plain).join(", ")}]\n`,
    ].join("\n");
  };

  // The key on a line of the text, counting from 1.
  const keyAt = (draft, line) => text(draft).split("\n")[line - 1]?.split(":")[0].trim();

  playground.experiment = { isCrowded, threadCounts, text, keyAt };
}
