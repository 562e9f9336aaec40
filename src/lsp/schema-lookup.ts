import schema from '../../schemas/agent.schema.json' with { type: 'json' };

interface SchemaNode {
  type?: string | readonly string[];
  required?: readonly string[];
  description?: string;
  enum?: readonly unknown[];
  examples?: readonly unknown[];
  properties?: Record<string, SchemaNode | undefined>;
  additionalProperties?: SchemaNode | boolean;
  definitions?: Record<string, SchemaNode>;
  items?: SchemaNode;
  $ref?: string;
  allOf?: readonly SchemaNode[];
  then?: SchemaNode;
  else?: SchemaNode;
}

const HEADER_SCHEMA: SchemaNode = schema;

/** A node with all that it refers to, contains as items or adds under a condition. */
function expand(node: SchemaNode | boolean | undefined): SchemaNode[] {
  if (typeof node !== 'object') return [];
  const referred = node.$ref ? HEADER_SCHEMA.definitions?.[node.$ref.split('/').at(-1) as string] : undefined;
  return [node, ...[referred, node.items, node.then, node.else, ...(node.allOf ?? [])].flatMap(expand)];
}

function schemasAt(keys: string[]): SchemaNode[] {
  return keys.reduce(
    (nodes, key) =>
      nodes.flatMap(({ properties = {}, additionalProperties }) =>
        expand(Object.hasOwn(properties, key) ? properties[key] : additionalProperties),
      ),
    expand(HEADER_SCHEMA),
  );
}

export const documentationAt = (keys: string[]): string | undefined =>
  schemasAt(keys).find(({ description }) => description)?.description;

export const keysAt = (keys: string[]): string[] => [
  ...new Set(schemasAt(keys).flatMap(({ properties = {} }) => Object.keys(properties))),
];

export function valuesAt(keys: string[]): string[] {
  const values = schemasAt(keys).flatMap(
    (node) => node.enum ?? node.examples ?? (node.type === 'boolean' ? [true, false] : []),
  );
  return [...new Set(values.map(String))];
}
