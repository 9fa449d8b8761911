import type { Message } from '../messages.ts';

/** Nine letters and digits, which every protocol accepts. */
export function portableId(prefix: 'e' | 'f', count: number): string {
  return prefix + count.toString(36).padStart(8, '0');
}

/** Returns a function that keeps an id if it is new to the transcript, and otherwise makes one that is. */
export function idClaimer(messages: readonly Message[]): (wanted: string) => string {
  const taken = new Set<string>();
  for (const message of messages) if (message.role === 'tool') taken.add(message.callId);
  return (wanted) => {
    let id = wanted.trim() && wanted;
    for (let count = taken.size; !id || taken.has(id); count++) id = portableId('e', count);
    taken.add(id);
    return id;
  };
}
