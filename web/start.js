// Unpacks the program that lies in the page, and starts it. Everything else is in Rust.

/** @param {string} text */
function say(text) {
  const message = /** @type {HTMLElement} */ (document.getElementById("message"));
  message.textContent = text;
  message.hidden = false;
}

async function start() {
  const text = atob(document.getElementById("program")?.textContent ?? "");
  const packed = new Uint8Array(text.length);
  for (let at = 0; at < text.length; at++) packed[at] = text.charCodeAt(at);
  const bytes = new Blob([packed]).stream().pipeThrough(new DecompressionStream("gzip"));
  const headers = { "Content-Type": "application/wasm" };
  await wasm_bindgen({ module_or_path: new Response(bytes, { headers }) });
}

addEventListener("error", ({ error }) => {
  if (error?.name === "RuntimeError") {
    say("casimulator has stopped, through a fault or for lack of memory. Reload the page to get your boards back, as they were last kept.");
  }
});
// By then the whole page has been read, which a copy of it needs.
addEventListener("DOMContentLoaded", () => start().catch((error) => {
  say(`casimulator could not start. It needs a browser from 2023 or later, with WebAssembly switched on. (${error})`);
}));
