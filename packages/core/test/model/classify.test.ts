import fc from 'fast-check';
import { expect, test } from 'vitest';
import { classify } from '../../src/model/classify.ts';

const gemini = (status, message, ...details) => ({ error: { status, message, details } });
const quota = (quotaId) => ({ violations: [{ quotaId }] });

test.each([
  ['rate_limit', 429, { error: { code: 'rate_limit_exceeded', message: 'Too many tokens for this minute.' } }],
  ['quota', 429, { error: { type: 'insufficient_quota' } }],
  ['quota', 429, { error: { code: 'project_spend_limit_exceeded' } }],
  ['quota', 429, { error: { type: 'rate_limit_error', details: { error_code: 'enforced_spend_limit_reached' } } }],
  ['quota', 400, { error: { type: 'invalid_request_error', message: 'Your credit balance is too low.' } }],
  ['quota', 429, [gemini('RESOURCE_EXHAUSTED', 'No.', quota('RequestsPerDayPerProject'))]],
  ['rate_limit', 429, gemini('RESOURCE_EXHAUSTED', 'Check your billing details.', quota('RequestsPerMinute'))],
  ['auth', 400, gemini('INVALID_ARGUMENT', 'No.', { reason: 'API_KEY_INVALID' })],
  ['overloaded', 529, { type: 'error', error: { type: 'overloaded_error' } }],
  ['overloaded', 502, '<html>Bad gateway</html>'],
  ['context_overflow', 400, { error: { code: 'context_length_exceeded' } }],
  ['context_overflow', 400, { error: { message: 'prompt is too long: 9 tokens > 8 maximum' } }],
  ['context_overflow', 400, gemini('INVALID_ARGUMENT', 'The input token count (9) exceeds the maximum (8).')],
  ['context_overflow', 400, { object: 'error', message: "This model's maximum context length is 8 tokens." }],
  ['not_found', 404, { error: 'model "m" not found' }],
  ['bad_request', 422, { detail: [{ msg: 'Extra inputs are not permitted' }] }],
])('finds %s in a %i with %j', (kind, status, body) => {
  expect(classify(body, { status, headers: {} }).kind).toBe(kind);
});

test.each([
  [250, { 'retry-after-ms': '250', 'retry-after': '9' }, {}],
  [1500, { 'retry-after': '1.5' }, {}],
  [0, { 'retry-after': 'Wed, 21 Oct 2015 07:28:00 GMT' }, {}],
  [undefined, { 'retry-after': '-5' }, {}],
  [undefined, { 'retry-after': 'soon' }, {}],
  [34_500, {}, gemini('RESOURCE_EXHAUSTED', 'No.', { retryDelay: '34.5s' })],
  [20, {}, { message: 'Please try again in 20ms.' }],
  [90_500, {}, { message: 'Please try again in 1m30.5s.' }],
  [7000, {}, { message: 'Please retry after 7 seconds.' }],
  [undefined, {}, { message: 'Try again in 3 months.' }],
])('reads a wait of %s ms from %j and %j', (wait, headers, body) => {
  expect(classify(body, { status: 429, headers }).details.retryAfterMs).toBe(wait);
});

test('classifies any JSON at all', () => {
  const field = fc.constantFrom('message', 'code', 'type', 'status', 'details');
  const body = fc.oneof(fc.jsonValue(), fc.record({ error: fc.dictionary(field, fc.jsonValue()) }));
  fc.assert(
    fc.property(body, (value) => typeof classify(value).kind === 'string'),
    { seed: 1, numRuns: 500 },
  );
});
