import { unescape as percentDecoded } from 'node:querystring';
import { denial } from '../policy/permit.ts';
import { REDACTED, type Redactor } from '../secrets/redactor.ts';

/** Refuses text that is about to leave the machine if it holds a known key. A plain one is a marker by now. */
export function refuseKeys(text: string, redactor: Redactor, description: string): void {
  if (text.includes(REDACTED) || [text, percentDecoded(text)].some((form) => redactor.text(form) !== form))
    throw denial(description, 'it holds a key');
}
