// Starts the worker from the module that the page has already compiled.

// A failed promise does not reach the page by itself; an error does.
addEventListener("unhandledrejection", (event) => reportError(event.reason));

addEventListener(
  "message",
  async (/** @type {MessageEvent<[string, WebAssembly.Module]>} */ { data: [bindings, module] }) => {
    const { default: start } = await import(bindings);
    await start({ module_or_path: module });
  },
  { once: true },
);
