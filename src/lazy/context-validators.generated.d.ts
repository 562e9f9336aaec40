// The build compiles schemas/ into the module that this file describes.
import type { ValidateFunction } from 'ajv';

export const settings: ValidateFunction;
export const manifest: ValidateFunction;
export const marketplace: ValidateFunction;
export const mcpConfig: ValidateFunction;
export const config: ValidateFunction;
export const baselineEntry: ValidateFunction;
