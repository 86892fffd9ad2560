/**
 * Loads a module. A worker loses the messages that arrive while its imports wait for the network,
 * so there it blocks instead.
 * @param {URL} address
 * @param {(options: { module_or_path: URL }) => Promise<unknown>} init
 * @param {(options: { module: ArrayBuffer }) => unknown} initSync
 */
export function load(address, init, initSync) {
  if (!("DedicatedWorkerGlobalScope" in globalThis)) return init({ module_or_path: address });
  const request = new XMLHttpRequest();
  request.open("GET", address, false);
  request.responseType = "arraybuffer";
  request.send();
  if (request.status !== 200) throw new Error(`cannot load ${address}: status ${request.status}`);
  initSync({ module: request.response });
}
