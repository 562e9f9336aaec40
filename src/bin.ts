#!/usr/bin/env node
import { Bundles } from './launch/bundles.ts';

void new Bundles(__dirname).start(process.argv.slice(2));
