// The simulator in a worker, as spinlab.playground.ask and .stop. requests.h lists what can be asked.
"use strict";
{
  // This runs in the worker, after the simulator's own script.
  const serve = () => {
    const loading = self.loadSimulator({ onProgress: (done) => postMessage({ done }) });
    self.onmessage = async ({ data: request }) => {
      try {
        const simulator = await loading;
        const address = simulator.allocateUTF8(JSON.stringify(request));
        postMessage({ answer: JSON.parse(simulator.UTF8ToString(simulator._answer(address))) });
        simulator._free(address);
      } catch (error) {
        postMessage({ answer: { error: `The simulator stopped (${error}). Try a smaller run.`, crashed: true } });
      }
    };
  };
  const script = new Blob([window.spinlab.data.simulator, `\n(${serve})();`], { type: "text/javascript" });
  const address = URL.createObjectURL(script);

  let worker = new Worker(address);
  let settle = null; // ends the request that is under way

  const restart = () => {
    worker.onmessage = null;
    worker.terminate();
    worker = new Worker(address);
  };

  // The simulator never yields, so only a new worker can interrupt it.
  const stop = () => {
    if (!settle) return;
    restart();
    settle(null);
  };

  // Gives the answer, or null if the request was stopped or another took its place.
  const ask = (request, onProgress) => {
    stop();
    return new Promise((resolve) => {
      settle = (answer) => {
        settle = null;
        resolve(answer);
      };
      worker.onmessage = ({ data: { done, answer } }) => {
        if (answer?.crashed) restart();
        return answer ? settle(answer) : onProgress(done);
      };
      worker.postMessage(request);
    });
  };

  window.spinlab.playground = { ask, stop };
}
