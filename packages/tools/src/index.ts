export { type CallContext, createToolbox, type Toolbox, type ToolboxOptions, type ToolOutcome } from './toolbox.ts';
