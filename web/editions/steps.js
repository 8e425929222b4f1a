// Each edition's own steps, by its key.

import { classic } from "./classic/steps.js";
import { reinhart } from "./reinhart/steps.js";

/** @type {Record<Key, EditionRenderers | undefined>} */
export const EDITIONS = { classic, reinhart };
