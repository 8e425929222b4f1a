// What each edition adds to every screen, by its key.

import { reinhart } from "./reinhart/public.js";

/** @type {Record<Key, PublicEdition | undefined>} */
export const EDITIONS = { reinhart };
