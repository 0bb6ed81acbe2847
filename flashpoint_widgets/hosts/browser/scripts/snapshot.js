/**
 * Python's memory as it stood once it had started, kept so that a return visit need not start it.
 * It holds nothing of the reader's. Where there is no Cache Storage, or no room, nothing is kept.
 * @param {URL} folder The runtime's, since one origin may have several books.
 * @param {string} code A hash of all that the memory depends on.
 */
export function snapshotStore(folder, code) {
  const name = `flashpoint-python ${folder.pathname}`;
  const key = new URL(`snapshot-${code}`, folder);
  const forget = async () => caches.delete(name);
  return {
    available: "caches" in globalThis,
    async read() {
      try {
        const response = await caches.match(key, { cacheName: name });
        return response && new Uint8Array(await response.arrayBuffer());
      } catch {
        return undefined;
      }
    },
    /** @param {Uint8Array<ArrayBuffer>} memory */
    keep: (memory) =>
      forget()
        .then(async () => (await caches.open(name)).put(key, new Response(memory)))
        .catch(() => {}),
    forget: () => forget().catch(() => {}),
  };
}
