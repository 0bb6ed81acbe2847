import { searcher } from "./ranking.js";

/** search.py puts the index in front of this. */
Object.assign(/** @type {any} */ (window).fpSearchIndex, { searcher });
