interface Nested {
  id: string;
  parent?: string | undefined;
}

/** Puts each step after its parent. One whose parent is not among them stands at the top. */
export function inTreeOrder<Step extends Nested>(steps: readonly Step[]): { step: Step; depth: number }[] {
  const children = new Map<string | undefined, Step[]>(steps.map(({ id }) => [id, []]));
  const tops: Step[] = [];
  for (const step of steps) (children.get(step.parent) ?? tops).push(step);
  const from = (step: Step, depth: number): { step: Step; depth: number }[] => [
    { step, depth },
    ...(children.get(step.id) ?? []).flatMap((child) => from(child, depth + 1)),
  ];
  return tops.flatMap((step) => from(step, 0));
}
