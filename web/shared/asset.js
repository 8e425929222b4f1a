/** The address of a style sheet, picture or video, from its path under web/.
 * @param {string} path */
export const asset = (path) => `${document.documentElement.dataset.static}${path}`;
