import { unescape as percentDecoded } from 'node:querystring';
import { denial } from '../policy/permit.ts';
import type { Redactor } from '../secrets/redactor.ts';

/** Refuses text that is about to leave the machine if it holds a known key, plain or percent-encoded. */
export function refuseKeys(text: string, redactor: Redactor, description: string): void {
  if ([text, percentDecoded(text)].some((form) => redactor.text(form) !== form))
    throw denial(description, 'it holds a key');
}
