// What the oldest browsers lack and the pages need. Every page runs this first.

import "abortcontroller-polyfill/dist/polyfill-patch-fetch.js";
