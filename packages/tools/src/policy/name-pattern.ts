/** Tests names against a glob, in any letter case. The matcher is loaded only by the few runs that have one. */
export async function namePattern(glob: string): Promise<(name: string) => boolean> {
  const { globMatcher } = await import('./glob.ts');
  return globMatcher(glob, true);
}
