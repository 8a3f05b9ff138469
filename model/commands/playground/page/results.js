// Draws the goals and the check, as spinlab.playground.draw.
"use strict";
{
  const { checkSection, el, playground, prose } = window.spinlab;
  const byId = (id) => document.getElementById(id);

  const checked = ({ check }) => {
    const [section] = JSON.parse(check).sections;
    byId("checked").replaceChildren();
    byId("checked").hidden = false;
    checkSection(byId("checked"), { ...section, heading: `Check: ${section.verdict}` });
  };

  // Without outcomes, the goals are listed as not yet tried. Why a goal is missed is said once.
  const goals = (exercise, outcomes = []) => {
    byId("goals").replaceChildren(...exercise.goals.map((text, index) => {
      const outcome = outcomes[index];
      const label = !outcome ? "Goal" : outcome.met ? "✓ Met" : "✗ Not met";
      const isNews = outcome && outcome.finding !== outcomes[index - 1]?.finding;
      return el("li", { "data-met": outcome && String(outcome.met) },
        el("b", {}, `${label}: `), prose(text), isNews && el("small", {}, prose(outcome.finding)));
    }));
    byId("solved").hidden = outcomes.length === 0 || !outcomes.every(({ met }) => met);
  };

  const goalSettings = (exercise, settings) => {
    const own = playground.settings.differences(exercise.settings, settings);
    byId("judged-with").hidden = exercise.goals.length === 0;
    byId("judged-with").textContent = `The controls change the curve and the story, but goals are judged with the exercise's own settings${own.length > 0 ? `: ${own.join(", ")}` : ""}.`;
  };

  const score = (outcomes) => {
    const met = outcomes.filter((outcome) => outcome.met).length;
    return met === outcomes.length ? "Solved." : `${met} of ${outcomes.length} goals met.`;
  };

  playground.draw = { checked, goals, goalSettings, score };
}
