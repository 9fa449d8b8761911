const SENDABLE: ReadonlySet<string> = new Set(['image/png', 'image/jpeg', 'image/gif', 'image/webp']);

/** The media type of an image that the model protocols accept, judged by content; otherwise undefined. */
export async function imageType(bytes: Uint8Array): Promise<string | undefined> {
  const { filetypemime } = await import('magic-bytes.js');
  return filetypemime(bytes.subarray(0, 100)).find((type) => SENDABLE.has(type));
}
