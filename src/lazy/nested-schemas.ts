export * from './nested-validators.generated.js';
