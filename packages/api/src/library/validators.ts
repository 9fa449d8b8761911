import { compileAll } from '@errand/core';
import { schemas } from './schemas.ts';

export const validators = compileAll(schemas);
