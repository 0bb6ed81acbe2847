/** Fetching the runtime's gzipped files, and putting a pack's files where Python finds them. */

export class NetworkError extends Error {}

/**
 * @param {URL} address
 * @param {RequestInit} [options]
 */
export async function fetched(address, options) {
  const response = await fetch(address, options).catch(() => null);
  if (!response?.ok) throw new NetworkError(`${address} could not be fetched`);
  return response;
}

/**
 * The book unzips its own files, since a host may not compress them.
 * @param {URL} address
 * @param {(bytes: number) => void} onBytes
 */
export async function unzipped(address, onBytes) {
  const counter = new TransformStream({
    transform(chunk, stream) {
      onBytes(chunk.length);
      stream.enqueue(chunk);
    },
  });
  const { body } = await fetched(address);
  const stream = body?.pipeThrough(counter).pipeThrough(new DecompressionStream("gzip"));
  try {
    return new Uint8Array(await new Response(stream).arrayBuffer());
  } catch {
    throw new NetworkError(`${address} did not arrive whole`);
  }
}

/**
 * For an import, which cannot wait for a promise. Only the worker is held up.
 * @param {URL} address
 */
export function fetchedAtOnce(address) {
  const request = new XMLHttpRequest();
  request.open("GET", address, false);
  request.responseType = "arraybuffer";
  request.send();
  if (request.status !== 200) throw new NetworkError(`${address} could not be fetched`);
  return new Uint8Array(request.response);
}

/**
 * @param {Uint8Array<ArrayBuffer>} pack As packs.py writes it, unzipped.
 * @returns {Map<string, Uint8Array<ArrayBuffer>>} By absolute path.
 */
export function filesOf(pack) {
  let at = pack.indexOf(10) + 1;
  const files = new Map();
  for (const [path, size] of JSON.parse(new TextDecoder().decode(pack.subarray(0, at)))) {
    files.set(`/${path}`, pack.subarray(at, at + size));
    at += size;
  }
  return files;
}

/**
 * @param {any} disk Pyodide's file system.
 * @param {Map<string, Uint8Array>} files
 */
export function write(disk, files) {
  let made = "";
  for (const [path, data] of files) {
    const folder = path.slice(0, path.lastIndexOf("/"));
    if (folder !== made) disk.mkdirTree(folder);
    made = folder;
    disk.writeFile(path, data, { canOwn: true });
  }
}
