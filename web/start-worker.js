// A rejected promise never reaches the page. A reported error does, as an `error` event on its Worker.
addEventListener("unhandledrejection", (event) => {
  event.preventDefault();
  reportError(event.reason);
});

import(new URL("worker.js", location.href).href).then((bindings) => bindings.default());
