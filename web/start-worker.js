// A rejected promise never reaches the page. A reported error does, as an `error` event on its Worker.
addEventListener("unhandledrejection", (event) => {
  event.preventDefault();
  reportError(event.reason);
});

importScripts("worker.js");
wasm_bindgen({ module_or_path: "worker_bg.wasm" });
