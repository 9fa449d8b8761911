import { UsageError } from '@errand/core';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { stepsOf } from '../src/plan/graph.ts';
import { parsePlan } from '../src/plan/parse.ts';
import { condition, withItem, withResults } from '../src/plan/template.ts';

const tricky = fc.string({
  unit: fc.constantFrom('$&', '$$', "$'", '{previous}', '{steps.a}', '{item}', '{', '}', 'x', '\n'),
});

test('what is put in comes out as it was', () => {
  fc.assert(
    fc.property(tricky, (output) => {
      expect(withResults('<{previous}|{steps.a.data.x}>', 'a', () => ({ output, data: { x: output } }))).toBe(
        `<${output}|${output}>`,
      );
      expect(withItem('<{item}>', output)).toBe(`<${output}>`);
    }),
    { seed: 1 },
  );
});

test.each([
  ['steps.a.data.ok', true],
  ['!steps.a.data.none', true],
  ['{steps.a.data.word} == "a b"', true],
  ['steps.a.data.word != a b', false],
  ['steps.a.data.count >= 2', true],
  ['steps.a.data.count = 2.0', true],
  ['steps.a.data.count < 2', false],
  ['previous == PASS', true],
  ['steps.a.data.none == 0', true],
  ['steps.a.data.none != 0', false],
  ['steps.a.data.none == 1', false],
  ['steps.a.data.none == []', true],
])('%s is %s', (text, expected) => {
  expect(
    condition(text, 'a').holds(() => ({ output: 'PASS\n', data: { ok: true, none: [], word: 'a b', count: 2 } })),
  ).toBe(expected);
});

test.each(['high', '', null, true, {}])('%j has no order, so the test is an error and not false', (value) => {
  const result = () => ({ output: '', data: { value } });
  expect(() => condition('steps.a.data.value > 3', 'a').holds(result)).toThrow('needs a number or a list');
});

test('{previous} reaches into data as {steps.ID} does', () => {
  const result = () => ({ output: 'o', data: { x: 1 } });
  expect(withResults('{previous.data.x} {previous.output} {previous.id}', 'a', result)).toBe('1 o {previous.id}');
});

test.each(['- task: t\n  when: ! steps.a', '- if: !previous\n  task: t', '- {task: t, when: ! steps.a}'])(
  'a negation that YAML would take for a tag is refused: %j',
  async (steps) => {
    await expect(parsePlan(`steps:\n${steps}`, 'plan.yaml')).rejects.toThrow('Put the condition in quotes');
  },
);

test('a graph is refused exactly when it has a cycle', async () => {
  const graphs = fc.array(fc.uniqueArray(fc.nat(5), { maxLength: 2 }), { minLength: 6, maxLength: 6 });
  await fc.assert(
    fc.asyncProperty(graphs, async (needs) => {
      const isDeep = (at, depth) => depth > needs.length || needs[at].some((next) => isDeep(next, depth + 1));
      const steps = needs.map((list, at) => ({ id: `s${at}`, task: 't', needs: list.map((need) => `s${need}`) }));
      const refused = await stepsOf({ steps }).then(
        () => false,
        ({ message }) => message.includes('cycle'),
      );
      expect(refused).toBe(needs.some((_, at) => isDeep(at, 0)));
    }),
    { seed: 1, numRuns: 200 },
  );
});

test('any JSON is a plan or gets a message', async () => {
  const keys = fc.constantFrom(
    'task',
    'tasks',
    'steps',
    'needs',
    'id',
    'when',
    'tools',
    'max_turns',
    'maxTurns',
    '__proto__',
    'constructor',
  );
  await fc.assert(
    fc.asyncProperty(
      fc.anything({ key: keys, maxDepth: 3, values: [fc.constantFrom('a', '{steps.1}', 1, null, true)] }),
      async (value) => {
        await parsePlan(JSON.stringify(value), 'plan.json')
          .then(stepsOf)
          .catch((error) => expect(error).toBeInstanceOf(UsageError));
      },
    ),
    { seed: 1, numRuns: 500 },
  );
});
