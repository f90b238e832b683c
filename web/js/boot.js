// Starts the page. Trunk writes the module's hashed file names on this script's tag.
const { bindings = "", wasm } = document.querySelector("script")?.dataset ?? {};

try {
  const { default: start } = await import(bindings);
  await start({ module_or_path: wasm });
} catch (error) {
  document.body.textContent = `sassmatch could not start: ${error}`;
}
