import { isUtf8 } from 'node:buffer';

const ESCAPED = /([\udc80-\udcff])/u;
const OFFSET = 0xdc00;

/** A name that isn't UTF-8 keeps its bytes as lone surrogates. Node's own decoding would lose the way to it. */
export function fromBytes(name: Buffer): string {
  return isUtf8(name)
    ? name.toString()
    : String.fromCharCode(...[...name].map((byte) => (byte < 0x80 ? byte : OFFSET + byte)));
}

/** What to give the system for text that may hold such a name. */
export function raw(text: string): string | Buffer {
  if (!ESCAPED.test(text)) return text;
  const parts = text.split(ESCAPED);
  return Buffer.concat(parts.map((part, at) => (at % 2 ? Buffer.of(part.charCodeAt(0) - OFFSET) : Buffer.from(part))));
}
