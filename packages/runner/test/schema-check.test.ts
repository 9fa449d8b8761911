import { expect, test } from 'vitest';
import { compileSchema } from '../src/results/compile-schema.ts';

test('data whose check was given up is not checked again', async () => {
  const { problems } = await compileSchema({ properties: { a: { type: 'string' } } });
  let checks = 0;
  const endless = {
    get a() {
      checks++;
      throw new RangeError('Maximum call stack size exceeded');
    },
    toJSON: () => 'endless',
  };
  expect([problems(endless), problems(endless)]).toEqual(Array(2).fill('it is too intricate to be checked'));
  expect(checks).toBe(1);
  expect(problems({ a: 'fine' })).toBeUndefined();
});
