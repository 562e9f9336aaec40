// The build compiles schemas/ into the module that this file describes.
import type { ValidateFunction } from 'ajv';

export const flatFields: ValidateFunction;
