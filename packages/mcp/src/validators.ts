import { compileAll } from '@errand/api';
import { schemas } from './schemas.ts';

export const validators = compileAll(schemas);
