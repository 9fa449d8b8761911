import { GoogleGenerativeAILanguageModel } from '@ai-sdk/google/internal';
import type { JSONObject } from '@ai-sdk/provider';
import type { Member } from '../../profiles/resolved.ts';
import type { Endpoint } from '../endpoint.ts';
import { asFields, asList, type Fields, merged } from '../json.ts';
import type { ToolDeclaration } from '../model.ts';
import type { Protocol } from '../sdk/protocol.ts';
import { passingReader } from '../sdk/reader.ts';
import { splitSampling } from '../sdk/sampling.ts';
import { thinkingBudget } from './thinking-budget.ts';

/** Any other parameter belongs in `generationConfig`. */
const TOP_LEVEL = /^(generationConfig|safetySettings|toolConfig|cachedContent|labels|serviceTier)$/;

export function protocol({ root, member }: Endpoint, params: Fields): Protocol {
  const { sampling, rest } = splitSampling(params);
  const thinkingConfig = thinkingOf(member);
  return {
    languageModel: (fetch) =>
      new GoogleGenerativeAILanguageModel(member.model, {
        provider: 'google.generative-ai',
        baseURL: root,
        headers: {},
        fetch,
        // A call without an id gets one later, as on every protocol.
        generateId: () => '',
      }),
    options: { ...sampling, providerOptions: thinkingConfig && { google: { thinkingConfig } } },
    bodyFields: Object.entries(rest).reduce(
      (fields, [name, value]) =>
        merged(fields, TOP_LEVEL.test(name) ? { [name]: value } : { generationConfig: { [name]: value } }),
      {},
    ),
    toolFields,
    newReader: () => passingReader({ stateAfter, isValid: namesItsCalls }),
    // Older models take no image in a result, and every model takes one after it.
    hasImageResults: false,
  };
}

/**
 * The SDK reduces a schema to a part of OpenAPI's, without `pattern`, `minimum` or `additionalProperties`. It is still
 * left those with a `$ref`, which it writes out, since Gemini refuses some references.
 */
function toolFields(tools: readonly ToolDeclaration[]): Fields | undefined {
  if (tools.length === 0 || JSON.stringify(tools).includes('"$ref":')) return undefined;
  const functionDeclarations = tools.map(({ name, description, parameters }) => ({
    name,
    description,
    parametersJsonSchema: parameters,
  }));
  return { tools: [{ functionDeclarations }] };
}

function stateAfter({ candidates, promptFeedback }: Fields): 'finished' | undefined {
  return asFields(asList(candidates)[0]).finishReason || asFields(promptFeedback).blockReason ? 'finished' : undefined;
}

/** The SDK passes over a call that has no name, and what was said before it would pass for the answer. */
function namesItsCalls({ candidates }: Fields): boolean {
  const { parts } = asFields(asFields(asList(candidates)[0]).content);
  return asList(parts).every((part) => {
    const { name, args } = asFields(asFields(part).functionCall);
    return !args || typeof name === 'string';
  });
}

/** Gemini 2 takes a budget, and later models a level. */
function thinkingOf({ model, settings }: Member): JSONObject | undefined {
  const { 'reasoning.enabled': enabled, 'reasoning.effort': effort, 'reasoning.budgetTokens': given } = settings;
  if (enabled === false) return { thinkingBudget: 0 };
  if (given === undefined && !/gemini-[12]/.test(model)) {
    return effort && { thinkingLevel: effort === 'xhigh' || effort === 'max' ? 'high' : effort };
  }
  const budget = thinkingBudget(settings);
  return budget === undefined ? undefined : { thinkingBudget: budget };
}
