// The page takes no input until the engine has loaded, since an earlier edit would be lost.

import { element } from "./dom.js";

try {
  await import("./main.js");
  document.body.inert = false;
} catch (error) {
  element("chances", HTMLElement).textContent = `The engine could not load. ${error}`;
}
