// Unpacks the checker from the page that carries it. A page opened from a file can fetch nothing.

function bytesOf(id) {
  const text = atob(document.getElementById(id).textContent);
  const bytes = new Uint8Array(text.length);
  for (let i = 0; i < bytes.length; i++) bytes[i] = text.charCodeAt(i);
  return bytes;
}

const gunzip = (id) =>
  new Response(new Blob([bytesOf(id)]).stream().pipeThrough(new DecompressionStream("gzip")));

const address = (...code) => URL.createObjectURL(new Blob(code, { type: "text/javascript" }));

const add = (tag, properties) =>
  document.head.append(Object.assign(document.createElement(tag), properties));

/** Starts a Wasm module behind its glue, and gives what it exports. */
async function load(glue, module) {
  const src = address("{", glue, "\nwindow.loaded = wasm_bindgen; }");
  await new Promise((onload, onerror) => add("script", { src, onload, onerror }));
  await window.loaded({ module_or_path: module });
  return window.loaded;
}

// The first message is the compiled module, and the second a check.
const WORKER = `
onmessage = ({ data: module }) => {
  wasm_bindgen.initSync({ module });
  onmessage = ({ data }) => postMessage(wasm_bindgen.answer(...data));
};`;

async function start() {
  const [style, glue, squeezeGlue, squeeze, models] = await Promise.all([
    gunzip("style").text(),
    gunzip("glue").text(),
    gunzip("squeeze-glue").text(),
    gunzip("squeeze").arrayBuffer(),
    document.getElementById("models") ? gunzip("models").text() : undefined,
  ]);
  const { expand } = await load(squeezeGlue, squeeze);
  const module = await WebAssembly.compile(expand(document.getElementById("module").textContent));
  const program = address(glue, WORKER);
  window.startWorker = () => {
    const worker = new Worker(program);
    worker.postMessage(module);
    return worker;
  };
  add("style", { textContent: style });
  (await load(glue, module)).show(models);
  document.getElementById("waiting").remove();
}

start().catch(() => {
  document.getElementById("waiting").textContent =
    "The checker could not start. Its file may be damaged, or this browser too old. " +
    "Ask for a fresh copy, or open it in a current browser.";
});
