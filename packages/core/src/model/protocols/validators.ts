import { compileAll } from '../../schema/compile.ts';
import { schemas } from './schemas.ts';

export const validators = compileAll(schemas);
