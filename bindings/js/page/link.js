// All that the user has entered, and the link that carries it: `#v1.` and then deflated JSON.

/**
 * @typedef {object} Work
 * @property {string} text The matchup, in any format.
 * @property {readonly CardFile[]} files
 * @property {boolean} builtInCards
 */
/** @typedef {{ readonly name: string, readonly text: string }} CardFile */

const PREFIX = "#v1.";
const MAX_BYTES = 16 << 20;

/** @param {Work} work */
export async function toFragment(work) {
  const json = new Blob([JSON.stringify(work)]).stream();
  const packed = await new Response(json.pipeThrough(new CompressionStream("deflate"))).bytes();
  const base64 = btoa(Array.from(packed, (byte) => String.fromCharCode(byte)).join(""));
  return PREFIX + base64.replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "");
}

/**
 * @param {string} fragment
 * @returns {Promise<Work>}
 */
export async function fromFragment(fragment) {
  if (!fragment.startsWith(PREFIX)) {
    throw new Error(`expected ${PREFIX} at its start, so it may be from a later version`);
  }
  const work = await unpack(fragment.slice(PREFIX.length)).catch(() => undefined);
  if (!isWork(work)) throw new Error(`it is cut short, damaged or over ${MAX_BYTES >> 20} MiB`);
  return { text: work.text, files: work.files, builtInCards: work.builtInCards };
}

/**
 * @param {string} base64
 * @returns {Promise<unknown>}
 */
async function unpack(base64) {
  const binary = atob(base64.replaceAll("-", "+").replaceAll("_", "/"));
  let length = 0;
  const limited = new TransformStream({
    transform(chunk, output) {
      length += chunk.length;
      if (length > MAX_BYTES) throw new RangeError("too long");
      output.enqueue(chunk);
    },
  });
  const packed = new Blob([Uint8Array.from(binary, (byte) => byte.charCodeAt(0))]).stream();
  const json = packed.pipeThrough(new DecompressionStream("deflate")).pipeThrough(limited);
  return new Response(json).json();
}

/**
 * @param {unknown} value
 * @returns {value is Work}
 */
function isWork(value) {
  const { text, files, builtInCards } = Object(value);
  return (
    typeof text === "string" &&
    typeof builtInCards === "boolean" &&
    Array.isArray(files) &&
    files.every((file) => typeof file?.name === "string" && typeof file.text === "string")
  );
}
