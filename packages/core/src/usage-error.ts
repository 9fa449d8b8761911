/** A fault that the user can fix. The message names the cause and the next move, and is shown without a stack. */
export class UsageError extends Error {
  override readonly name: string = 'UsageError';
}

export function errorCode(error: unknown): string | undefined {
  const code: unknown = (error as { code?: unknown } | undefined)?.code;
  return typeof code === 'string' ? code : undefined;
}

export function errorMessage(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}
