// Preloaded into errand: on SIGUSR2, each timer that was set for five minutes fires.
const { setTimeout: set, clearTimeout: clear } = globalThis;
const waiting = new Map();
globalThis.setTimeout = (callback, ms, ...args) => {
  const timer = set(callback, ms, ...args);
  if (ms === 5 * 60_000) waiting.set(timer, () => callback(...args));
  return timer;
};
globalThis.clearTimeout = (timer) => {
  waiting.delete(timer);
  clear(timer);
};
process.on('SIGUSR2', () => {
  for (const [timer, fire] of [...waiting]) {
    clearTimeout(timer);
    fire();
  }
});
