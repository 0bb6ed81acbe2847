/** anywidget draws nothing without `AbortSignal.any`, which Safari lacked until 17.4. */
export function addPolyfills() {
  AbortSignal.any ??= (signals) => {
    const joint = new AbortController();
    for (const signal of signals) {
      const abort = () => joint.abort(signal.reason);
      if (signal.aborted) abort();
      else signal.addEventListener("abort", abort, { signal: joint.signal });
    }
    return joint.signal;
  };
}
