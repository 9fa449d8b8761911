/** A fault that the user can fix. The message names the cause and the next move, and is shown without a stack. */
export class UsageError extends Error {
  override readonly name: string = 'UsageError';
}

export function errorCode(error: unknown): string | undefined {
  const code: unknown = (error as { code?: unknown } | undefined)?.code;
  return typeof code === 'string' ? code : undefined;
}

/** An error that stands for several, as when no address of a host answers, has only a code. */
export function errorMessage(error: unknown): string {
  return error instanceof Error ? error.message || (errorCode(error) ?? '') : String(error);
}

/** The next move after an error from the system: `otherwise`, unless the disk is full. */
export function remedyFor(error: unknown, otherwise: string): string {
  return /^(ENOSPC|EDQUOT)$/.test(errorCode(error) ?? '') ? 'Free some space.' : otherwise;
}

/** The cause and the next move, unless it is a fault in errand. An error from the system is about the user's machine. */
export function forTheUser(error: unknown): string | undefined {
  if (error instanceof UsageError) return error.message;
  if (!/^E[A-Z]+$/.test(errorCode(error) ?? '')) return undefined;
  const hasPath = (error as NodeJS.ErrnoException).path !== undefined;
  return `${errorMessage(error)}. ${remedyFor(error, hasPath ? 'Check that path and its permissions.' : '')}`.trimEnd();
}
