import remarkParse from 'remark-parse';
import { unified } from 'unified';

export const markdown = unified().use(remarkParse).freeze();
