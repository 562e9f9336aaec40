export * from './context-validators.generated.js';
